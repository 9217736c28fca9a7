// Finding on the host.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/shared/serial.h"

namespace bolt::cl::detail::on_host {

/// The first position whose test is true, or the count. A thread stops soon after an earlier hit.
template <class Tests>
Index find(Chunks chunks, const Tests& tests) {
  constexpr Index block = 4096;
  std::atomic<Index> found = chunks.count;
  const auto search_chunk = [&](std::size_t chunk, Tests own) {
    const Index last = chunks.last(chunk);
    for (Index first = chunks.first(chunk); first < last && first < found; first += block) {
      const Index block_last = std::min(first + block, last);
      const Index hit = accessors::find_serially(own, first, block_last);
      if (hit == block_last) continue;
      for (Index known = found; hit < known && !found.compare_exchange_weak(known, hit);) {
      }
    }
  };
  on_host::for_each_chunk(chunks, search_chunk, tests);
  return found;
}

}  // namespace bolt::cl::detail::on_host
