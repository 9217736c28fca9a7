// The portable scans. No group waits for another: one kernel totals each span but the last, and a
// second adds up the totals before its own span and scans on from there.

namespace bolt::kernels {

/// The total of the first `count` items of a packet; of none, anything.
template <class T, int N, class Op>
T fold_some(T (&items)[N], int count, Op& op) {
  T total = items[0];
#pragma unroll
  for (int k = 1; k < N; ++k) {
    if (k < count) total = op(total, items[k]);
  }
  return total;
}

/// Every span that this totals is a whole number of tiles. S has one row.
template <class S, class In, class Op, class Totals>
TILE_KERNEL(S)
total_spans(Spans spans, bool aligned, In in, Op op, Totals totals) {
  using T = typename In::item_type;
  local GroupScan<T, S::threads> group;

  Running<T> span = starting_from<T>(Nothing());
  for (Index first = spans.first(group_id()); first < spans.last(group_id()); first += S::tile) {
    T items[S::packet];
    load_some(in, first + packet_start<S>(0), S::packet, aligned, items);
    group.scan(fold_some(items, S::packet, op), S::threads, op);
    if (thread_id() == 0) span.add(group.total_of(S::threads, op), op);
  }
  if (thread_id() == 0) totals.store(group_id(), span.total);
}

/// Adds the first `count` totals to `carry`. Every work-item calls this.
template <class T, int Threads, class Totals, class Op>
void add_totals(Running<T>& carry, Totals& totals, int count, GroupScan<T, Threads>& group,
                Op& op) {
  const int share = count / Threads + 1;
  const int first = thread_id() * share;
  T own;
  if (first < count) {
    own = fold_serially(totals.load(first), totals, op, first + 1, min(first + share, count));
  }
  const int holders = (count + share - 1) / share;
  group.scan(own, holders, op);
  if (holders > 0) carry.add(group.total_of(holders, op), op);
}

template <class S, bool Exclusive, class In, class Op, class Seed, class Totals, class Out>
TILE_KERNEL(S)
scan_spans(Spans spans, bool aligned, In in, Op op, Seed seed, Totals totals, Out out) {
  using T = typename In::item_type;
  local GroupScan<T, S::threads> group;

  Running<T> carry = starting_from<T>(seed);
  add_totals(carry, totals, static_cast<int>(group_id()), group, op);

  const Index last = spans.last(group_id());
  for (Index first = spans.first(group_id()); first < last; first += S::tile) {
    const Index own_first = first + packet_start<S>(0);
    const int count = available(own_first, last, S::packet);
    const int holders = (available(first, last, S::tile) + S::packet - 1) / S::packet;
    T items[S::packet];
    load_some(in, own_first, count, aligned, items);
    group.scan(fold_some(items, count, op), holders, op);

    Running<T> running = carry;
    if (thread_id() > 0 && count > 0) running.add(group.total_of(thread_id(), op), op);
#pragma unroll
    for (int k = 0; k < S::packet; ++k) {
      const T item = items[k];
      if constexpr (Exclusive) items[k] = running.total;
      if (k < count) running.add(item, op);
      if constexpr (!Exclusive) items[k] = running.total;
    }
    store_some(out, own_first, count, aligned, items);
    carry.add(group.total_of(holders, op), op);
  }
}

template <bool Exclusive, class In, class Op, class Seed, class Totals, class Out>
kernel void scan_chunks(Spans chunks, In in, Op op, Seed seed, Totals totals, Out out) {
  using T = typename In::item_type;
  Running<T> carry = starting_from<T>(seed);
  for (Index chunk = 0; chunk < group_id(); ++chunk) carry.add(totals.load(chunk), op);

  const Index last = chunks.last(group_id());
  if (carry.started) {
    scan_serially<Exclusive>(carry.total, in, op, out, chunks.first(group_id()), last);
  } else {
    start_scan_serially(in, op, out, last);
  }
}

}  // namespace bolt::kernels
