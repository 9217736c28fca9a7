// Activities as text. No report depends on the locale.
#pragma once

#include <span>
#include <string>

#include "bolt/cl/profile.h"

namespace bolt::cl::detail {

std::string one_line(const activity& ended);

std::string summary_table(std::span<const activity> activities);

/// JSON in the Trace Event Format. `activities` are in the order in which they were queued.
std::string chrome_trace(std::span<const activity> activities);

}  // namespace bolt::cl::detail
