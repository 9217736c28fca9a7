// bolt-resident: the speed of calls on device_vectors, as a share of that on std::vectors. It is
// meant for a CPU device, where `Automatic` runs both on the host.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <random>
#include <vector>

#include "bolt/cl/algorithm.h"

// clang-format off
BOLT_FUNCTOR(IsOdd, struct IsOdd {
  bool operator()(unsigned a) const { return a % 2 == 1; }
};);
BOLT_FUNCTOR(Before, struct Before {
  bool operator()(unsigned a, unsigned b) const { return a < b; }
};);
// clang-format on

namespace {

namespace bc = bolt::cl;
using Clock = std::chrono::steady_clock;

template <class Vector>
struct Trial {
  Vector in;
  Vector out = in;
  std::vector<Clock::duration> times{};

  /// `out` starts as a copy of `in`.
  void time(const auto& call) {
    bc::copy(in.begin(), in.end(), out.begin());
    const Clock::time_point start = Clock::now();
    call(in, out);
    times.push_back(Clock::now() - start);
  }

  double median() {
    std::ranges::sort(times);
    return std::chrono::duration<double>(times[times.size() / 2]).count();
  }
};

void report(const char* name, const auto& call) {
  std::printf("| %s |", name);
  for (const std::size_t count : std::array<std::size_t, 4>{10'000, 100'000, 1'000'000, 1U << 24}) {
    Trial<std::vector<unsigned>> host{std::vector<unsigned>(count)};
    std::ranges::generate(host.in, std::minstd_rand());  // NOLINT(bugprone-random-generator-seed)
    Trial<bc::device_vector<unsigned>> device{{host.in.begin(), host.in.end()}};
    for (int round = 0; round < (count > 1'000'000 ? 15 : 101); ++round) {
      host.time(call);
      device.time(call);
    }
    std::printf(" %.2f |", host.median() / device.median());
  }
  std::printf("\n");
}

}  // namespace

int main() try {
  std::printf("| Call | 10^4 | 10^5 | 10^6 | 2^24 |\n|---|---:|---:|---:|---:|\n");
  report("fill", [](auto& /*in*/, auto& out) { bc::fill(out.begin(), out.end(), 1U); });
  report("transform", [](auto& in, auto& out) {
    bc::transform(in.begin(), in.end(), out.begin(), bc::square<unsigned>());
  });
  report("reduce", [](auto& in, auto& /*out*/) { bc::reduce(in.begin(), in.end()); });
  report("min_element", [](auto& in, auto& /*out*/) { bc::min_element(in.begin(), in.end()); });
  report("inclusive_scan",
         [](auto& in, auto& out) { bc::inclusive_scan(in.begin(), in.end(), out.begin()); });
  report("copy_if",
         [](auto& in, auto& out) { bc::copy_if(in.begin(), in.end(), out.begin(), IsOdd()); });
  report("sort", [](auto& /*in*/, auto& out) { bc::sort(out.begin(), out.end()); });
  report("sort_comparator",
         [](auto& /*in*/, auto& out) { bc::sort(out.begin(), out.end(), Before()); });
} catch (const std::exception& error) {
  std::fprintf(stderr, "bolt-resident: %s\n", error.what());
  return EXIT_FAILURE;
}
