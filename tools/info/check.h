// `bolt-info --check`: every engine on the default device, against the standard library.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "info/trial.h"

namespace bolt::cl::info {

/// For each of `parts`, the one of that name, or else those whose names contain it. All if there is
/// no part. Throws if a part fits none.
std::vector<const Workload*> workloads_named(std::span<const std::string> parts);

/// So many items take the kernels and tiles of a long range.
Index long_count_of(const detail::Target& target, const Workload& workload);

/// The default control's settings, in `OpenCL` mode. Prints what a bug report needs of them.
control announce_device();

/// Runs each at lengths around the tiles that `ctl` gives, and prints its progress and findings.
bool all_agree(const control& ctl, std::span<const Workload* const> chosen);

/// All three in turn.
bool check(std::span<const std::string> names);

}  // namespace bolt::cl::info
