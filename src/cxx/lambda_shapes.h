// The parts of a lambda expression, or of what BOLT_LAMBDA expands to.
#pragma once

#include <optional>

#include "cxx/preprocessed.h"

namespace bolt::cl::detail::cxx {

/// Each list is without its brackets.
struct LambdaShape {
  Range all;
  Range captures;
  /// All that follows the captures, up to the closing brace.
  Range body;
  /// Its template parameters.
  Range head{};
  Range parameters{};
  /// Between those and the opening brace.
  Range suffix{};
  /// The initialiser of the `Code` that BOLT_LAMBDA made. Empty for a plain lambda.
  Range code{};
};

/// The lambda that starts `range`, if one does. `is_first` says that no operand precedes it.
std::optional<LambdaShape> lambda_at(const Preprocessed& file, Range range, bool is_first);

}  // namespace bolt::cl::detail::cxx
