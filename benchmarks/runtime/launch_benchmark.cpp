// A warm launch against the bare OpenCL calls that do the same. The two take turns, so that both
// meet the same state of the machine, and the counters are medians in microseconds.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "bolt/cl/kernel.h"

// clang-format off
BOLT_KERNEL(add_scaled, (bolt::cl::view<const float> x, bolt::cl::view<float> y, float a) {
  y[get_global_id(0)] += a * x[get_global_id(0)];
})
// clang-format on

namespace {

using bolt::cl::control;

constexpr std::size_t items = 64;

class BareKernel {
 public:
  explicit BareKernel(const control& ctl)
      : queue_(ctl.getCommandQueue()),
        x_(ctl.getContext(), CL_MEM_READ_WRITE, items * sizeof(float)),
        y_(ctl.getContext(), CL_MEM_READ_WRITE, items * sizeof(float)),
        kernel_(
            cl::Program(ctl.getContext(),
                        "kernel void add_scaled(global const float* x, global float* y, float a)"
                        "{ y[get_global_id(0)] += a * x[get_global_id(0)]; }",
                        true),
            "add_scaled") {}

  void enqueue() {
    kernel_.setArg(0, x_);
    kernel_.setArg(1, y_);
    kernel_.setArg(2, 2.0F);
    queue_.enqueueNDRangeKernel(kernel_, cl::NullRange, items);
  }

  void wait() { queue_.finish(); }

 private:
  cl::CommandQueue queue_;
  cl::Buffer x_;
  cl::Buffer y_;
  cl::Kernel kernel_;
};

template <class Work>
double microseconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
      .count();
}

double median(std::vector<double> times) {
  const auto middle = times.begin() + std::ssize(times) / 2;
  std::ranges::nth_element(times, middle);
  return *middle;
}

/// With `blocks`, `launch` against an enqueue and `clFinish`. Otherwise a context's launch against
/// the enqueue alone.
void warm_launch(benchmark::State& state, bool blocks) {
  control ctl(control::getDefault().getCommandQueue());
  ctl.setWaitMode(control::ClFinish);
  bolt::cl::compute_context context(ctl);
  const bolt::cl::device_vector<float> x(items);
  bolt::cl::device_vector<float> y(items);
  BareKernel bare(ctl);
  const auto run_ours = [&] {
    if (blocks) return bolt::cl::launch(ctl, add_scaled, items, x, y, 2);
    context.launch(add_scaled, items, x, y, 2);
  };
  const auto run_bare = [&] {
    bare.enqueue();
    if (blocks) bare.wait();
  };

  std::vector<double> our_times;
  std::vector<double> bare_times;
  while (state.KeepRunning()) {
    our_times.push_back(microseconds_of(run_ours));
    bare.wait();
    bare_times.push_back(microseconds_of(run_bare));
    bare.wait();
  }
  state.counters["bolt_us"] = median(our_times);
  state.counters["bare_us"] = median(bare_times);
  state.counters["extra_us"] = median(our_times) - median(bare_times);
}

BENCHMARK_CAPTURE(warm_launch, and_wait, true)->Iterations(20'000)->UseRealTime();
BENCHMARK_CAPTURE(warm_launch, enqueue_only, false)->Iterations(20'000)->UseRealTime();

}  // namespace
