// The first k items of a stable sort. A sorted sample gives a pivot that almost surely comes after
// them, one pass selects the positions of the keys up to it, and only those keys are sorted. Ties
// with the pivot go by position, so equal keys make no more candidates.
#include "bolt/cl/detail/engines/least.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bolt/cl/detail/shared/least.h"
#include "bolt/cl/detail/shared/selection.h"
#include "execution/routes.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

/// Keys in order, in scratch, with the positions that they came from.
struct Candidates {
  Term keys;
  Term positions;
};

class LeastSearch {
 public:
  LeastSearch(Call& call, Index count, const Term& keys, const KeyOrder& order)
      : call_(call), count_(count), keys_(keys), order_(order) {}

  /// They start with the first `k` keys.
  Candidates find(Index k) const {
    constexpr Index sorted_sooner = Index{1} << 14;
    if (count_ > sorted_sooner && k < count_ / 2) {
      const Index stride = std::max<Index>(count_ >> 16, 16);
      const Index length = count_ / stride;
      const accessors::Stratified<Index, Index> picks{stride};
      const Candidates sample = sorted(length, copied(length, describe(picks)));
      // A pivot that proves too early gives way to a later one.
      for (Index pivot = with_margin(k / stride); pivot < length; pivot = 4 * pivot) {
        Index room = std::min(with_margin(pivot) * stride, count_);
        auto [positions, found] = select_up_to(sample, pivot, room);
        if (found > room) positions = select_up_to(sample, pivot, room = found).first;
        if (found >= k) return sorted(found, positions);
      }
    }
    return sorted(count_, copied(count_, all_positions()));
  }

 private:
  /// More than nearly any random count with this mean.
  static Index with_margin(Index mean) {
    return mean + static_cast<Index>(4 * std::sqrt(static_cast<double>(mean))) + 4;
  }

  Term all_positions() const {
    static constexpr accessors::Counting<Index, Index, Index> numbers{};
    return accessor_term<accessors::Converted>(&position_, describe(numbers));
  }

  Term copied(Index count, const Term& positions) const {
    Term array = scratch_term(call_, position_, count);
    enqueue_copy(call_, count, positions, array);
    return array;
  }

  /// The positions must rise.
  Candidates sorted(Index count, const Term& positions) const {
    const Term keys = scratch_term(call_, *keys_.type, count);
    enqueue_copy(call_, count, accessor_term<accessors::Permuted>(keys_.type, keys_, positions),
                 keys);
    enqueue_sort(call_, count, keys, positions, order_);
    return {keys, positions};
  }

  /// The first `room` positions of the keys up to one of the sample, and how many there are in all.
  std::pair<Term, Index> select_up_to(const Candidates& sample, Index pivot, Index room) const {
    const Term flags = accessor_term<accessors::UpToPivot>(&device_type<bool>(), keys_, order_.less,
                                                           from_position(sample.keys, pivot),
                                                           from_position(sample.positions, pivot));
    const Term positions = scratch_term(call_, position_, room);
    const Term counts = scratch_term(call_, device_type<Index>(), 2);
    enqueue_select(
        call_, count_, accessor_term<accessors::Stenciled>(counts.type, all_positions(), flags),
        accessor_term<accessors::Bounded>(&position_, positions, describe(room)), counts);
    return {positions, download_one<Index>(call_, counts.range.buffer)};
  }

  Call& call_;
  Index count_;
  const Term& keys_;
  const KeyOrder& order_;
  const DeviceType& position_ =
      std::in_range<cl_uint>(count_) ? device_type<cl_uint>() : device_type<Index>();
};

}  // namespace

Term enqueue_least(Call& call, Index count, const Term& keys, Index k, const KeyOrder& order) {
  return LeastSearch(call, count, keys, order).find(k).keys;
}

void on_device::copy_least(const Request& request, Index count, Term& keys, Term& values, Index k,
                           Term& keys_out, Term& values_out, const KeyOrder& order) {
  StagedCall staged =
      stage(request, {{keys, count}, {values, count}, {keys_out, k}, {values_out, k}});
  Call& call = staged.call();
  const Candidates least = LeastSearch(call, count, keys, order).find(k);
  enqueue_copy(call, k, least.keys, keys_out);
  enqueue_copy(call, k, accessor_term<accessors::Permuted>(values.type, values, least.positions),
               values_out);
  staged.finish();
}

}  // namespace bolt::cl::detail
