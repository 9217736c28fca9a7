// Walking terms.
#pragma once

#include <concepts>
#include <type_traits>

#include "bolt/cl/detail/erasure/term.h"

namespace bolt::cl::detail {

/// Calls `visit` on `term` and everything below it. Leaves come in the order of kernel arguments.
template <class Node, std::invocable<Node&> Visit>
  requires std::same_as<std::remove_const_t<Node>, Term>
void for_each_term(Node& term, const Visit& visit) {
  visit(term);
  for (Node& part : term.parts) {
    // Most are leaves, and a call for each would be much of a short algorithm's time.
    part.parts.empty() ? static_cast<void>(visit(part)) : for_each_term(part, visit);
  }
}

}  // namespace bolt::cl::detail
