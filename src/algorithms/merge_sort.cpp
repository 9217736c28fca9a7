#include <bit>
#include <utility>

#include "algorithms/drivers.h"
#include "algorithms/terms.h"

namespace bolt::cl::detail {

void enqueue_merge_sort(Call& call, Index count, const Term& less, const Term& items,
                        const Term& spare) {
  const Term by_key = device_view_term("ByKey", {less});
  Merger merger(call, count, items, items, by_key, items);
  const Spans runs{count, merger.part_length()};

  // The first runs go wherever the last pass then ends in `items`.
  const bool odd_passes = std::bit_width(static_cast<std::size_t>(runs.size() - 1)) % 2 == 1;
  const Term* from = odd_passes ? &spare : &items;
  const Term* to = odd_passes ? &items : &spare;
  if (const std::optional<Shape>& shape = merger.shape()) {
    call.launch(call.program({{"sort_tiles", {shape->name(), &items, &by_key}}})[0],
                {runs.size(), shape->threads}, count, items, *from, by_key);
  } else {
    call.launch(call.program({{"sort_chunks", {&items, &by_key}}})[0], {runs.size()}, runs, items,
                *from, *to, by_key);
  }

  for (Index length = runs.length; length < count; length *= 2) {
    merger.enqueue({.parts = runs, .a_length = length, .pair_length = 2 * length, .b_origin = 0},
                   *from, *from, *to);
    std::swap(from, to);
  }
}

}  // namespace bolt::cl::detail
