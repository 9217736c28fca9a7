// Top-k by selection (after Floyd and Rivest). A sorted sample gives two pivots that
// almost surely enclose the wanted rank. Two partitions leave only the few keys between them to
// sort. A range that suits the sample sort takes that instead, which then sorts only the buckets
// that matter.
#include <algorithm>
#include <cmath>
#include <concepts>
#include <optional>

#include "bolt/cl/detail/engines/top_k.h"
#include "bolt/cl/detail/shared/least.h"
#include "execution/routes.h"
#include "execution/shift.h"
#include "host/radix_orders.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

constexpr Index longest_sample = Index{1} << 16;
/// So few keys are sorted sooner than another round could end.
constexpr Index few_keys = Index{1} << 14;
/// Only a comparator that is no strict weak order needs more.
constexpr int most_rounds = 32;

/// Returns `sort(order, has_ranks, arrays)` of one of the short sorts, or false if `keys` is no
/// array.
bool sort_short_array(Call& call, Index count, Term keys, Term out, const KeyOrder& order,
                      const std::predicate<const Term&, bool, const SortArrays&> auto& sort) {
  if (keys.kind != Term::Kind::range || count > longest_sample_sort) return false;
  if (order.radix) move_items_as(*order.bits, keys, out);
  const Term spare = scratch_term(call, *keys.type, count);
  if (!order.radix) return sort(order.less, false, {keys, spare, out});
  bool has_sorted = false;
  with_radix_order(*order.radix, [&](const auto& by_bits) {
    has_sorted = sort(describe(by_bits), true, {keys, spare, out});
  });
  return has_sorted;
}

/// Returns false, with nothing done, unless a short sort suits the keys. It then sorts the `sorted`
/// positions, and stores at least those before `stored`.
bool select_by_buckets(Call& call, Index count, const Term& keys, const Term& out,
                       const KeyOrder& order, Window sorted, Index stored) {
  const accessors::Wanted wanted{static_cast<cl_int>(sorted.first),
                                 static_cast<cl_int>(sorted.last), static_cast<cl_int>(stored)};
  return sort_short_array(call, count, keys, out, order,
                          [&](const Term& by, bool has_ranks, const SortArrays& arrays) {
                            return enqueue_short_sort(call, count, by, has_ranks, arrays, wanted);
                          });
}

/// The same for the enumeration sort, which needs no room in `out` past the least `k` keys.
bool copy_by_enumeration(Call& call, Index count, const Term& keys, Index k, const Term& out,
                         const KeyOrder& order) {
  return out.kind == Term::Kind::range && out.type == keys.type &&
         suits_enumeration_sort(call.target(), count) &&
         sort_short_array(call, count, keys, out, order,
                          [&](const Term& by, bool has_ranks, const SortArrays& arrays) {
                            return enqueue_enumeration_sort(call, count, by, has_ranks, arrays, k);
                          });
}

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
      if (narrow(has_stalled)) return;
      has_stalled = size() > before / 2;
    }
    if (size() > 1) enqueue_sort(call_, size(), Shift(first_)(keys_), nothing_term(), order_);
  }

  /// Copies some keys, among which are all that come before the rank, and returns how many.
  Index copy_candidates(const Term& to) {
    if (size() > few_keys && rank_ < size() / 2) {
      // The candidates are sorted next, so a longer sample would cost more than it saves.
      const Index length = std::clamp(size() / 4096, few_keys / 4, longest_sample);
      if (const auto high = draw_pivots(length, false).high) {
        cl_mem seen_by_host = call_.result_buffer(2 * sizeof(Index));
        if (seen_by_host != nullptr) counts_.range.buffer = seen_by_host;
        const Index copied = select_preceding(*high, true, [&](const Term& selection) {
          enqueue_select(call_, size(), selection, to, counts_);
        });
        if (copied >= rank_) return copied;
      }
    }
    enqueue_copy(call_, size(), keys_, to);
    return size();
  }

 private:
  /// Positions in the sample. Near its ends one may be missing.
  struct Pivots {
    std::optional<Index> low;
    std::optional<Index> high;
  };

  Index size() const { return last_ - first_; }
  double share() const { return static_cast<double>(rank_ - first_) / static_cast<double>(size()); }

  Pivots draw_pivots(Index longest, bool single_pivot) {
    const accessors::Stratified<Index, Index> picks{
        std::max<Index>(Spans{size(), longest}.size(), 16)};
    const Index length = size() / picks.length;
    const Shift shift(first_);
    enqueue_copy(call_, length,
                 accessor_term<accessors::Permuted>(keys_.type, shift(keys_), describe(picks)),
                 sample_);
    enqueue_sort(call_, length, sample_, nothing_term(), order_);

    const double expected = share() * static_cast<double>(length);
    const double margin = single_pivot ? 0 : 3.5 * std::sqrt(expected * (1 - share())) + 4;
    const auto low = static_cast<Index>(std::floor(expected - margin));
    const auto high = static_cast<Index>(expected + margin);
    return {low >= 0 ? std::optional(low) : std::nullopt,
            high < length ? std::optional(high) : std::nullopt};
  }

  /// Returns true if the keys that are left are all equivalent.
  bool narrow(bool single_pivot) {
    const Pivots pivots = draw_pivots(longest_sample, single_pivot);
    const auto cut_low = [&] { return !pivots.low || !cut(*pivots.low, false); };
    const auto cut_high = [&] { return !pivots.high || cut(*pivots.high, true); };
    // The cut that sets more keys aside goes first.
    const bool is_enclosed = share() < 0.5 ? cut_high() && cut_low() : cut_low() && cut_high();
    return is_enclosed && single_pivot;
  }

  /// Partitions around a key of the sample, and returns whether the rank is on the left.
  bool cut(Index pivot, bool or_ties) {
    const Index left = select_preceding(pivot, or_ties, [&](const Term& selection) {
      enqueue_select_in_place(call_, size(), Rejects::follow, selection, counts_);
    });
    const bool is_left = rank_ < first_ + left;
    (is_left ? last_ : first_) = first_ + left;
    return is_left;
  }

  /// Has `select` pick the keys that precede one of the sample, and returns how many there are.
  Index select_preceding(Index pivot, bool or_ties,
                         const std::invocable<const Term&> auto& select) {
    const Term test = device_accessor_term(
        "Precedes", {order_.less, from_position(sample_, pivot), describe(or_ties)});
    select(accessor_term<accessors::Satisfying>(counts_.type, Shift(first_)(keys_), test));
    return download_one<Index>(call_, counts_.range.buffer);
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
  if (select_by_buckets(call, count, keys, keys, order, {sorts ? 0 : k, k + 1}, count)) return;
  if (count <= few_keys) return enqueue_sort(call, count, keys, nothing_term(), order);
  if (k < count) Narrowing(call, count, keys, k, order).run();
  if (sorts) enqueue_sort(call, k, keys, nothing_term(), order);
}

void enqueue_copy_top_k(Call& call, Index count, const Term& keys, Index k, const Term& out,
                        const KeyOrder& order) {
  if (copy_by_enumeration(call, count, keys, k, out, order)) return;
  const Term own = scratch_term(call, *keys.type, count);
  if (!select_by_buckets(call, count, keys, own, order, {0, k}, k)) {
    const Index candidates = Narrowing(call, count, keys, k, order).copy_candidates(own);
    if (copy_by_enumeration(call, candidates, own, k, out, order)) return;
    enqueue_top_k(call, candidates, own, k, true, order);
  }
  enqueue_copy(call, k, own, out);
}

}  // namespace

void on_device::top_k(const Request& request, Index count, Term& keys, Index k, bool sorts,
                      const KeyOrder& order) {
  StagedCall staged = stage(request, {{keys, count}});
  enqueue_top_k(staged.call(), count, keys, k, sorts, order);
  staged.finish();
}

void on_device::copy_top_k(const Request& request, Index count, Term& keys, Index k, Term& out,
                           const KeyOrder& order) {
  StagedCall staged = stage(request, {{keys, count}, {out, k}});
  enqueue_copy_top_k(staged.call(), count, keys, k, out, order);
  staged.finish();
}

}  // namespace bolt::cl::detail
