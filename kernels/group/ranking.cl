// Ranking a few keys by comparing each with many. Several work-items share the work for each key.

#include "kernels/group/exchange.cl"
#include "kernels/group/ranked_together.h"
#include "kernels/thread/labels.cl"

namespace bolt::kernels {

/// Lives in local memory. A group has `ranked_together` keys, and each slice of it a work-item for
/// each. Every work-item makes each call, and slice 0 gets the answers.
template <class P>
struct RankShares {
  static constexpr int slices = P::threads / ranked_together;

  int shares[P::threads];

  static int key() { return thread_id() % ranked_together; }
  static int slice() { return thread_id() / ranked_together; }

  int add_up(int share) {
    shares[thread_id()] = share;
    sync_group();
    if (slice() > 0) return 0;
#pragma unroll
    for (int other = 1; other < slices; ++other) share += shares[other * ranked_together + key()];
    return share;
  }
};

template <class P, class Label>
struct Ranking : RankShares<P> {
  alignas(16) alignas(Label) Label labels[P::tile];

  /// Where a stable sort of `count` labels puts the group's keys, which are those from `first_key`
  /// on.
  template <class Order, class LabelAt>
  int among(int count, int first_key, Order& order, LabelAt label_at) {
    const Label label = label_at(min(first_key + this->key(), count - 1));
    int rank = 0;
    for (int first = 0; first < count; first += P::tile) {
      const int length = min(count - first, P::tile);
      Label loaded[P::items];
#pragma unroll
      for (int k = 0; k < P::items; ++k)
        loaded[k] = label_at(first + min(k * P::threads + thread_id(), length - 1));
      stage(labels, loaded, Places{thread_id(), P::threads});
      rank += count_preceding(length, first_key - first, order, label);
    }
    return this->add_up(rank);
  }

 private:
  /// Only the few labels beside the group's own keys need a look at who wins a tie.
  template <class Order>
  int count_preceding(int length, int first_key, Order& order, const Label& label) const {
    constexpr int batch = std::clamp<int>(64 / sizeof(Label), 2, 8);
    const int own = first_key + this->key();
    int preceding = 0;
    for (int i = this->slice() * batch; i < length; i += this->slices * batch) {
      if (i + batch <= min(first_key, length)) {
#pragma unroll
        for (int k = 0; k < batch; ++k)
          preceding += !comes_before(order, label, Label(labels[i + k]));
      } else if (i >= first_key + ranked_together && i + batch <= length) {
#pragma unroll
        for (int k = 0; k < batch; ++k)
          preceding += comes_before(order, Label(labels[i + k]), label);
      } else {
        for (int j = i; j < min(i + batch, length); ++j)
          preceding += j != own && comes_before(order, Label(labels[j]), label, j < own);
      }
    }
    return preceding;
  }
};

}  // namespace bolt::kernels
