// The reduce engine. Each group writes its total to out[group]; a lone group folds the init in too.
// The driver runs a second, lone group over the first's totals. No atomics, so results repeat.

#include "bolt/cl/detail/shared/orders.h"
#include "bolt/cl/detail/shared/serial.h"
#include "kernels/grid/plans.h"
#include "kernels/group/reduce.cl"
#include "kernels/group/tile.cl"
#include "kernels/thread/optional.cl"

namespace bolt::kernels {

template <class T, class Op, class Init, class Out>
void store_group_total(T total, Op& op, Init& init, Out& out) {
  Optional<T> result = starting_from<T>(init);
  if (group_count() > 1) result.exists = false;
  result.append(total, op);
  out.store(group_id(), result.value);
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
reduce_tiles(Index count, bool aligned, In in, Op op, Init init, Out out) {
  using T = typename In::item_type;
  local T totals[P::threads];

  const Index start = group_id() * P::tile;
  Optional<T> own = starting_from<T>();
  auto in_order = [&](T earlier, T later) { return join_in_order(in, op, earlier, later); };
  for (Index first = start; first < count; first += group_count() * P::tile) {
    visit_tile<P>(in, first, count, aligned, [&](T item) { own.append(item, in_order); });
  }

  const T total = group_reduce(totals, own.value, num_valid(start, count, P::threads), op);
  if (thread_id() == 0) store_group_total(total, op, init, out);
}

/// Keeps the operands in order, so the scan uses it too.
template <class In, class Op, class Init, class Out>
kernel void reduce_chunks(Spans chunks, In in, Op op, Init init, Out out) {
  const Index first = chunks.first(group_id());
  const auto total = fold_serially(in.load(first), in, op, first + 1, chunks.last(group_id()));
  store_group_total(total, op, init, out);
}

}  // namespace bolt::kernels
