// Symbolic execution: runs a comparator on unknown items, along all of its paths at once.
#pragma once

#include <map>

#include "frontend/keys/formula.h"

namespace bolt::cl::detail::frontend {

/// The value of `expr`, given the addresses of its variables. Throws `Unproven` if it may have an
/// effect, or if a loop's length is not known.
const Formula& formula_of(const Expr& expr, std::map<const Variable*, const Formula*> addresses,
                          Formulas& formulas, Definitions& definitions);

/// Whether a call in a formula widens the bits of a `bolt::cl::half`.
bool widens_half(const Function& function);

}  // namespace bolt::cl::detail::frontend
