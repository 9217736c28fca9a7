// Refuses code whose result could show a choice that lowering makes and the host does not: the
// order of operands, a copy in place of a reference, and an object that is moved as bytes.
#pragma once

#include <set>

#include "frontend/typed/tree.h"

namespace bolt::cl::detail::frontend {

/// What lowering has found out.
struct Hazards {
  /// The program's functions that are kernels, or that the library calls.
  std::vector<const Function*> entries;
  /// The glvalues that may lie in either of two address spaces, and so became copies.
  std::set<const Expr*> copies;
};

/// Walks each entry and all that it calls. An entry's parameters count as distinct objects.
void check_hazards(const Hazards& hazards, Definitions& definitions);

}  // namespace bolt::cl::detail::frontend
