// The reduce engine. Each group publishes its total, and the last to finish joins them all. It does
// so in the order of the groups' numbers, so results repeat.

#include "bolt/cl/detail/shared/orders.h"
#include "bolt/cl/detail/shared/serial.h"
#include "kernels/grid/state.cl"
#include "kernels/group/reduce.cl"
#include "kernels/group/tile.cl"
#include "kernels/thread/optional.cl"

namespace bolt::kernels {

template <class T, class Op, class Out>
void store_total(Index position, T total, Op& op, Optional<T> start, Out& out) {
  start.append(total, op);
  out.store(position, start.value);
}

template <class In, class Op, class T>
T join_in_order(In& /*in*/, Op& op, T earlier, T later) {
  return op(earlier, later);
}

/// Positions that are known to rise need not be compared.
template <class T, class In, class Less>
T join_in_order(Enumerated<T, In>& /*in*/, FirstLeast<T, Less>& op, T earlier, T later) {
  if (op.less(later.item, earlier.item)) return later;
  return earlier;
}

template <class T, class In, class Less, class Greater>
T join_in_order(LoneExtremes<T, In>& /*in*/, JoinExtremes<T, Less, Greater>& op, T earlier,
                T later) {
  return op.choose(earlier, later, op.less(later.least, earlier.least),
                   !op.greater(earlier.greatest, later.greatest));
}

template <class P, class In, class Op, class Init, class Out>
TILE_KERNEL(P)
reduce_tiles(Index count, bool aligned, GridState state, In in, Op op, Init init, Out out) {
  using T = typename In::item_type;
  local T totals[P::threads];
  local int is_last;

  const Index start = group_id() * P::tile;
  Optional<T> own = starting_from<T>();
  auto in_order = [&](T earlier, T later) { return join_in_order(in, op, earlier, later); };
  for (Index first = start; first < count; first += group_count() * P::tile) {
    visit_tile<P>(in, first, count, aligned, [&](T item) { own.append(item, in_order); });
  }
  const int vectors = (num_valid(start, count, P::tile) + P::vector_width - 1) / P::vector_width;
  const T total = group_reduce(totals, own.value, min(vectors, P::threads), op);

  const auto groups = static_cast<int>(group_count());
  const auto slots = Slots<T>::of(state);
  if (thread_id() == 0) {
    if (groups > 1) {
      slots.publish(group_id(), total);
    } else {
      store_total(0, total, op, starting_from<T>(init), out);
    }
    is_last = groups > 1 && state.arrives_last();
  }
  sync_group();
  if (is_last == 0) return;

  own.exists = false;
  for_each_by_lines<P, (sizeof(T) <= 16 ? 4 : 1)>(
      0, groups, [&](int group) { return slots.read(group); },
      [&](int group, Optional<T> found) {
        // It has been published, and may still be on its way.
        while (!found.exists) found = slots.read(group);
        own.append(found.value, op);
      });
  const T all = group_reduce(totals, own.value, min(groups, P::threads), op);
  if (thread_id() == 0) store_total(0, all, op, starting_from<T>(init), out);
}

/// Each group writes its total to out[group], and a lone group folds the init in too. This keeps
/// the operands in order, so the scan uses it as well.
template <class In, class Op, class Init, class Out>
kernel void reduce_chunks(Spans chunks, In in, Op op, Init init, Out out) {
  using T = typename In::item_type;
  const Index first = chunks.first(group_id());
  const T total = fold_serially(in.load(first), in, op, first + 1, chunks.last(group_id()));
  Optional<T> start = starting_from<T>(init);
  if (group_count() > 1) start.exists = false;
  store_total(group_id(), total, op, start, out);
}

}  // namespace bolt::kernels
