// A warp's contiguous part of a tile, held in registers as rows of 32 packets.

namespace bolt::kernels {

/// In a part that is not `Whole`, positions past the end repeat the last item and take part in no
/// operation.
template <class S, bool Whole>
struct WarpPart {
  static constexpr int row_length = warp::size * S::packet;
  static constexpr int length = row_length * S::rows;

  Index first;
  Index last;
  bool aligned;

  /// Of this lane's item k.
  static int position(int k) {
    return k / S::packet * row_length + warp::lane() * S::packet + k % S::packet;
  }

  /// How many items of this lane's packet are real.
  int held(int row) const {
    return Whole ? S::packet : available(first + position(row * S::packet), last, S::packet);
  }

  template <class In, class T>
  void load(In& in, T (&items)[S::rows][S::packet]) const {
    const Index own = first + position(0);
    if (Whole && aligned) {
#pragma unroll
      for (int row = 0; row < S::rows; ++row) load_packet(in, own + row * row_length, items[row]);
    } else {
#pragma unroll
      for (int k = 0; k < S::items; ++k) {
        const Index i = own + (k / S::packet * row_length + k % S::packet);
        items[k / S::packet][k % S::packet] = in.load(Whole ? i : min(i, last - 1));
      }
    }
  }

  /// Scans the rows as if nothing came before them, and returns their total. The scan starts afresh
  /// at the `heads`. The first item of an exclusive scan is left without a meaning.
  template <bool Exclusive, class T, class Heads, class Op>
  T scan(T (&items)[S::rows][S::packet], Heads heads, Op& op) const {
    constexpr int N = S::packet;
    const int lane = warp::lane();
    T carry = items[0][0];
#pragma unroll
    for (int row = 0; row < S::rows; ++row) {
      T(&packet)[N] = items[row];
      const int count = held(row);
      const uint own_heads = heads.in_packet(row);
#pragma unroll
      for (int k = 1; k < N; ++k) {
        if (k < count && (own_heads >> k & 1) == 0) packet[k] = op(packet[k - 1], packet[k]);
      }
      const uint heads_so_far = heads.lanes_with_one(row) & ~warp::higher_lanes();
      const int reach = lane - (31 - clz(heads_so_far | 1));
      T through = warp::scan_within(packet[N - 1], count == N ? reach : 0, op);
      if (row > 0 && count == N && heads_so_far == 0) through = op(carry, through);
      T before = warp::from_below(through, 1);
      if (lane == 0) before = carry;
      carry = warp::from_lane(through, warp::size - 1);

      const bool has_before = row > 0 || lane > 0;
#pragma unroll
      for (int k = 0; k + 1 < N; ++k) {
        if (has_before && k < count && (own_heads & ((2U << k) - 1)) == 0)
          packet[k] = op(before, packet[k]);
      }
      packet[N - 1] = through;
      if constexpr (Exclusive) {
#pragma unroll
        for (int k = N - 1; k > 0; --k) packet[k] = packet[k - 1];
        packet[0] = before;
      }
    }
    return carry;
  }

  /// Stores scanned rows, with `prefix` folded into those positions that `take_prefix` accepts.
  template <bool Exclusive, class Out, class T, class Op, class Test>
  void store(Out& out, T (&items)[S::rows][S::packet], T prefix, Op& op, Test takes_prefix) const {
    const Index own = first + position(0);
#pragma unroll
    for (int row = 0; row < S::rows; ++row) {
#pragma unroll
      for (int k = 0; k < S::packet; ++k) {
        const int at = position(row * S::packet + k);
        if (Exclusive && at == 0) {
          items[row][k] = prefix;
        } else if (k < held(row) && takes_prefix(at)) {
          items[row][k] = op(prefix, items[row][k]);
        }
      }
      store_some(out, own + row * row_length, held(row), Whole && aligned, items[row]);
    }
  }
};

struct NoHeads {
  uint in_packet(int /*row*/) const { return 0; }
  uint lanes_with_one(int /*row*/) const { return 0; }
};

}  // namespace bolt::kernels
