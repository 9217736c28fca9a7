// The sort engine: radix sort for `<` and `>` on built-in keys, else merge sort. Both are stable.
#pragma once

#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/sort.h"
#include "bolt/cl/detail/order.h"

namespace bolt::cl::detail::engines {

/// `values` is a view to permute along with the keys, or `Nothing`.
template <OutputIterator It, class Values, class Less>
void sort(const Request& request, Index count, It first, const Values& values, const Less& less) {
  if (count == 0) return;
  using Key = ItemOf<It>;
  constexpr bool has_values = !std::is_same_v<Values, views::Nothing>;
  constexpr std::optional<RadixKey> radix = radix_key<Key, Less>();
  const auto keys = detail::in_place(first, count);
  const auto order = detail::order_of<Key>(less);

  Term key_term = detail::describe(keys);
  Term value_term = detail::describe(values);
  Term order_term = detail::describe(order);
  if constexpr (radix.has_value()) move_items_as(moved_type<Key>(), key_term, key_term);
  if constexpr (has_values) {
    move_items_as(moved_type<typename Values::item_type>(), value_term, value_term);
  }
  on_host::Mappings mapped;
  constexpr bool by_bits =
      radix.has_value() && !has_values && std::is_same_v<decltype(mapped(keys)), Items<Key*>>;
  const Path path = choose_path(request, by_bits ? Work::radix_sorting : Work::sorting, count,
                                {&key_term, &value_term, &order_term});
  if (path == Path::device) {
    return on_device::sort(request, count, key_term, value_term, order_term, radix);
  }

  const auto host_keys = mapped(keys);
  if constexpr (by_bits) {
    on_host::radix_sort(path, *radix, host_keys.first, count);
  } else {
    on_host::sort(path, count, host_keys, mapped(values), order);
  }
}

}  // namespace bolt::cl::detail::engines
