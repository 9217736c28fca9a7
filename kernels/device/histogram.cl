// The histogram engine. A group counts in local memory if the bins fit there.

#include "kernels/grid/state.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

/// A total is two words, the low one first, as atomics of 64 bits are an extension.
inline void add_to_total(global uint* totals, Index bin, uint amount) {
  if (atomic_add(totals + 2 * bin, amount) + amount < amount) atomic_inc(totals + 2 * bin + 1);
}

/// The accessor at the bottom of some conversions and transforms, and what those make of its items.
template <class In>
struct Source {
  static In& of(In& in) { return in; }
  static auto apply(In& /*in*/, typename In::item_type item) { return item; }
};

template <class T, class In>
struct Source<Converted<T, In>> {
  static auto& of(Converted<T, In>& accessor) { return Source<In>::of(accessor.in); }
  static T apply(Converted<T, In>& accessor, auto item) {
    return static_cast<T>(Source<In>::apply(accessor.in, item));
  }
};

template <class T, class F, class In>
struct Source<Transformed<T, F, In>> {
  static auto& of(Transformed<T, F, In>& accessor) { return Source<In>::of(accessor.in); }
  static T apply(Transformed<T, F, In>& accessor, auto item) {
    return static_cast<T>(accessors::call(accessor.f, Source<In>::apply(accessor.in, item)));
  }
};

/// The last group to finish moves the totals to `out`. Every work-item calls this, once its
/// own atomics have returned or passed a fence.
template <class P, class Out>
void deliver_totals(GridState state, int bins, Out& out, uint& is_last) {
  sync_group_globally();
  if (thread_id() == 0) is_last = state.arrives_last_in_order();
  sync_group_globally();
  if (is_last == 0) return;
  for_each_by_lines<P>(
      0, bins,
      [&](int bin) {
        return upsample(atomic_xchg(state.words + 2 * bin + 1, 0U),
                        atomic_xchg(state.words + 2 * bin, 0U));
      },
      [&](int bin, ulong total) { out.store(bin, static_cast<Index>(total)); });
}

/// The totals are the counters of `state`, and stay there if `Out` is `Nothing`. Bytes are counted
/// as they are, and only each value then finds its bin.
template <class P, int LocalBins, class In, class Out>
TILE_KERNEL(P)
count_bins(Spans spans, bool aligned, In in, Index bins, GridState state, Out out) {
  global uint* totals = state.words;
  auto& source = Source<In>::of(in);
  using Item = typename std::remove_reference_t<decltype(source)>::item_type;
  constexpr bool counts_bytes = sizeof(Item) == 1 && !__is_class(Item);
  local uint counts[counts_bytes ? 256 : LocalBins];

  const auto is_a_bin = [&](Index bin) {
    return static_cast<ulong>(bin) < static_cast<ulong>(bins);
  };
  const auto count_locally = [&](int counter) {
    if constexpr (P::threads == 1) {
      ++counts[counter];
    } else {
      atomic_inc(&counts[counter]);
    }
  };
  const int counters = counts_bytes ? 256 : bins <= LocalBins ? static_cast<int>(bins) : 0;
  for (int counter = thread_id(); counter < counters; counter += P::threads) counts[counter] = 0;
  sync_group();
  const Index last = spans.last(group_id());
  for (Index first = spans.first(group_id()); first < last; first += P::tile) {
    if constexpr (counts_bytes) {
      visit_tile<P>(source, first, last, aligned,
                    [&](Item item) { count_locally(static_cast<uchar>(item)); });
    } else {
      visit_tile<P>(in, first, last, aligned, [&](Index bin) {
        if (is_a_bin(bin)) counters == 0 ? add_to_total(totals, bin, 1) : count_locally(bin);
      });
    }
  }
  sync_group();
  for (int counter = thread_id(); counter < counters; counter += P::threads) {
    if (counts[counter] == 0) continue;
    Index bin = counter;
    if constexpr (counts_bytes) bin = Source<In>::apply(in, static_cast<Item>(counter));
    if (is_a_bin(bin)) add_to_total(totals, bin, counts[counter]);
  }
  if constexpr (!__is_same(Out, Nothing))
    deliver_totals<P>(state, static_cast<int>(bins), out, counts[0]);
}

}  // namespace bolt::kernels
