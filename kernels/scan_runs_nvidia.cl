// The by-key algorithms in the single-pass scan. Within a warp, the segments' marks become one bit
// each, which halves the registers and the shuffles. Between warps they stay segments.

namespace bolt::kernels {

/// Bit k is for this lane's item k.
template <class S>
struct ItemBits {
  using Word = std::conditional_t<S::items <= 32, uint, ulong>;
  Word bits;

  uint in_packet(int row) const { return bits >> row * S::packet & ((1U << S::packet) - 1); }
  uint lanes_with_one(int row) const { return warp::ballot(in_packet(row) != 0); }
};

/// A warp's part of a range of segments of one item each.
template <class S, bool Whole, class T>
struct RunRows {
  using Value = decltype(T::total);
  using Marks = decltype(T::marks);
  using Bits = typename ItemBits<S>::Word;

  Value values[S::rows][S::packet];
  /// A part's first item is a head only if it says so itself.
  Bits ends;
  Bits heads;

  template <class In>
  void load(WarpPart<S, Whole> part, In& in) {
    T segments[S::rows][S::packet];
    part.load(in, segments);
    Bits packet_ends = 0;
    ends = heads = 0;
#pragma unroll
    for (int k = 0; k < S::items; ++k) {
      const T segment = segments[k / S::packet][k % S::packet];
      const Bits bit = k % S::packet < part.held(k / S::packet) ? Bits{1} << k : 0;
      values[k / S::packet][k % S::packet] = segment.total;
      if (segment.marks % 2 != 0) ends |= bit;
      if (segment.marks >= 2) heads |= bit;
      if (k % S::packet == S::packet - 1) packet_ends |= Bits{1} << k;
    }
    const Bits before = warp::from_lane(ends, (warp::lane() - 1) & (warp::size - 1)) & packet_ends;
    heads |=
        (ends & ~packet_ends) << 1 | (warp::lane() == 0 ? before << 1 : before >> (S::packet - 1));
    heads &= ~Bits{0} >> (8 * sizeof(Bits) - S::items);
  }

  /// Returns the part's segment.
  template <bool Exclusive, class Op>
  T scan(WarpPart<S, Whole> part, Op& op) {
    const Value total = part.template scan<Exclusive>(values, ItemBits<S>{heads}, op);
    const uint runs = warp::total(static_cast<uint>(popcount(heads)), Sum());
    const uint has_ended =
        warp::from_lane(static_cast<uint>(ends >> (S::items - 1)), warp::size - 1);
    return T{total, static_cast<Marks>(2 * runs + has_ended)};
  }

  /// The position of the part's first head.
  int first_head(WarpPart<S, Whole> part) const {
    const int own = heads == 0 ? part.length : part.position(popcount((heads - 1) & ~heads));
    return warp::total(own, [](int a, int b) { return min(a, b); });
  }
};

template <class T>
bool run_goes_on(Running<T> prefix) {
  return prefix.started && prefix.total.marks % 2 == 0;
}

/// The scans by key.
template <class S, class T, class Out>
struct PartScanner<S, SegmentTotals<T, Out>> {
  template <bool Exclusive, class Rows, bool Whole, class In, class Join, class Prefix>
  void scan(WarpPart<Rows, Whole> part, In& in, Join& join, SegmentTotals<T, Out>& out,
            Prefix prefix_for) {
    RunRows<Rows, Whole, T> rows;
    rows.load(part, in);
    const int first_head = rows.first_head(part);
    const Running<T> prefix = prefix_for(rows.template scan<Exclusive>(part, join.op));
    const int in_first_run = run_goes_on(prefix) ? first_head + Exclusive : 0;
    part.template store<Exclusive>(out.out, rows.values, prefix.total.total, join.op,
                                   [&](int position) { return position < in_first_run; });
  }
};

/// `reduce_by_key`. Each warp packs the runs that end in its part, and then stores them side by
/// side.
template <class S, class T, class... Parts>
struct PartScanner<S, RunTotals<T, Parts...>> {
  decltype(T::total) totals[S::tile];
  ushort positions[S::tile];

  template <bool Exclusive, class Rows, bool Whole, class In, class Join, class Prefix>
  void scan(WarpPart<Rows, Whole> part, In& in, Join& join, RunTotals<T, Parts...>& out,
            Prefix prefix_for) {
    RunRows<Rows, Whole, T> rows;
    rows.load(part, in);
    const T segment = rows.template scan<false>(part, join.op);

    const int first_slot = warp::id() * part.length;
    int last_slot = first_slot;
    Sum sum;
#pragma unroll
    for (int row = 0; row < Rows::rows; ++row) {
      const uint ends = ItemBits<Rows>{rows.ends}.in_packet(row);
      const int through = warp::scan(static_cast<int>(popcount(ends)), true, sum);
      int slot = last_slot + through - popcount(ends);
#pragma unroll
      for (int k = 0; k < Rows::packet; ++k) {
        if ((ends >> k & 1) == 0) continue;
        totals[slot] = rows.values[row][k];
        positions[slot++] = static_cast<ushort>(part.position(row * Rows::packet + k));
      }
      last_slot += warp::from_lane(through, warp::size - 1);
    }

    const Running<T> prefix = prefix_for(segment);
    const auto runs_before = prefix.started ? (prefix.total.marks + 1) / 2 : 0;
    for (int run = warp::lane(); run < last_slot - first_slot; run += warp::size) {
      T ended{totals[first_slot + run], 2 * (runs_before + run) + 1};
      if (run == 0 && run_goes_on(prefix)) ended.total = join.op(prefix.total.total, ended.total);
      out.store(part.first + positions[first_slot + run], ended);
    }
  }
};

}  // namespace bolt::kernels
