// Asks NVIDIA's L2 cache for a tile while a group waits for its ticket.
//
// Tickets come in nearly the order of group ids, so this group or one that starts with it is about
// to load that tile. It makes the single-pass scan a tenth faster.

namespace bolt::cl::detail::views {

/// Every work-item calls this. Views without an overload here fetch nothing.
template <class S, class View>
void prefetch_tile(View&, Index) {}

template <class S, class T>
void prefetch_tile(Array<T>& array, Index first) {
  constexpr int line_bytes = 128;
  constexpr int lines = S::tile * sizeof(T) / line_bytes;
  const auto* bytes = reinterpret_cast<global const uchar*>(array.data + array.first + first);
#pragma unroll
  for (int round = 0; round < (lines + S::threads - 1) / S::threads; ++round) {
    const int line = round * S::threads + static_cast<int>(get_local_id(0));
    if (line < lines) asm volatile("prefetch.global.L2 [%0];" : : "l"(bytes + line * line_bytes));
  }
}

template <class S, class T, class In>
void prefetch_tile(Converted<T, In>& view, Index first) {
  prefetch_tile<S>(view.in, first);
}

template <class S, class T, class F, class In>
void prefetch_tile(Transformed<T, F, In>& view, Index first) {
  prefetch_tile<S>(view.in, first);
}

template <class S, class T, class F, class Left, class Right>
void prefetch_tile(Combined<T, F, Left, Right>& view, Index first) {
  prefetch_tile<S>(view.left, first);
  prefetch_tile<S>(view.right, first);
}

template <class S, class T, class Keys, class Equal, class Last>
void prefetch_tile(RunEnds<T, Keys, Equal, Last>& view, Index first) {
  prefetch_tile<S>(view.keys, first);
}

template <class S, class Keys, class Values>
void prefetch_tile(Keyed<Keys, Values>& view, Index first) {
  prefetch_tile<S>(view.keys, first);
  prefetch_tile<S>(view.values, first);
}

template <class S, class T, class Head, class Tail>
void prefetch_tile(Linked<T, Head, Tail>& view, Index first) {
  prefetch_tile<S>(view.head, first);
  prefetch_tile<S>(view.tail, first);
}

template <class S, class T, class Items, class Test>
void prefetch_tile(Satisfying<T, Items, Test>& view, Index first) {
  prefetch_tile<S>(view.items, first);
}

template <class S, class T, class Items, class Flags>
void prefetch_tile(Stenciled<T, Items, Flags>& view, Index first) {
  prefetch_tile<S>(view.items, first);
  prefetch_tile<S>(view.flags, first);
}

template <class S, class T, class Items, class Equal>
void prefetch_tile(RunHeads<T, Items, Equal>& view, Index first) {
  prefetch_tile<S>(view.items, first);
}

/// Fetches the tile that this group's id names, if it is whole. Fetching a wave of groups further
/// ahead was up to 40% slower on an H100.
template <class S, class View>
void prefetch_likely_tile(View& view, Index first, Index last) {
  const Index likely = first + static_cast<Index>(get_group_id(0)) * S::tile;
  if (likely + S::tile <= last) prefetch_tile<S>(view, likely);
}

}  // namespace bolt::cl::detail::views
