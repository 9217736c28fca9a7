// Packets of the views that join several arrays, so that each array is still moved in wide
// accesses.

namespace bolt::cl::detail::views {

template <class T, class Head, class Tail, int N>
void load_packet(Linked<T, Head, Tail>& view, Index first, T (&links)[N]) {
  typename Tail::item_type tails[N];
  load_packet(view.tail, first, tails);
  load_through(view.head, first, links, [&](auto head, int k) { return T{head, tails[k]}; });
}

/// Stores `part(items[k])` as item k of a packet of `view`.
template <class View, class T, int N, class Part>
void store_through(View& view, Index first, T (&items)[N], Part part) {
  decltype(part(items[0])) parts[N];
#pragma unroll
  for (int k = 0; k < N; ++k) parts[k] = part(items[k]);
  store_packet(view, first, parts);
}

template <class T, class Head, class Tail, class Items, int N>
void store_packet(Linked<T, Head, Tail>& view, Index first, Items (&links)[N]) {
  store_through(view.head, first, links, [](const Items& link) { return link.head; });
  store_through(view.tail, first, links, [](const Items& link) { return link.tail; });
}

template <class Keys, class Values, class T, int N>
void store_packet(Keyed<Keys, Values>& view, Index first, T (&entries)[N]) {
  store_through(view.keys, first, entries, [](const T& entry) { return entry.key; });
  store_through(view.values, first, entries, [](const T& entry) { return entry.value; });
}

template <class T, class F, class Out, class U, int N>
void store_packet(Transforming<T, F, Out>& view, Index first, U (&items)[N]) {
  store_through(view.out, first, items, [&](U item) { return view.f(item); });
}

template <class T, class Chain, int N>
void load_packet(Zipped<T, Chain>& view, Index first, T (&tuples)[N]) {
  load_through(view.chain, first, tuples, [&](auto items, int) { return view.tuple_of(items); });
}

template <class T, class Chain, class Tuple, int N>
void store_packet(Zipped<T, Chain>& view, Index first, Tuple (&tuples)[N]) {
  store_through(view.chain, first, tuples,
                [&](const Tuple& tuple) { return link_from<0>(view.chain, tuple); });
}

template <class T, class In, class Flag, int N>
void load_packet(Slot<T, In, Flag>& view, Index first, T (&items)[N]) {
#pragma unroll
  for (int k = 0; k < N; ++k) items[k] = -T(0);
  if (view.is_filled) load_packet(view.in, first, items);
}

}  // namespace bolt::cl::detail::views
