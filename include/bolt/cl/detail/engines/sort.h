// The sort engine: radix sort for `<` and `>` on built-in keys, else merge sort. Both are stable.
#pragma once

#include "bolt/cl/detail/accessors/order.h"
#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/sort.h"

namespace bolt::cl::detail::on_device {
void sort(const Request& request, Index count, Term& keys, Term& values, const KeyOrder& order);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// It points into `order`, which is `order_of<Key>` of a `Less`.
template <class Key, class Less, class Order>
KeyOrder describe_order(const Order& order) {
  return {detail::describe(order), radix_key<Key, Less>(), &moved_type<Key>()};
}

template <class Values>
Term describe_values(const Values& values) {
  Term term = detail::describe(values);
  detail::move_as_bytes<Values>(term);
  return term;
}

template <class Key, class Less, class Keys, class Values>
inline constexpr bool host_sorts_by_bits =
    radix_key<Key, Less>().has_value() && std::is_same_v<Values, accessors::Nothing> &&
    std::is_same_v<Keys, Items<Key*>>;

/// Sorts mapped accessors.
template <class Less, class Keys, class Values, class Order>
void sort_on_host(Path path, Index count, const Keys& keys, const Values& values,
                  const Order& order) {
  using Key = typename Keys::item_type;
  if constexpr (host_sorts_by_bits<Key, Less, Keys, Values>) {
    constexpr RadixKey key = radix_key<Key, Less>().value_or(RadixKey());
    on_host::sort_numbers(path, key, keys.first, count);
  } else {
    on_host::sort(path, count, keys, values, order);
  }
}

/// `values` is an accessor to permute along with the keys, or `Nothing`.
template <OutputIterator It, class Values, class Less>
void sort(const Request& request, Index count, It first, const Values& values, const Less& less) {
  if (count == 0) return;
  using Key = ItemOf<It>;
  const auto keys = detail::in_place(first, count);
  const auto order = detail::order_of<Key>(less);
  Term key_term = detail::describe(keys);
  Term value_term = engines::describe_values(values);
  const KeyOrder key_order = engines::describe_order<Key, Less>(order);
  on_host::Mappings mapped;
  constexpr bool by_bits = host_sorts_by_bits<Key, Less, decltype(mapped(keys)), Values>;
  const Path path =
      dispatch(request, by_bits ? Work::radix_sorting : Work::sorting, count,
               {&key_term, &value_term, &key_order.less}, [&](Sizes sized) {
                 on_device::sort(request, sized(count), key_term, value_term, key_order);
               });
  if (path == Path::device) return;
  engines::sort_on_host<Less>(path, count, mapped(keys), mapped(values), order);
}

}  // namespace bolt::cl::detail::engines
