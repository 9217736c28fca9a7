#include "support/backends.h"

#include <iostream>
#include <mutex>

#include "bolt/cl/bolt.h"

namespace support {
namespace {

namespace detail = bolt::cl::detail;
using detail::Strategy;

/// Without a device the lists keep their OpenCL entries, whose tests then fail.
const detail::Device* tested_device() {
  static const detail::Device* const device = []() -> const detail::Device* {
    if (!detail::has_device(control::getDefault())) return nullptr;
    const detail::Device* found = detail::target_of(control::getDefault()).device;
    std::cout << "Device: " << found->name << '\n';
    return found;
  }();
  return device;
}

Strategy device_strategy() {
  return tested_device() != nullptr ? detail::default_strategy(*tested_device()) : Strategy::cpu;
}

Backend opencl(Strategy strategy) {
  return {
      std::string("opencl_") + detail::strategy_name(strategy), control::OpenCL, {strategy, {}}};
}

}  // namespace

Backends host_paths() {
  return {{"serial", control::SerialCpu}, {"multicore", control::MultiCoreCpu}};
}

Backends joined(Backends first, const Backends& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void Backend::apply_to(control& ctl) const {
  ctl.setForceRunMode(mode);
  detail::set_overrides(ctl, overrides);
}

Backends host_modes() { return joined(host_paths(), {{"automatic", control::Automatic}}); }

Backends own_strategy() { return {opencl(device_strategy())}; }

Backends every_mode() { return joined(host_modes(), own_strategy()); }

Backends gpu_strategies() {
  Backends backends{opencl(Strategy::gpu)};
  for (const Strategy strategy : {Strategy::subgroup, Strategy::nvidia}) {
    if (tested_device() != nullptr && detail::can_run(*tested_device(), strategy))
      backends.push_back(opencl(strategy));
  }
  return backends;
}

Backends gpus_with(std::size_t compute_units) {
  Backends backends = gpu_strategies();
  for (Backend& backend : backends) backend.overrides.compute_units = compute_units;
  return backends;
}

Backends device_strategies() { return joined({opencl(Strategy::cpu)}, gpu_strategies()); }

Backends every_strategy() { return joined(host_paths(), device_strategies()); }

Backend small_device(std::size_t group_size) {
  Backend backend = opencl(Strategy::gpu);
  backend.name += "_group" + std::to_string(group_size);
  backend.overrides.limits = {group_size, 16384, true};
  return backend;
}

Backends small_devices() { return {small_device(1), small_device(12), small_device(64)}; }

Backends every_device() { return joined(every_strategy(), small_devices()); }

Backends every_local_memory() { return joined(every_strategy(), {small_device(64)}); }

testing::AssertionResult refuses(const std::function<void()>& call, std::string_view cause) {
  try {
    call();
  } catch (const cl::Error& error) {
    const std::string_view message = error.what();
    return testing::AssertionResult(message.find(cause) != std::string_view::npos)
           << "the message is: " << message;
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

std::vector<std::string> programs_of(const control& ctl) {
  const cl::Context context = ctl.getContext();
  const std::scoped_lock lock(bolt::cl::programMapMutex);
  std::vector<std::string> sources;
  for (const auto& [key, value] : bolt::cl::programMap) {
    if (key.context() == context()) sources.push_back(key.kernelSource);
  }
  return sources;
}

}  // namespace support
