// Proves that a comparator's formula is the lexicographic order of some numbers, each of which it
// computes from one item.
#pragma once

#include <vector>

#include "frontend/keys/formula.h"

namespace bolt::cl::detail::frontend {

struct ProvenOrder {
  struct Part {
    /// Of the left item. It is safe to compute for any item that is sorted.
    const Formula* number;
    bool descends;
  };

  /// The most significant first.
  std::vector<Part> parts;
  /// If not, it holds with NaNs last.
  bool excludes_nans = false;
};

/// Throws `Unproven` if it is no such order, or may not be.
ProvenOrder prove_order(const Formula& precedes, Formulas& formulas);

}  // namespace bolt::cl::detail::frontend
