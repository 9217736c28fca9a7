// The BOLT_* environment variables.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "bolt/cl/control.h"
#include "runtime/device.h"

namespace bolt::cl::detail {

struct Environment {
  /// Checked only when a device is needed, because that starts the driver.
  std::string device;
  control::e_RunMode run_mode = control::Automatic;
  std::optional<Strategy> strategy;
  unsigned debug_mode = control::debug::None;
  /// Empty if there is to be no disk cache.
  std::filesystem::path cache_folder;
  /// Whether `POCL_KERNEL_CACHE` leaves PoCL's own cache on.
  bool pocl_caches = true;
};

/// Reads the variables through `lookup`, which acts like `std::getenv`. An empty one counts as
/// unset, except `BOLT_CACHE_DIR`. A wrong value throws an error that lists the right ones.
Environment parse_environment(const std::function<const char*(const char*)>& lookup);

/// This process's variables, read on first use.
const Environment& environment();

}  // namespace bolt::cl::detail
