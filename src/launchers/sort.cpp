// Brings any keys and values into the form that the two sorts take.
#include "bolt/cl/detail/engines/sort.h"
#include "bolt/cl/detail/engines/segments.h"
#include "launchers/launchers.h"
#include "launchers/offsets.h"
#include "launchers/radix_guess.h"

namespace bolt::cl::detail {
namespace {

/// Larger items stay where they are while their positions are sorted, and then move once.
constexpr std::size_t largest_carried_value = 16;
constexpr std::size_t largest_carried_key = 128;

bool is_plain_words(const DeviceType& type) {
  using accessors::Words;
  return &type == &device_type<Words<cl_uint, 2>>() || &type == &device_type<Words<cl_uint, 4>>() ||
         &type == &device_type<Words<cl_ulong, 2>>();
}

struct Sort {
  Call& call;
  Index count;
  const KeyOrder& order;
  /// Null unless each segment is sorted by itself.
  const Segments* segments = nullptr;

  Term scratch_for(const Term& columns) const { return scratch_like(call, columns, count); }

  void arrays(const Term& items, const Term& spare, const KeyOrder& by) const {
    if (segments != nullptr)
      return enqueue_segmented_sort(call, count, *segments, by, items, spare);
    enqueue_array_sort(call, count, by, items, spare);
  }

  void pairs(const Term& keys, const Term& values) const {
    arrays(device_accessor_term("Keyed", {keys, values}),
           device_accessor_term("Keyed", {scratch_for(keys), scratch_for(values)}), order);
  }

  /// Runs `use` on the items of `accessor` as columns, and puts them back.
  template <class Use>
  void as_columns(const Term& accessor, const Use& use) const {
    // Long keys are compared where they lie.
    const bool is_usable = accessor.type->size > largest_carried_key
                               ? accessor.kind == Term::Kind::range
                               : is_few_columns(accessor);
    if (is_usable) return use(accessor);
    const Term array = scratch_term(call, *accessor.type, count);
    enqueue_copy(call, count, accessor, array);
    use(array);
    enqueue_copy(call, count, array, accessor);
  }

  void with_values(const Term& keys, const Term& values) const {
    if (keys.type->size > largest_carried_key) {
      const Term positions = enqueue_positions(call, count);
      arrays(positions, scratch_for(positions),
             {device_accessor_term("ByKeyAt", {keys, order.less}), std::nullopt, nullptr});
      enqueue_rearrange(call, count, keys, positions);
      if (!is_nothing(values)) enqueue_rearrange(call, count, values, positions);
    } else if (is_nothing(values)) {
      const bool are_numbers = order.radix && segments == nullptr;
      arrays(keys, are_numbers ? spare_for_numbers(call, count, *keys.type) : scratch_for(keys),
             order);
    } else if (values.type->size <= largest_carried_value) {
      as_columns(values, [&](const Term& columns) {
        pairs(keys, is_plain_words(*columns.type) ? in_whole_words(columns) : columns);
      });
    } else {
      const Term positions = enqueue_positions(call, count);
      pairs(keys, positions);
      enqueue_rearrange(call, count, values, positions);
    }
  }

  void any_views(const Term& keys, const Term& values) const {
    as_columns(keys, [&](const Term& array) { with_values(array, values); });
  }
};

}  // namespace

void enqueue_array_sort(Call& call, Index count, const KeyOrder& order, Term items, Term spare) {
  if (!order.radix) return enqueue_merge_sort(call, count, order.less, items, spare);
  const auto keys_in = [](Term& term) -> Term& {
    return term.parts.empty() ? term : term.parts[0];
  };
  move_items_as(*order.bits, keys_in(items), keys_in(spare));
  enqueue_radix_sort(call, count, *order.radix, items, spare);
}

void enqueue_sort(Call& call, Index count, const Term& keys, const Term& values,
                  const KeyOrder& order) {
  if (is_nothing(values) && enqueue_counting_sort(call, count, keys, order)) return;
  if (!order.radix && enqueue_key_sort(call, count, keys, values, order.less)) return;
  Sort{call, count, order}.any_views(keys, values);
}

void enqueue_sort_segments(Call& call, Index count, const Term& keys, const Term& values,
                           const Segments& segments, const KeyOrder& order) {
  Sort{call, count, order, &segments}.any_views(keys, values);
}

void on_device::sort(const Request& request, Index count, Term& keys, Term& values,
                     const KeyOrder& order) {
  StagedCall staged = stage(request, {{keys, count}, {values, count}});
  enqueue_sort(staged.call(), count, keys, values, order);
  staged.finish();
}

void on_device::sort_segments(const Request& request, Index count, Term& keys, Term& values,
                              Index segments, Term& offsets, const KeyOrder& order) {
  StagedCall staged = stage(request, {{keys, count}, {values, count}, {offsets, segments + 1}});
  enqueue_sort_segments(staged.call(), count, keys, values, {segments, offsets}, order);
  staged.finish();
}

}  // namespace bolt::cl::detail
