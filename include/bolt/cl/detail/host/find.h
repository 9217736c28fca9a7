// Finding on the host.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/shared/serial.h"

namespace bolt::cl::detail::on_host {

/// A pattern's first item stands in for it, since the rest take a loop.
template <class Tests>
bool may_hit(Tests& tests, Index i) {
  if constexpr (requires { tests.may_start(i); }) {
    return tests.may_start(i);
  } else {
    return tests.load(i);
  }
}

/// The start of the first block that may have a true test, or of the last few positions. With no
/// branch within a block, the compiler can vectorise the tests.
template <class Tests>
BOLT_DETAIL_VECTORISED Index skip_misses(Tests& tests, Index first, Index last) {
  constexpr Index block = 64;
  for (; first > 0 && first + block <= last; first += block) {
    unsigned hits = 0;
    for (Index i = 0; i < block; ++i) hits |= on_host::may_hit(tests, first + i) ? 1U : 0U;
    if (hits != 0) break;
  }
  return first;
}

/// The first position whose test is true, or the count. A thread stops soon after an earlier hit.
template <class Tests>
Index find(Chunks chunks, const Tests& tests) {
  constexpr Index block = 4096;
  std::atomic<Index> found = chunks.count;
  const auto search_chunk = [&](std::size_t chunk, Tests own) {
    const Index last = chunks.last(chunk);
    for (Index first = chunks.first(chunk); first < last && first < found; first += block) {
      const Index block_last = std::min(first + block, last);
      // One thread by itself tests nothing after the hit.
      const Index start =
          chunks.length < chunks.count ? on_host::skip_misses(own, first, block_last) : first;
      const Index hit = accessors::find_serially(own, start, block_last);
      if (hit == block_last) continue;
      for (Index known = found; hit < known && !found.compare_exchange_weak(known, hit);) {
      }
    }
  };
  on_host::for_each_chunk(chunks, search_chunk, tests);
  return found;
}

}  // namespace bolt::cl::detail::on_host
