// The room that a radix sort needs to guess its first bins.
#pragma once

#include "execution/call.h"
#include "kernels/grid/radix_plans.h"

namespace bolt::cl::detail {

accessors::RadixGuess guess_for(accessors::Index count);

/// The spare of a sort of numbers alone. For a long range it has some slack, which saves counting
/// the keys. Its `use.count` tells the room.
Term spare_for_numbers(Call& call, accessors::Index count, const DeviceType& type);

}  // namespace bolt::cl::detail
