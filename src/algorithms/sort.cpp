// Brings any keys and values into the form that the two sorts take.
#include <utility>

#include "algorithms/drivers.h"
#include "algorithms/staging.h"
#include "algorithms/terms.h"

namespace bolt::cl::detail {
namespace {

/// Larger items stay where they are while their positions are sorted, and then move once.
constexpr std::size_t largest_carried_value = 16;
constexpr std::size_t largest_carried_key = 128;

struct Sort {
  Call& call;
  Index count;
  const Term& less;
  std::optional<RadixKey> radix;

  Term scratch_for(const DeviceType& type) const {
    return array_term(type, call.scratch(count, type.size));
  }

  void arrays(const Term& items, const Term& spare) const {
    if (radix) return enqueue_radix_sort(call, count, *radix, items, spare);
    enqueue_merge_sort(call, count, less, items, spare);
  }

  void pairs(const Term& keys, const Term& values) const {
    arrays(device_view_term("Keyed", {keys, values}),
           device_view_term("Keyed", {scratch_for(*keys.type), scratch_for(*values.type)}));
  }

  template <class Position>
  Term counting_array() const {
    static constexpr auto iota = views::Counting<Position, Position, Index>();
    Term positions = scratch_for(device_type<Position>());
    enqueue_copy(call, count, describe(iota), positions);
    return positions;
  }

  Term all_positions() const {
    return std::in_range<cl_uint>(count) ? counting_array<cl_uint>() : counting_array<cl_ulong>();
  }

  /// Sets `items[i]` to what `items[positions[i]]` was.
  void rearrange(const Term& items, const Term& positions) const {
    const Term moved = scratch_for(*items.type);
    enqueue_copy(call, count, view_term<views::Permuted>(items.type, items, positions), moved);
    enqueue_copy(call, count, moved, items);
  }

  /// Runs `use` on the items of `view` as a plain array, and puts them back.
  template <class Use>
  void as_array(const Term& view, const Use& use) const {
    if (view.kind == Term::Kind::range) return use(view);
    const Term array = scratch_for(*view.type);
    enqueue_copy(call, count, view, array);
    use(array);
    enqueue_copy(call, count, array, view);
  }

  void with_values(const Term& keys, const Term& values) const {
    if (keys.type->size > largest_carried_key) {
      const Term positions = all_positions();
      enqueue_merge_sort(call, count, device_view_term("ByKeyAt", {keys, less}), positions,
                         scratch_for(*positions.type));
      rearrange(keys, positions);
      if (!is_nothing(values)) rearrange(values, positions);
    } else if (is_nothing(values)) {
      arrays(keys, scratch_for(*keys.type));
    } else if (values.type->size <= largest_carried_value) {
      as_array(values, [&](const Term& array) { pairs(keys, array); });
    } else {
      const Term positions = all_positions();
      pairs(keys, positions);
      rearrange(values, positions);
    }
  }
};

}  // namespace

void on_device::sort(const Request& request, Index count, Term& keys, Term& values, Term& less,
                     std::optional<RadixKey> radix) {
  StagedCall staged(request, {{keys, count}, {values, count}});
  const Sort sort{staged.call(), count, less, radix};
  sort.as_array(keys, [&](const Term& array) { sort.with_values(array, values); });
  staged.finish();
}

}  // namespace bolt::cl::detail
