// The engines' device paths. Each stages its host ranges, runs, and waits. `count` is above zero.
#pragma once

#include <cstdint>
#include <optional>

#include "bolt/cl/detail/accessors/radix_key.h"
#include "bolt/cl/detail/call/request.h"
#include "bolt/cl/detail/erasure/term.h"
#include "bolt/cl/detail/shared/selection.h"
#include "bolt/cl/detail/shared/set_path.h"

namespace bolt::cl::detail {

enum class ScanKind : std::uint8_t { inclusive, exclusive };

struct KeyOrder {
  Term less;
  /// Set if the keys can be sorted by their bits.
  std::optional<RadixKey> radix;
  /// The type that they are then moved as.
  const DeviceType* bits;
};

/// What a selection in place does with the rejected items.
enum class Rejects : std::uint8_t { dropped, follow_in_order, follow };

namespace on_device {

void copy(const Request& request, Index count, Term& in, Term& out);

void exchange(const Request& request, Index count, Term& a, Term& b);

/// Sets `items[i]` to what `items[positions[i]]` was.
void rearrange(const Request& request, Index count, Term& items, const Term& positions);

/// `seed` is `Nothing`, or a view whose item 0 is folded in first. The total goes to `out[0]`.
void reduce(const Request& request, Index count, Term& in, Term& op, Term& seed, Term& out);

void scan(const Request& request, ScanKind kind, Index count, Term& in, Term& op, Term& seed,
          Term& out);

/// Stable. `values` may be `Nothing`.
void sort(const Request& request, Index count, Term& keys, Term& values, const KeyOrder& order);

/// The same within each of `segments`, which `offsets` bound. Those have been checked.
void sort_segments(const Request& request, Index count, Term& keys, Term& values, Index segments,
                   Term& offsets, const KeyOrder& order);

/// `out[s]` is the total of the seed and of segment s, likewise. `count` may be zero.
void reduce_segments(const Request& request, Index count, Term& in, Index segments, Term& offsets,
                     const Term& op, const Term& seed, Term& out);

/// Brings the least `least` keys to the front, in order if `sorts`, and the next one after them.
void select_least(const Request& request, Index count, Term& keys, Index least, bool sorts,
                  const KeyOrder& order);

/// Copies them, in order, instead.
void copy_least(const Request& request, Index count, Term& keys, Index least, Term& out,
                const KeyOrder& order);

/// `out[b]` is how many items of `bin_numbers` are b. `count` may be zero.
void count_bins(const Request& request, Index count, Term& bin_numbers, Index bins, Term& out);

void merge(const Request& request, Index a_count, Term& a, Index b_count, Term& b, Term& less,
           Term& out);

void merge_in_place(const Request& request, Index count, Index middle, Term& items, Term& less);

/// A set operation. `found[0]` is how many items it gives; `out`, which may be `Nothing`, gets
/// those that it has room for.
void combine_sets(const Request& request, const views::SetPlan& plan, Term& a, Term& b, Term& less,
                  Term& out, Term& found);

/// Copies a selection's kept items, and the others unless `rejected` is `Nothing`. `counts` gets
/// how many there are of each.
void select(const Request& request, const views::SelectionLimits& limits, Term& selection,
            Term& kept, Term& rejected, Term& counts);

void select_in_place(const Request& request, Index count, Rejects rejects, Term& selection,
                     Term& counts);

/// `out[0]` is what `answer` makes of the first test that is true.
void find(const Request& request, Index count, Term& tests, const Term& answer, Term& out);

/// `out[0]` answers the `question` about `value` in the sorted `in`.
void search(const Request& request, Index count, Term& in, Term& value, Term& question, Term& out);

/// `out[i]` answers it about `values[i]`. `count` may be zero.
void search_each(const Request& request, Index count, Term& in, Index value_count, Term& values,
                 Term& question, Term& out);

}  // namespace on_device
}  // namespace bolt::cl::detail
