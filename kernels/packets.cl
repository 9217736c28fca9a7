// Packets: N consecutive items that one work-item moves with as few wide accesses as possible.
//
// The position must be a multiple of N, and the view's arrays must start on 16-byte boundaries;
// drivers check that and pass `aligned`. Views without an overload here go item by item.

namespace bolt::cl::detail::views {

/// The widest access that divides `Bytes`.
template <int Bytes>
auto widest_word() {
  if constexpr (Bytes % 16 == 0) {
    return (uint4)(0);
  } else if constexpr (Bytes % 8 == 0) {
    return (uint2)(0);
  } else {
    return uint(0);
  }
}

template <class T, int N>
union Packet {
  using Word = decltype(widest_word<sizeof(T) * N>());
  static constexpr int word_count = sizeof(T) * N / sizeof(Word);
  T items[N];
  Word words[word_count];
};

/// Large items gain nothing from going through registers as words.
template <class T, int N>
constexpr bool fills_words = sizeof(T) * N % 4 == 0 && sizeof(T) <= 64;

template <class View, class T, int N>
void load_each(View& view, Index first, T (&items)[N]) {
#pragma unroll
  for (int k = 0; k < N; ++k) items[k] = view.load(first + k);
}

template <class View, class T, int N>
void store_each(View& view, Index first, T (&items)[N]) {
#pragma unroll
  for (int k = 0; k < N; ++k) view.store(first + k, items[k]);
}

template <class View, class T, int N>
void load_packet(View& view, Index first, T (&items)[N]) {
  load_each(view, first, items);
}

template <class View, class T, int N>
void store_packet(View& view, Index first, T (&items)[N]) {
  store_each(view, first, items);
}

template <class T, int N>
void load_packet(Array<T>& array, Index first, T (&items)[N]) {
  if constexpr (fills_words<T, N>) {
    using P = Packet<T, N>;
    const auto* words =
        reinterpret_cast<global const typename P::Word*>(array.data + array.first + first);
    P packet;
#pragma unroll
    for (int w = 0; w < P::word_count; ++w) packet.words[w] = words[w];
#pragma unroll
    for (int k = 0; k < N; ++k) items[k] = packet.items[k];
  } else {
    load_each(array, first, items);
  }
}

template <class T, class U, int N>
void store_packet(Array<T>& array, Index first, U (&items)[N]) {
  // A class's operator= from another type may keep part of the old item.
  if constexpr (fills_words<T, N> && (__is_same(T, U) || !__is_class(T))) {
    using P = Packet<T, N>;
    auto* words = reinterpret_cast<global typename P::Word*>(array.data + array.first + first);
    P packet;
#pragma unroll
    for (int k = 0; k < N; ++k) packet.items[k] = items[k];
#pragma unroll
    for (int w = 0; w < P::word_count; ++w) words[w] = packet.words[w];
  } else {
    store_each(array, first, items);
  }
}

/// Loads a packet of `view`, and sets `items[k]` to `make(its item k, k)`.
template <class View, class T, int N, class Make>
void load_through(View& view, Index first, T (&items)[N], Make make) {
  typename View::item_type loaded[N];
  load_packet(view, first, loaded);
#pragma unroll
  for (int k = 0; k < N; ++k) items[k] = make(loaded[k], k);
}

template <class T, class In, int N>
void load_packet(Converted<T, In>& view, Index first, T (&items)[N]) {
  load_through(view.in, first, items, [](auto item, int) { return static_cast<T>(item); });
}

template <class T, class F, class In, int N>
void load_packet(Transformed<T, F, In>& view, Index first, T (&items)[N]) {
  load_through(view.in, first, items, [&](auto item, int) { return static_cast<T>(view.f(item)); });
}

template <class T, class F, class Left, class Right, int N>
void load_packet(Combined<T, F, Left, Right>& view, Index first, T (&items)[N]) {
  typename Right::item_type right[N];
  load_packet(view.right, first, right);
  load_through(view.left, first, items,
               [&](auto left, int k) { return static_cast<T>(view.f(left, right[k])); });
}

template <class T, class Items, class Indices, int N>
void load_packet(Permuted<T, Items, Indices>& view, Index first, T (&items)[N]) {
  load_through(view.indices, first, items,
               [&](auto index, int) { return view.items.load(static_cast<Index>(index)); });
}

template <class T, class In, int N>
void load_packet(Enumerated<T, In>& view, Index first, T (&items)[N]) {
  load_through(view.in, first, items, [&](auto item, int k) { return T{item, first + k}; });
}

template <class T, class In, int N>
void load_packet(LoneExtremes<T, In>& view, Index first, T (&items)[N]) {
  load_through(view.in, first, items, [&](auto item, int k) { return view.of(item, first + k); });
}

template <class T, class Keys, class Equal, class Last, int N>
void load_packet(RunEnds<T, Keys, Equal, Last>& view, Index first, T (&ends)[N]) {
  typename Keys::item_type keys[N];
  load_packet(view.keys, first, keys);
  const auto next = view.keys.load(min(first + N, view.last));
#pragma unroll
  for (int k = 0; k + 1 < N; ++k) ends[k] = !views::call(view.equal, keys[k + 1], keys[k]);
  ends[N - 1] = first + N > view.last || !views::call(view.equal, next, keys[N - 1]);
}

template <class Keys, class Values, class T, int N>
void load_packet(Keyed<Keys, Values>& view, Index first, T (&entries)[N]) {
  typename Values::item_type values[N];
  load_packet(view.values, first, values);
  load_through(view.keys, first, entries, [&](auto key, int k) { return T{key, values[k]}; });
}

template <class T, class Out, int N>
void store_packet(SegmentTotals<T, Out>& view, Index first, T (&segments)[N]) {
  decltype(T::total) totals[N];
#pragma unroll
  for (int k = 0; k < N; ++k) totals[k] = segments[k].total;
  store_packet(view.out, first, totals);
}

}  // namespace bolt::cl::detail::views
