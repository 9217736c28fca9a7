// Finding on the host.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/shared/queries.h"
#include "bolt/cl/detail/shared/serial.h"

namespace bolt::cl::detail::on_host {

/// With no branch among so many tests, the compiler can vectorise them.
inline constexpr Index tested_together = 64;

template <class Test>
BOLT_DETAIL_VECTORISED unsigned count_true(Index first, Test test) {
  unsigned hits = 0;
  for (Index i = 0; i < tested_together; ++i) hits += test(first + i) ? 1U : 0U;
  return hits;
}

/// False only if none of the tests together from `first` is true. A pattern's first item stands in
/// for it, since the rest take a loop.
template <class Tests>
bool may_hit(Tests& tests, Index first) {
  if constexpr (requires { tests.may_start(first); }) {
    return on_host::count_true(first, [&](Index i) { return tests.may_start(i); }) > 0;
  } else {
    return on_host::count_true(first, [&](Index i) { return tests.load(i); }) > 0;
  }
}

template <class F, class In>
using Expected = accessors::Transformed<bool, accessors::Expecting<bool, F, bool>, In>;

/// Takes the choice of the wanted answer out of the loop.
template <class F, class In>
bool may_hit(Expected<F, In>& tests, Index first) {
  const unsigned trues = on_host::count_true(first, [&](Index i) {
    return static_cast<bool>(accessors::call(tests.f.f, tests.in.load(i)));
  });
  return tests.f.wanted ? trues > 0 : trues < tested_together;
}

/// Takes the loop over the wanted items out of that over the tests.
template <class Wanted, class Equal, class In>
bool may_hit(Expected<accessors::Among<bool, Wanted, Index, Equal>, In>& tests, Index first) {
  auto& among = tests.f.f;
  for (Index k = 0; k < among.count; ++k) {
    auto&& wanted = among.wanted.load(k);
    const auto equals = [&](Index i) {
      return accessors::call(among.equal, tests.in.load(i), wanted);
    };
    if (on_host::count_true(first, equals) > 0) return true;
  }
  return !tests.f.wanted;
}

/// A search from the back looks at each block from its front.
template <class T, class In, class Pattern, class Equal>
bool may_hit(accessors::Occurrences<bool, accessors::Strided<T, In, Index, Index>, Pattern, Index,
                                    Equal>& tests,
             Index first) {
  auto& [items, start, step] = tests.in;
  const auto starts = [&](Index i) {
    return accessors::call(tests.equal, items.load(i), tests.pattern.load(0));
  };
  return step == -1 ? on_host::count_true(start - first - (tested_together - 1), starts) > 0
                    : on_host::count_true(first, [&](Index i) { return tests.may_start(i); }) > 0;
}

/// The start of the first block that may have a true test, or of the last few positions.
template <class Tests>
BOLT_DETAIL_VECTORISED Index skip_misses(Tests& tests, Index first, Index last) {
  while (first > 0 && first + tested_together <= last && !on_host::may_hit(tests, first))
    first += tested_together;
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
