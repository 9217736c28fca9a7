// Packets of the views that look at neighbours or change items in place.

namespace bolt::cl::detail::views {

template <class T, class In, class F, int N>
void load_packet(Adjacent<T, In, F>& view, Index first, T (&results)[N]) {
  typename In::item_type items[N];
  load_packet(view.in, first, items);
  auto previous = view.in.load(max(first - 1, Index{0}));
  results[0] = first == 0 ? view.f.alone(items[0]) : view.f(previous, items[0]);
#pragma unroll
  for (int k = 1; k < N; ++k) results[k] = view.f(items[k - 1], items[k]);
}

template <class T, class Items, int N>
void load_packet(Editable<T, Items>& view, Index first, T (&items)[N]) {
  load_packet(view.items, first, items);
}

template <class View, class T, int N>
void store_changed_packet(View&, Index, T (&)[N], T (&)[N]) {}

template <class T, class Items, int N>
void store_changed_packet(Editable<T, Items>& view, Index first, T (&before)[N], T (&after)[N]) {
  bool changed = false;
#pragma unroll
  for (int k = 0; k < N; ++k) changed |= differ(before[k], after[k]);
  if (changed) store_packet(view.items, first, after);
}

template <class T, class Head, class Tail, int N>
void store_changed_packet(Linked<T, Head, Tail>& chain, Index first, T (&before)[N],
                          T (&after)[N]) {
  typename Head::item_type heads[2][N];
  typename Tail::item_type tails[2][N];
#pragma unroll
  for (int k = 0; k < N; ++k) {
    heads[0][k] = before[k].head;
    heads[1][k] = after[k].head;
    tails[0][k] = before[k].tail;
    tails[1][k] = after[k].tail;
  }
  store_changed_packet(chain.head, first, heads[0], heads[1]);
  store_changed_packet(chain.tail, first, tails[0], tails[1]);
}

template <class T, class In, class F, int N>
void load_packet(Visited<T, In, F>& view, Index first, T (&unused)[N]) {
  typename In::item_type before[N];
  typename In::item_type after[N];
  load_packet(view.in, first, before);
#pragma unroll
  for (int k = 0; k < N; ++k) {
    after[k] = before[k];
    view.f(after[k]);
    unused[k] = T();
  }
  store_changed_packet(view.in, first, before, after);
}

}  // namespace bolt::cl::detail::views
