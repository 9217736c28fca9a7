#pragma once

#include "frontend/preprocess/macros.h"

namespace bolt::cl::detail::frontend {

/// Evaluates the expression of an `#if` whose macros and `defined` are already replaced.
bool evaluate_condition(const Token& directive, TokenSpan tokens, bool char_is_signed,
                        Budget& budget);

}  // namespace bolt::cl::detail::frontend
