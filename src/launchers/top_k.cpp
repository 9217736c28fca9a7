// Top-k by selection (after Floyd and Rivest). A sorted sample gives two pivots that
// almost surely enclose the wanted rank. Two partitions leave only the few keys between them to
// sort.
#include <algorithm>
#include <cmath>

#include "bolt/cl/detail/shared/shuffling.h"
#include "execution/routes.h"
#include "execution/shift.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

constexpr Index longest_sample = Index{1} << 16;
/// So few keys are sorted sooner than another round could end.
constexpr Index few_keys = Index{1} << 14;
/// Only a comparator that is no strict weak order needs more.
constexpr int most_rounds = 32;

class Narrowing {
 public:
  Narrowing(Call& call, Index count, const Term& keys, Index rank, const KeyOrder& order)
      : call_(call), keys_(keys), order_(order), rank_(rank), last_(count) {}

  void run() {
    const Index short_enough = std::max(few_keys, last_ / 32);
    // Pivots that enclose most keys are among many equal ones, which a single pivot sets apart.
    bool has_stalled = false;
    for (int round = 0; size() > short_enough && round < most_rounds; ++round) {
      const Index before = size();
      if (narrow(round, has_stalled)) return;
      has_stalled = size() > before / 2;
    }
    if (size() > 1) enqueue_sort(call_, size(), Shift(first_)(keys_), nothing_term(), order_);
  }

 private:
  Index size() const { return last_ - first_; }

  /// Returns true if the keys that are left are all equivalent.
  bool narrow(int round, bool single_pivot) {
    const Index length = std::min(longest_sample, size() / 16);
    const auto picks = views::shuffling(size(), static_cast<std::uint64_t>(round));
    const Shift shift(first_);
    enqueue_copy(call_, length,
                 view_term<views::Permuted>(keys_.type, shift(keys_), describe(picks)), sample_);
    enqueue_sort(call_, length, sample_, nothing_term(), order_);

    const double share = static_cast<double>(rank_ - first_) / static_cast<double>(size());
    const double expected = share * static_cast<double>(length);
    const double margin = single_pivot ? 0 : 3.5 * std::sqrt(expected * (1 - share)) + 4;
    const auto low = static_cast<Index>(std::floor(expected - margin));
    const auto high = static_cast<Index>(expected + margin);
    const auto cut_low = [&] { return low < 0 || !cut(low, false); };
    const auto cut_high = [&] { return high >= length || cut(high, true); };
    // The cut that sets more keys aside goes first.
    const bool is_enclosed = share < 0.5 ? cut_high() && cut_low() : cut_low() && cut_high();
    return is_enclosed && single_pivot;
  }

  /// Partitions around a key of the sample, and returns whether the rank is on the left.
  bool cut(Index pivot, bool or_ties) {
    const Term test = device_view_term(
        "Precedes", {order_.less, from_position(sample_, pivot), describe(or_ties)});
    const Shift shift(first_);
    enqueue_select_in_place(call_, size(), Rejects::follow,
                            view_term<views::Satisfying>(counts_.type, shift(keys_), test),
                            counts_);
    const auto left = download_one<Index>(call_, counts_.range.buffer);
    const bool is_left = rank_ < first_ + left;
    (is_left ? last_ : first_) = first_ + left;
    return is_left;
  }

  Call& call_;
  const Term& keys_;
  const KeyOrder& order_;
  Index rank_;
  Index first_ = 0;
  Index last_;
  Term sample_ = scratch_term(call_, *keys_.type, std::min(longest_sample, last_));
  Term counts_ = scratch_term(call_, device_type<Index>(), 2);
};

void enqueue_top_k(Call& call, Index count, const Term& keys, Index k, bool sorts,
                   const KeyOrder& order) {
  if (k < count) Narrowing(call, count, keys, k, order).run();
  if (sorts) enqueue_sort(call, k, keys, nothing_term(), order);
}

}  // namespace

void on_device::select_least(const Request& request, Index count, Term& keys, Index k, bool sorts,
                             const KeyOrder& order) {
  StagedCall staged = stage(request, {{keys, count}});
  enqueue_top_k(staged.call(), count, keys, k, sorts, order);
  staged.finish();
}

void on_device::copy_least(const Request& request, Index count, Term& keys, Index k, Term& out,
                           const KeyOrder& order) {
  StagedCall staged = stage(request, {{keys, count}, {out, k}});
  Call& call = staged.call();
  const Term own = scratch_term(call, *keys.type, count);
  enqueue_copy(call, count, keys, own);
  enqueue_top_k(call, count, own, k, true, order);
  enqueue_copy(call, k, own, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
