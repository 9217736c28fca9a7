// The library's device source, as a strategy configures it.
#pragma once

#include <cstdint>

#include "programs/library_files.h"
#include "runtime/device.h"

namespace bolt::cl::detail {

/// `portable_unit` with the macros of the strategy.
frontend::Unit library_unit(frontend::Target target, Strategy strategy = Strategy::gpu,
                            Subgroups subgroups = {});

/// The sub-groups that users' own code gets.
enum class OwnLanes : std::uint8_t { none, warps, khronos, intel };

/// Adds the macros that choose the atomics, fences and sub-groups of users' own code.
void configure_own_code(frontend::Unit& unit, const Device& device, OwnLanes lanes);

}  // namespace bolt::cl::detail
