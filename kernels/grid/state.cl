// The memory through which the groups of a kernel meet. It needs no clearing between kernels: they
// leave its counters zero, and each marks the slots that it writes with an epoch of its own.

#include "kernels/arch/arch.cl"
#include "kernels/grid/plans.h"
#include "kernels/thread/optional.cl"

namespace bolt::kernels {

struct [[bolt::spread]] GridState {
  /// The kernel's own counters, then the two that count groups, and then the slots.
  global uint* words;
  Index first_slot;
  uint epoch;

  /// One work-item of each group calls these, or none of any group.
  int take_ticket() const { return count_group(words + first_slot - group_counter_words); }
  bool arrives_last() const {
    return count_group(words + first_slot - group_counter_words / 2) + 1 == group_count();
  }

  /// The last group's atomics then also come after those that the others made before.
  bool arrives_last_in_order() const {
    arch::fence();
    if (!arrives_last()) return false;
    arch::fence();
    return true;
  }

  /// Whether no work-item of this epoch has claimed the slot before.
  bool claims(Index slot) const {
    return atomic_xchg(words + first_slot + slot, epoch << 24) >> 24 != epoch;
  }

 private:
  static int count_group(global uint* counter) {
    const uint earlier = atomic_inc(counter);
    if (earlier + 1 == group_count()) atomic_xchg(counter, 0U);
    return static_cast<int>(earlier);
  }
};

/// A value for each group, written once or with the same bits again. Each word has three of its
/// bytes and the epoch, so that a value of any size needs no fence.
template <class T>
struct Slots {
  static constexpr int word_count = state_words(sizeof(T));

  /// Compilers for AMD and Intel would keep an array of bytes in memory.
  union Bytes {
    static constexpr int limb_count = (3 * word_count + 3) / 4;
    T value;
    uint limbs[limb_count];

    void clear() {
#pragma unroll
      for (int i = 0; i < limb_count; ++i) limbs[i] = 0;
    }
    uint at(int i) const { return limbs[i / 4] >> i % 4 * 8 & 0xFF; }
    void set(int i, uchar byte) { limbs[i / 4] |= uint{byte} << i % 4 * 8; }
  };

  /// A row for each word, so that neighbouring work-items poll neighbouring words.
  global uint* rows;
  uint mark;

  /// They lie after `skipped_rows` of other values.
  static Slots of(GridState state, int skipped_rows = 0) {
    return {state.words + state.first_slot + skipped_rows * group_count(), state.epoch << 24};
  }

  void publish(Index slot, T value) const {
    Bytes all;
    all.clear();
    all.value = value;
#pragma unroll
    for (int w = 0; w < word_count; ++w) {
      const uint own = all.at(3 * w) | all.at(3 * w + 1) << 8 | all.at(3 * w + 2) << 16;
      atomic_xchg(rows + w * group_count() + slot, mark | own);
    }
  }

  Optional<T> read(Index slot) const {
    uint words[word_count];
#pragma unroll
    for (int w = 0; w < word_count; ++w)
      words[w] = arch::load_relaxed(rows + w * group_count() + slot);
    Bytes all;
    all.clear();
    uint differences = 0;
#pragma unroll
    for (int w = 0; w < word_count; ++w) {
      differences |= words[w] ^ mark;
#pragma unroll
      for (int b = 0; b < 3; ++b) all.set(3 * w + b, static_cast<uchar>(words[w] >> 8 * b));
    }
    return {all.value, differences >> 24 == 0};
  }
};

}  // namespace bolt::kernels
