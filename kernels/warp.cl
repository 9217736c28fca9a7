// NVIDIA's warp operations and device-wide accesses, in PTX. They need compute capability 7.0.
// Every lane of a warp must make each call.

namespace bolt::kernels::warp {

constexpr int size = 32;

inline int lane() { return thread_id() & (size - 1); }
inline int id() { return thread_id() >> 5; }

/// A bit for each lane below this one, or above it.
inline uint lower_lanes() { return (1U << lane()) - 1; }
inline uint higher_lanes() { return ~1U << lane(); }

/// Orders the warp's accesses to local memory.
inline void sync() { asm volatile("bar.warp.sync 0xffffffff;" ::: "memory"); }

/// A bit for each lane whose `vote` is true.
inline uint ballot(bool vote) {
  uint lanes;
  asm volatile("{.reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff;}"
               : "=r"(lanes)
               : "r"(static_cast<uint>(vote)));
  return lanes;
}

/// `a & b & c` in one instruction, which the compiler does not find after a vote.
inline uint in_all(uint a, uint b, uint c) {
  uint all;
  asm("lop3.b32 %0, %1, %2, %3, 0x80;" : "=r"(all) : "r"(a), "r"(b), "r"(c));
  return all;
}

/// A bit for each lane that has the same `byte`. Eight votes are faster than `match.any`, whose
/// time grows with the number of different values.
inline uint lanes_with_same(uint byte) {
  uint agreeing[8];
#pragma unroll
  for (int bit = 0; bit < 8; ++bit) {
    asm volatile(
        "{.reg .pred set; .reg .b32 masked; and.b32 masked, %1, %2; setp.ne.u32 set, masked, 0;"
        " vote.sync.ballot.b32 %0, set, 0xffffffff; @!set not.b32 %0, %0;}"
        : "=r"(agreeing[bit])
        : "r"(byte), "r"(1U << bit));
  }
  return in_all(in_all(agreeing[0], agreeing[1], agreeing[2]),
                in_all(agreeing[3], agreeing[4], agreeing[5]), agreeing[6]) &
         agreeing[7];
}

/// Any item as 32-bit words.
template <class T>
union WordsOf {
  static constexpr int count = (sizeof(T) + 3) / 4;
  T item;
  uint words[count];
};

template <class T>
WordsOf<T> words_of(T item) {
  WordsOf<T> split;
  split.words[WordsOf<T>::count - 1] = 0;
  split.item = item;
  return split;
}

template <class T, class Move>
T move_words(T item, Move move) {
  WordsOf<T> split = words_of(item);
#pragma unroll
  for (int w = 0; w < WordsOf<T>::count; ++w) split.words[w] = move(split.words[w]);
  return split.item;
}

/// The item of lane `source`.
template <class T>
T from_lane(T item, int source) {
  return move_words(item, [=](uint word) {
    uint moved;
    asm volatile("shfl.sync.idx.b32 %0, %1, %2, 31, 0xffffffff;"
                 : "=r"(moved)
                 : "r"(word), "r"(source));
    return moved;
  });
}

/// The item of the lane `distance` below, or this lane's own if there is none.
template <class T>
T from_below(T item, int distance) {
  return move_words(item, [=](uint word) {
    uint moved;
    asm volatile("shfl.sync.up.b32 %0, %1, %2, 0, 0xffffffff;"
                 : "=r"(moved)
                 : "r"(word), "r"(distance));
    return moved;
  });
}

/// An inclusive scan in which a lane's total covers itself and the `reach` lanes below it.
template <class T, class Op>
T scan_within(T item, int reach, Op& op) {
#pragma unroll
  for (int step = 0; step < 5; ++step) {
    const T below = from_below(item, 1 << step);
    if (reach >= 1 << step) item = op(below, item);
  }
  return item;
}

/// An inclusive scan over the lanes that are `active`, which must be the first ones.
template <class T, class Op>
T scan(T item, bool active, Op& op) {
  return scan_within(item, active ? lane() : 0, op);
}

template <class T, class Op>
T total(T item, Op op) {
  return from_lane(scan(item, true, op), size - 1);
}

/// Loads this lane's item of each of the rows from `first` on.
template <class In, class T, int Rows>
void load_rows(In& in, Index first, T (&items)[Rows]) {
  const Index own = first + lane();
#pragma unroll
  for (int row = 0; row < Rows; ++row) items[row] = in.load(own + row * size);
}

}  // namespace bolt::kernels::warp

// Relaxed accesses at device scope: each word is read or written whole, and a write becomes visible
// to other work-groups. They order nothing else, so a flag always shares a word with its data.
namespace bolt::kernels::relaxed {

inline uint load(global const uint* from) {
  uint word;
  asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(word) : "l"(from) : "memory");
  return word;
}

inline ulong load(global const ulong* from) {
  ulong word;
  asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(word) : "l"(from) : "memory");
  return word;
}

/// Two neighbouring words in one request.
inline void load(global const ulong* from, ulong& first, ulong& second) {
  asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];"
               : "=l"(first), "=l"(second)
               : "l"(from)
               : "memory");
}

inline void store(global uint* to, uint word) {
  asm volatile("st.relaxed.gpu.global.u32 [%0], %1;" : : "l"(to), "r"(word) : "memory");
}

inline void store(global ulong* to, ulong word) {
  asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" : : "l"(to), "l"(word) : "memory");
}

inline void add(global ulong* to, ulong amount) {
  asm volatile("red.relaxed.gpu.global.add.u64 [%0], %1;" : : "l"(to), "l"(amount) : "memory");
}

}  // namespace bolt::kernels::relaxed
