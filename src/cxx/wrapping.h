// The text that bolt-cxx puts around a lambda. bolt/cl/detail/call/plain_lambda.h explains it.
#pragma once

#include <string>

#include "cxx/lambdas.h"

namespace bolt::cl::detail::cxx {

/// The tokens of `kept` stay, and the rest of the lambda gives way to the two texts.
struct Wrapping {
  std::string before;
  Range kept;
  std::string after;
};

Wrapping wrapping_of(const Outline& outline, const FoundLambda& lambda);

/// An initialiser for the `SourcePosition` of a token.
std::string position_of(const Outline& outline, At at);

}  // namespace bolt::cl::detail::cxx
