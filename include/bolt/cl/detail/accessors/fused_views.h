// From the iterators of `std::views` to accessors, which makes the views part of the kernel.
#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/accessors/projections.h"
#include "bolt/cl/view.h"

namespace bolt::cl {
namespace detail {

/// One member of each of a view's items, as a strided range of such members.
template <Flow Way, class T, class Item>
auto column(iterators::ViewIterator<Item> it, std::size_t offset, Use use) {
  constexpr std::size_t step = sizeof(Item) / sizeof(T);
  const ViewedItems rows = (it - it.index()).rest();
  const iterators::ViewIterator<std::conditional_t<std::is_const_v<Item>, const T, T>> first(
      {rows.memory, rows.byte_offset + offset, rows.count == 0 ? 0 : (rows.count - 1) * step + 1},
      0);
  return detail::strided_accessor<Way>(first, it.index() * Index{step}, step, use);
}

/// The function's results are copies, so the device can only read them.
template <Flow Way, class It, class F>
auto fused_function(const It& it, const F& f, Use use) {
  using Base = standard_views::BaseOf<It>;
  using T = ItemOf<It>;
  constexpr bool may_point_at_item =
      std::is_pointer_v<T> && std::is_lvalue_reference_v<std::iter_reference_t<Base>>;
  if constexpr (requires {
                  requires Way == Flow::input && !may_point_at_item;
                  requires std::is_same_v<ResultOf<F, ItemOf<Base>>, T>;
                }) {
    return detail::transformed(f, detail::accessor_of(it.base(), use));
  } else {
    return Items<It>{it, use};
  }
}

template <Flow Way, class It, class T>
auto fused_function(const It& it, const accessors::MemberAt<T, int>& member, Use use) {
  using Base = standard_views::BaseOf<It>;
  if constexpr (is_view_iterator<Base> && alignof(ItemOf<Base>) % sizeof(T) == 0) {
    return detail::column<Way, T>(it.base(), static_cast<std::size_t>(member.offset), use);
  } else {
    return detail::fused_function<Way>(it, detail::make_accessor<accessors::Projected, T>(member),
                                       use);
  }
}

template <Flow Way, class It, std::size_t N = standard_views::element_number<It>()>
auto fused_element(const It& it, Use use) {
  using Base = standard_views::BaseOf<It>;
  using Row = ItemOf<Base>;
  if constexpr (iterators::HasCategory<Base, zip_iterator_tag>) {
    return detail::accessor_of<Way>(std::get<N>(it.base().base()), use);
  } else if constexpr (std::is_object_v<std::tuple_element_t<N, Row>> &&
                       std::is_lvalue_reference_v<decltype(std::get<N>(std::declval<Row&>()))>) {
    return detail::fused_function<Way>(
        it, detail::member_at<Row>([](Row& row) -> auto& { return std::get<N>(row); }), use);
  } else {
    return Items<It>{it, use};
  }
}

template <Flow Way, class It>
auto fused_view(const It& it, Use use) {
  if constexpr (standard_views::Iota<It>) {
    return accessors::Counting<ItemOf<It>, ItemOf<It>, Index>{*it, 0};
  } else if constexpr (standard_views::Passing<It>) {
    return detail::accessor_of<Way>(it.base(), use);
  } else if constexpr (standard_views::Elements<It>) {
    return detail::fused_element<Way>(it, use);
  } else if constexpr (requires {
                         requires std::copy_constructible<
                             std::remove_cvref_t<decltype(standard_views::function_of(it))>>;
                       }) {
    using Item = ItemOf<standard_views::BaseOf<It>>;
    return detail::fused_function<Way>(
        it, detail::as_functor<Item>(standard_views::function_of(it)), use);
  } else {
    return Items<It>{it, use};
  }
}

}  // namespace detail

/// Lets `v | std::views::keys` compile, and any other adaptor that needs true references. It gets a
/// view in the place of the vector's proxies.
template <class Range, class Adaptor, class It = decltype(std::declval<Range&>().begin()),
          class T = typename It::value_type>
  requires std::same_as<It, detail::iterators::DeviceIterator<T, false, false>> &&
           (std::is_lvalue_reference_v<Range> || std::copyable<Range>) &&
           (!std::same_as<Range, device_vector<T>>) &&
           (detail::type_spelling<Adaptor>.starts_with("std::ranges::")) &&
           (!std::invocable<const Adaptor&, Range>) && std::invocable<const Adaptor&, view<T>>
auto operator|(Range&& range, const Adaptor& adaptor) {
  const It first = range.begin();
  return adaptor(
      view<T>(first.getContainer()).subview(static_cast<std::size_t>(first.m_Index), range.size()));
}

}  // namespace bolt::cl
