// The live profiles.
#pragma once

#include "bolt/cl/profile.h"

namespace bolt::cl::detail {

/// Whether there are any. One relaxed load.
bool is_recording();

/// Gives `ended` to each that was alive when it was queued.
void record(const activity& ended);

}  // namespace bolt::cl::detail
