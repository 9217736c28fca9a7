// From iterators and functors to accessors.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/accessors/standard_views.h"
#include "bolt/cl/detail/call/concepts.h"
#include "bolt/cl/detail/call/plain_lambda.h"
#include "bolt/cl/detail/call/request.h"
#include "bolt/cl/detail/container/device_iterator.h"
#include "bolt/cl/detail/container/view_iterator.h"
#include "bolt/cl/detail/erasure/term.h"
#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail {

/// The leaf of an accessor: items in host or device memory.
template <class It>
struct Items {
  using item_type = ItemOf<It>;

  It first;
  Use use;

  auto* address(Index i) const
    requires std::is_lvalue_reference_v<std::iter_reference_t<It>>
  {
    return std::addressof(first[i]);
  }

  decltype(auto) load(Index i) const {
    if constexpr (std::is_copy_constructible_v<item_type> &&
                  std::is_rvalue_reference_v<std::iter_reference_t<It>>) {
      // An item may be loaded twice, so a move iterator must not empty it.
      const item_type& item = first[i];
      return item_type(item);
    } else if constexpr (std::is_copy_constructible_v<item_type>) {
      item_type copy = first[i];
      return copy;
    } else {
      return first[i];
    }
  }

  template <class U>
  void store(Index i, U item) const {
    if constexpr (std::is_arithmetic_v<item_type> && std::is_arithmetic_v<U>) {
      first[i] = static_cast<item_type>(item);
    } else if constexpr (Bytewise<U> && requires { first[i] = item; }) {
      first[i] = item;
    } else {
      first[i] = std::move(item);
    }
  }
};

/// Builds an accessor, deducing its members' types.
template <template <class...> class Form, class T, class... Parts>
// NOLINTNEXTLINE(modernize-use-transparent-functors): the functors are the caller's
Form<T, Frozen<Parts>...> make_accessor(Parts... parts) {
  return {detail::frozen(parts)...};
}

template <class It>
inline constexpr bool is_std_reverse_iterator = false;
template <class It>
inline constexpr bool is_std_reverse_iterator<std::reverse_iterator<It>> = true;

/// Whether `It` reaches no host memory.
template <class It>
inline constexpr bool is_resident =
    is_device_iterator<It> || is_view_iterator<It> || requires { requires It::is_resident; };
template <class It>
inline constexpr bool is_resident<std::reverse_iterator<It>> = is_resident<It>;
template <standard_views::Iota It>
inline constexpr bool is_resident<It> = true;
template <standard_views::InStep It>
inline constexpr bool is_resident<It> = is_resident<standard_views::BaseOf<It>>;

enum class Flow : std::uint8_t { input, output };

/// `items[start + step * i]`.
template <class Accessor>
auto strided(Accessor items, Index start, Index step) {
  return detail::make_accessor<accessors::Strided, typename Accessor::item_type>(items, start,
                                                                                 step);
}

template <class Accessor>
auto reversed(Accessor items, Index count) {
  return detail::strided(items, count - 1, -1);
}

template <Flow Way = Flow::input, Iterator It>
auto accessor_of(It it, Use use);

/// Defined in fused_views.h.
template <Flow Way, class It>
auto fused_view(const It& it, Use use);

/// The same from a resident iterator.
template <Flow Way, Iterator It>
auto strided_accessor(It it, Index start, Index step, Use use) {
  Index lowest = 0;
  if (use.count > 0) {
    const Index span = (use.count - 1) * step;
    lowest = start + std::min<Index>(span, 0);
    use.count = std::max(span, -span) + 1;
  }
  if (use.reach == Reach::own_position) use.reach = Reach::anywhere;
  if (use.access == Access::write) use.access = Access::write_some;
  return detail::strided(detail::accessor_of<Way>(it + lowest, use), start - lowest, step);
}

/// Adaptors that leave gaps in host memory, or run against it, count as any other host iterator.
/// Their items are packed one by one, so nothing between them is read or written.
template <Flow Way, Iterator It>
auto accessor_of(It it, Use use) {
  if constexpr (is_reversed_device_iterator<It> ||
                (is_std_reverse_iterator<It> && is_resident<It>)) {
    return detail::strided_accessor<Way>(it.base(), -1, -1, use);
  } else if constexpr (is_resident<It> &&
                       (standard_views::Iota<It> || standard_views::InStep<It>)) {
    return detail::fused_view<Way>(it, use);
  } else if constexpr (iterators::is_buffered<It>) {
    const auto first = it.buffer->room_for(use.count);
    return Items<std::remove_const_t<decltype(first)>>{first, use};
  } else if constexpr (iterators::is_stand_in<It>) {
    static_assert(
        !iterators::is_appending<It>,
        "bolt::cl: this algorithm reads or skips the items of its output, so that needs a "
        "forward iterator");
    it.reach(use.count);
    return Items<It>{it, use};
  } else if constexpr (FancyIterator<It> && Way == Flow::output) {
    return it.output_accessor(use);
  } else if constexpr (FancyIterator<It>) {
    return it.accessor(use);
  } else if constexpr (std::contiguous_iterator<It>) {
    return Items<decltype(std::to_address(it))>{std::to_address(it), use};
  } else {
    return Items<It>{it, use};
  }
}

template <Iterator It>
auto source(It first, Index count, Reach reach = Reach::own_position) {
  return detail::accessor_of(first, Use{count, Access::read, reach});
}

/// An output whose every item is assigned a `Stored`.
template <class Stored, OutputIterator It>
auto sink(It first, Index count, Reach reach = Reach::own_position) {
  // NOLINTNEXTLINE(readability-qualified-auto): not every iterator is a pointer
  const auto out = detail::taking<Stored>(first);
  using Item = ItemOf<decltype(out)>;
  // An operator= from another type may keep part of the old item.
  constexpr bool overwrites = std::is_same_v<Stored, Item> || !std::is_class_v<Item>;
  return detail::accessor_of<Flow::output>(
      out, Use{count, overwrites ? Access::write : Access::write_some, reach});
}

/// The host variable at `first`, of `count` items, in which the device leaves the call's `Result`,
/// `offset` bytes in.
template <class T>
Items<T*> result_sink(T* first, Index count = 1, std::size_t offset = 0,
                      Reach reach = Reach::own_position) {
  return {first,
          {.count = count, .access = Access::write, .reach = reach, .result_offset = offset}};
}

/// An output of which some items may stay as they are.
template <OutputIterator It>
auto partial_sink(It first, Index count) {
  return detail::accessor_of<Flow::output>(first, Use{count, Access::write_some});
}

/// A range that is rearranged in place.
template <OutputIterator It>
auto in_place(It first, Index count, Reach reach = Reach::own_position) {
  return detail::accessor_of<Flow::output>(first, Use{count, Access::read_write, reach});
}

template <class T, class Accessor>
auto converted(Accessor accessor) {
  if constexpr (std::is_same_v<T, typename Accessor::item_type>) {
    return accessor;
  } else {
    return detail::make_accessor<accessors::Converted, T>(accessor);
  }
}

template <class T>
auto constant(T value) {
  return detail::make_accessor<accessors::Constant, T>(value);
}

template <class F, class Accessor>
auto transformed(F f, Accessor accessor) {
  return detail::make_accessor<accessors::Transformed, ResultOf<F, typename Accessor::item_type>>(
      f, accessor);
}

template <class F, class Left, class Right>
auto combined(F f, Left left, Right right) {
  using Result = ResultOf<F, typename Left::item_type, typename Right::item_type>;
  return detail::make_accessor<accessors::Combined, Result>(f, left, right);
}

/// `pred(first[i])`, as bool.
template <class F, Iterator It>
auto tested(F pred, It first, Index count) {
  return detail::make_accessor<accessors::Transformed, bool>(pred, detail::source(first, count));
}

/// `items[indices[i]]`.
template <class Accessor, class Indices>
auto looked_up(Accessor items, Indices indices) {
  return detail::make_accessor<accessors::Permuted, typename Accessor::item_type>(items, indices);
}

/// The same in a range whose length is unknown.
template <Flow Way = Flow::input, Iterator It, class Indices>
auto permuted(It items, Indices indices, Access access = Access::read, Index lookups = 0) {
  static_assert(!iterators::is_stand_in<It>,
                "bolt::cl: a range that is reached through indices needs a random-access iterator");
  return detail::looked_up(
      detail::accessor_of<Way>(items, Use{0, access, Reach::indexed, nullptr, lookups}), indices);
}

/// Item i is i.
inline auto positions() { return accessors::Counting<Index, Index, Index>(); }

template <class T>
auto is_equal_to(T value) {
  return detail::make_accessor<accessors::EqualTo, bool>(value);
}

template <class Accessor, class Mask>
auto masked(Accessor accessor, Mask mask) {
  return detail::make_accessor<accessors::Masked, typename Accessor::item_type>(accessor, mask);
}

template <class T, class F>
auto operator_on(F f) {
  return detail::make_accessor<accessors::Operator, T>(f);
}

/// The length of `[first, last)`. Throws if that is no range.
template <Iterator It>
Index length(const Request& request, It first, It last) {
  if constexpr (is_device_iterator<It>) {
    if (first + (last - first) != last) refuse(request, "first and last are in different vectors");
  }
  const auto count = static_cast<Index>(last - first);
  if (count < 0) refuse(request, "last is before first");
  return count;
}

/// The position of `middle` in a range of `count` items. Throws if it lies outside.
template <Iterator It>
Index position_in(const Request& request, It first, It middle, Index count) {
  const auto position = static_cast<Index>(middle - first);
  if (position < 0 || position > count || (is_device_iterator<It> && first + position != middle)) {
    refuse(request, "the middle iterator is outside the range");
  }
  return position;
}

/// A count of the `_n` algorithms, for which less than zero means zero.
template <Count Size>
Index length(Size count) {
  return std::max<Index>(static_cast<Index>(count), 0);
}

/// How many of `wanted` items fit from `it` on, or before it, as far as can be known.
template <bool Before = false, Iterator It>
Index room_at(It it, Index wanted) {
  if constexpr (is_reversed_device_iterator<It> || is_std_reverse_iterator<It>) {
    return detail::room_at<!Before>(it.base(), wanted);
  } else if constexpr (standard_views::InStep<It>) {
    return detail::room_at<Before>(it.base(), wanted);
  } else if constexpr (is_device_iterator<It>) {
    const Index index = it.m_Index;
    return std::min(wanted, Before ? index : static_cast<Index>(it.storage().size()) - index);
  } else if constexpr (is_view_iterator<It>) {
    return std::min<Index>(wanted, Before ? it.index() : static_cast<Index>(it.rest().count));
  } else if constexpr (requires { it.template room_for<Before>(wanted); }) {
    return it.template room_for<Before>(wanted);
  } else {
    return wanted;
  }
}

}  // namespace bolt::cl::detail
