// The host's loops for making and checking data.
#pragma once

#include <cstddef>
#include <functional>

#include "harness/data.h"

namespace bench {

/// Cuts `[0, count)` into pieces, runs `piece(first, last)` on all cores and adds up the results.
Wide sum_pieces(std::size_t count, const std::function<Wide(std::size_t, std::size_t)>& piece);

/// The sum of `term(i)` over `[0, count)`, modulo 2^64.
template <class Term>
Wide parallel_sum(std::size_t count, const Term& term) {
  return sum_pieces(count, [&](std::size_t first, std::size_t last) {
    Wide sum = 0;
    for (std::size_t i = first; i < last; ++i) sum += term(i);
    return sum;
  });
}

}  // namespace bench
