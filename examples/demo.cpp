// Six algorithms, each run by std:: on the host and by bolt::cl:: on the data of the best
// OpenCL device. If that device is a CPU, Bolt uses its cores directly.
#include <bolt/cl/algorithm.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <exception>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

namespace {

using HostVector = std::vector<unsigned>;
using DeviceVector = bolt::cl::device_vector<unsigned>;

constexpr unsigned size = 1 << 22;

/// One side's data. Each step may read `input` and `map`, and leaves its result in `items`.
template <class Vector>
struct Side {
  Vector input;
  Vector map;
  Vector items;

  /// The step runs twice, because a first call on a device builds its kernels.
  double warm_milliseconds(const auto& step) {
    std::chrono::duration<double, std::milli> time{};
    for (int run = 0; run < 2; ++run) {
      items = input;
      const auto start = std::chrono::steady_clock::now();
      step(items);
      time = std::chrono::steady_clock::now() - start;
    }
    return time.count();
  }
};

HostVector random_numbers(unsigned largest) {
  std::mt19937 engine(largest);
  std::uniform_int_distribution<unsigned> distribution(0, largest);
  HostVector numbers(size);
  for (unsigned& number : numbers) number = distribution(engine);
  return numbers;
}

DeviceVector to_device(const HostVector& items) { return {items.begin(), items.end()}; }

bool run_demo() {
  const bolt::cl::control& control = bolt::cl::control::getDefault();
  std::cout << size << " numbers on " << control.getDevice().getInfo<CL_DEVICE_NAME>() << "\n\n"
            << "                       std::    bolt::cl::\n";

  Side<HostVector> host{random_numbers(~0U), random_numbers(size - 1), {}};
  Side<DeviceVector> device{to_device(host.input), to_device(host.map), {}};
  bool all_same = true;

  const auto compare = [&](const char* name, const auto& with_std, const auto& with_bolt) {
    const double std_time = host.warm_milliseconds(with_std);
    const double bolt_time = device.warm_milliseconds(with_bolt);
    const bool same = std::equal(host.items.begin(), host.items.end(), device.items.data().get());
    all_same = all_same && same;
    std::cout << std::fixed << std::setprecision(2) << std::setw(14) << name << std::setw(11)
              << std_time << " ms" << std::setw(11) << bolt_time << " ms" << std::setw(9)
              << std_time / bolt_time << "x  " << (same ? "same result" : "MISMATCH") << '\n';
  };

  const auto scramble = [](unsigned x) { return (x ^ (x >> 15)) * 2654435761U; };
  compare(
      "transform", [&](auto& v) { std::transform(v.begin(), v.end(), v.begin(), scramble); },
      [&](auto& v) { bolt::cl::transform(v.begin(), v.end(), v.begin(), scramble); });

  const auto add = [](unsigned a, unsigned b) { return a + b; };
  compare(
      "reduce", [&](auto& v) { v[0] = std::reduce(v.begin(), v.end(), 0U, add); },
      [&](auto& v) { v[0] = bolt::cl::reduce(v.begin(), v.end(), 0U, add); });

  compare(
      "inclusive_scan", [&](auto& v) { std::inclusive_scan(v.begin(), v.end(), v.begin(), add); },
      [&](auto& v) { bolt::cl::inclusive_scan(v.begin(), v.end(), v.begin(), add); });

  // The standard's function objects work as they are.
  compare(
      "sort", [](auto& v) { std::sort(v.begin(), v.end(), std::greater<>()); },
      [](auto& v) { bolt::cl::sort(v.begin(), v.end(), std::greater<>()); });

  compare(
      "fill", [](auto& v) { std::fill(v.begin(), v.end(), 42U); },
      [](auto& v) { bolt::cl::fill(v.begin(), v.end(), 42U); });

  const auto look_up = [&](unsigned i) { return host.input[i]; };
  compare(
      "gather", [&](auto& v) { std::ranges::transform(host.map, v.begin(), look_up); },
      [&](auto& v) {
        bolt::cl::gather(device.map.begin(), device.map.end(), device.input.begin(), v.begin());
      });

  return all_same;
}

}  // namespace

int main(int argc, char** argv) try {
  bolt::cl::apply_command_line(argc, argv);
  return run_demo() ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << "bolt-demo: " << error.what() << '\n';
  return EXIT_FAILURE;
}
