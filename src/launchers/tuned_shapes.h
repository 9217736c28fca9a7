// The shapes of tiles that `bolt-info --tune` has found for a device, in the disk cache.
#pragma once

#include "runtime/target.h"

namespace bolt::cl::detail {

/// The target's own, or else those that the cache had when this was first asked of its device.
const TileShapes& tuned_shapes(const Target& target);

/// For later processes. Throws if the cache does not take them.
void store_tuned_shapes(const Target& target, const TileShapes& shapes);

}  // namespace bolt::cl::detail
