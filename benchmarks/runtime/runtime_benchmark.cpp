// The runtime's own costs: element access, fills, and what every device call pays first.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

#include "bolt/cl/command_line.h"
#include "bolt/cl/device_vector.h"
#include "runtime/target.h"

namespace {

using bolt::cl::control;
using Vector = bolt::cl::device_vector<int>;

constexpr std::size_t loop_length = std::size_t{1} << 20;

void report_time_per_element(benchmark::State& state) {
  state.counters["per_element"] = {
      loop_length, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// Each pass starts with nothing cached, as after an algorithm.
void read_elements(benchmark::State& state, bool shuffled) {
  std::vector<std::size_t> order(loop_length);
  std::iota(order.begin(), order.end(), 0);
  // NOLINTNEXTLINE(bugprone-random-generator-seed): repeatable
  if (shuffled) std::ranges::shuffle(order, std::minstd_rand(1));
  Vector v;
  while (state.KeepRunning()) {
    v.assign(loop_length, 1);
    for (const std::size_t i : order) benchmark::DoNotOptimize(static_cast<int>(v[i]));
  }
  report_time_per_element(state);
}

/// Each pass ends with a copy on the device, which makes the writes arrive.
void write_elements(benchmark::State& state) {
  while (state.KeepRunning()) {
    Vector v(loop_length);
    for (std::size_t i = 0; i < loop_length; ++i) v[i] = 1;
    benchmark::DoNotOptimize(Vector(v));
  }
  report_time_per_element(state);
}

void push_back_elements(benchmark::State& state) {
  while (state.KeepRunning()) {
    Vector v;
    for (std::size_t i = 0; i < loop_length; ++i) v.push_back(1);
    benchmark::DoNotOptimize(Vector(v));
  }
  report_time_per_element(state);
}

void read_shared_element(benchmark::State& state) {
  const Vector v(1);
  v.getBuffer();
  while (state.KeepRunning()) benchmark::DoNotOptimize(v[0]);
}

template <std::size_t ElementBytes>
void fill_gibibyte(benchmark::State& state) {
  using Element = std::array<char, ElementBytes>;
  constexpr std::int64_t bytes = 1 << 30;
  bolt::cl::device_vector<Element> v(bytes / ElementBytes);
  while (state.KeepRunning()) v.assign(v.size(), Element{1, 2});
  state.SetBytesProcessed(state.iterations() * bytes);
}

void find_target(benchmark::State& state) {
  const control ctl(control::getDefault().getCommandQueue());
  while (state.KeepRunning()) benchmark::DoNotOptimize(bolt::cl::detail::target_of(ctl));
}

void acquire_warm_buffer(benchmark::State& state) {
  const control ctl(control::getDefault().getCommandQueue());
  while (state.KeepRunning()) benchmark::DoNotOptimize(ctl.acquireBuffer(1024));
}

BENCHMARK_CAPTURE(read_elements, in_order, false)->UseRealTime();
BENCHMARK_CAPTURE(read_elements, shuffled, true)->UseRealTime();
BENCHMARK(write_elements)->UseRealTime();
BENCHMARK(push_back_elements)->UseRealTime();
BENCHMARK(read_shared_element)->UseRealTime();
BENCHMARK(fill_gibibyte<4>)->UseRealTime();
BENCHMARK(fill_gibibyte<12>)->UseRealTime();
BENCHMARK(find_target);
BENCHMARK(acquire_warm_buffer);

}  // namespace

int main(int argc, char** argv) try {
  bolt::cl::apply_command_line(argc, argv);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return EXIT_FAILURE;
  benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
  std::cerr << "bolt-runtime-benchmark: " << error.what() << '\n';
  return EXIT_FAILURE;
}
