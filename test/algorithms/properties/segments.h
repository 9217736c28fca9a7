// The algorithms over segments and runs.
#pragma once

#include "algorithms/properties/checker.h"
#include "support/references.h"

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
        CALL(lib, segmented_sort, WHOLE(a), WHOLE(offsets), Coarsely());
      },
      C::random, uneven_offsets);
}

template <class C>
void check_other_segments(const C& check) {
  check(
      "segmented_sort_by_key", Engine::segments,
      [](auto lib, auto keys, auto values, auto offsets) {
        CALL(lib, segmented_sort_by_key, WHOLE(keys), values.begin(), WHOLE(offsets));
      },
      C::few_valued, C::random, uneven_offsets);
  check(
      "run_length_encode", Engine::scan,
      [](auto lib, auto a, auto items, auto lengths) {
        return both(CALL(lib, run_length_encode, WHOLE(a), items.begin(), lengths.begin()), items,
                    lengths);
      },
      C::runs, C::out, room<int>);
}

}  // namespace support
