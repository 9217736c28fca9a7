// Constant evaluation: an interpreter of the typed form.
#pragma once

#include <optional>

#include "frontend/support/diagnostics.h"
#include "frontend/typed/tree.h"

namespace bolt::cl::detail::frontend {

/// The value of a prvalue, or nothing if computing it needs the device or is undefined.
/// Any function may run: one that touches only its arguments gives what it would at run time.
std::optional<Constant> evaluate(const Expr& expr, Definitions& definitions, Budget& budget);

/// As `evaluate`, but also gives up if the computation is long.
std::optional<Constant> evaluate_if_quick(const Expr& expr, Definitions& definitions,
                                          Budget& budget);

}  // namespace bolt::cl::detail::frontend
