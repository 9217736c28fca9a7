// The algorithms over segments and runs.
#pragma once

#include "support/compare.h"
#include "support/items.h"

namespace support {

template <class C>
void check_segments(const C& check) {
  check(
      "segmented_reduce", Engine::segments,
      [](auto lib, auto a, auto offsets, auto out) {
        return PLACE(out, segmented_reduce, WHOLE(a), WHOLE(offsets), out.begin(), C::item(-90),
                     Larger());
      },
      C::random, uneven_offsets, [](std::size_t n) { return C::out(uneven_offsets(n).size()); });
  check(
      "segmented_sort", Engine::segments,
      [](auto lib, auto a, auto offsets) {
        lib.segmented_sort(WHOLE(a), WHOLE(offsets), Coarsely());
      },
      C::random, uneven_offsets);
}

template <class C>
void check_other_segments(const C& check) {
  check(
      "segmented_sort_by_key", Engine::segments,
      [](auto lib, auto keys, auto values, auto offsets) {
        lib.segmented_sort_by_key(WHOLE(keys), values.begin(), WHOLE(offsets));
      },
      C::few_valued, C::random, uneven_offsets);
  check(
      "run_length_encode", Engine::reduce_by_key,
      [](auto lib, auto a, auto items, auto lengths) {
        return both(lib.run_length_encode(WHOLE(a), items.begin(), lengths.begin()), items,
                    lengths);
      },
      C::runs, C::out, room<int>);
}

}  // namespace support
