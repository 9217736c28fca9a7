// Which declarations device code can reach. It goes by names alone, and so takes every overload and
// namesake: one too many costs a few bytes, and one too few would change the meaning.
#pragma once

#include <string>
#include <vector>

#include "cxx/outline.h"

namespace bolt::cl::detail::cxx {

/// As `FoundDeclaration`.
struct Reached {
  At at;
  std::string text;
  std::string scope;
  std::string triggers{};
  std::string declares = "::";
  /// A macro has its text already.
  bool is_marked = false;
};

/// What `roots` and the macros' texts mention, and the types that may be given to Bolt. In order.
std::vector<Reached> reached_from(const Outline& outline, const std::vector<Range>& roots);

}  // namespace bolt::cl::detail::cxx
