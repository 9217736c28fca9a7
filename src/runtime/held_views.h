// Finds the views in a functor.
#pragma once

#include "bolt/cl/detail/erasure/term.h"

namespace bolt::cl::detail {

/// Whether the bytes of the value `term` hold a view of a vector that is alive, at any depth.
bool holds_view(const Term& term);

}  // namespace bolt::cl::detail
