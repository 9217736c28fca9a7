// Asserts and prints in a kernel, a shared function and an algorithm. The data holds two faults.
//
//   device_assert [--device P:D] [--debug | --ndebug]
//
// It succeeds if the asserts find exactly those faults when they are on, and nothing when off.
#include <bolt/cl/algorithm.h>

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <vector>

inline float density(float mass, float volume) {
  BOLT_ASSERT(volume > 0, mass, volume);
  return mass / volume;
}

// clang-format off
// A work-item whose assert fails still reaches the barrier.
BOLT_KERNEL(mean_densities, (bolt::cl::view<const float> masses, bolt::cl::view<const float> volumes,
                             bolt::cl::local_view<float> shared, bolt::cl::view<float> means) {
  const size_t i = get_global_id(0);
  shared[get_local_id(0)] = density(masses[i], volumes[i]);
  bolt::cl::group_barrier();
  if (get_local_id(0) != 0) return;
  float sum = 0;
  for (const float each : shared) sum += each;
  const float mean = sum / static_cast<float>(shared.size());
  BOLT_PRINT("a group is done", mean);
  means[get_group_id(0)] = mean;
})
// clang-format on

namespace {

using bolt::cl::control;

/// Runs `call`, shows what it throws, and gives the number of failed asserts.
template <class Call>
std::uint64_t failures_in(const char* title, const Call& call) {
  std::cout << "\n== " << title << '\n';
  try {
    call();
  } catch (const bolt::cl::assertion_error& error) {
    for (const auto& failure : error.failures().kept) std::cout << to_string(failure) << '\n';
    return error.failures().total();
  }
  std::cout << "no assert failed\n";
  return 0;
}

bool run() {
  const bool asserts_are_on = control::getDefault().getDebugMode() & control::debug::Assert;
  std::cout << "Device: " << control::getDefault().getDevice().getInfo<CL_DEVICE_NAME>() << '\n'
            << "Asserts are " << (asserts_are_on ? "on" : "off; try --debug") << '\n';

  const bolt::cl::device_vector<float> masses(12, 6.0F);
  bolt::cl::device_vector<float> volumes(12, 2.0F);
  volumes[5] = -1.5F;
  volumes[10] = 0;

  bolt::cl::device_vector<float> means(3);
  const std::uint64_t in_kernel = failures_in("A kernel of 3 groups of 4", [&] {
    bolt::cl::launch(mean_densities, bolt::cl::nd_range(12).in_groups_of(4), masses, volumes,
                     bolt::cl::local_view<float>(4), means);
  });

  std::vector<float> densities(12);
  const std::uint64_t in_algorithm = failures_in("The same function in an algorithm", [&] {
    bolt::cl::transform(masses.begin(), masses.end(), volumes.begin(), densities.begin(),
                        [](float m, float v) { return density(m, v); });
  });

  const std::uint64_t faults = asserts_are_on ? 2 : 0;
  const bool calls_finished = means[1] == 1.25F && densities[11] == 3;
  return in_kernel == faults && in_algorithm == faults && calls_finished;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    bolt::cl::apply_command_line(argc, argv);
    return run() ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
