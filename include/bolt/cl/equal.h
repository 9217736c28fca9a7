// equal, mismatch and lexicographical_compare. Each stops at the first difference.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "bolt/cl/detail/engines/find.h"
#include "bolt/cl/detail/shared/orders.h"

namespace bolt::cl::detail::algorithms {

template <Iterator A, Iterator B, class Equal>
auto differences(A a, B b, Index count, Equal equal) {
  return detail::combined(engines::expecting(equal, false), detail::source(a, count),
                          detail::source(b, count));
}

/// The first two items that differ, or else the ends of what was compared.
BOLT_DETAIL_ALGORITHM((Iterator A, Iterator B,
                       Predicate<ItemOf<A>, ItemOf<B>> Equal = std::equal_to<>),
                      (std::pair<A, B>), mismatch, (A, a, a_last)(B, b), (Equal, equal, {})) {
  const Index count = detail::length(request, a, a_last);
  const Index position = engines::find(request, count, algorithms::differences(a, b, count, equal),
                                       engines::hit_position(count));
  return {a + position, b + position};
}

BOLT_DETAIL_NEXT_FORM(
    (Iterator A, Iterator B, Predicate<ItemOf<A>, ItemOf<B>> Equal = std::equal_to<>),
    (std::pair<A, B>), mismatch, (A, a, a_last)(B, b, b_last), (Equal, equal, {})) {
  const Index count =
      std::min(detail::length(request, a, a_last), detail::length(request, b, b_last));
  return algorithms::mismatch_body(request, a, a + count, b, equal);
}

BOLT_DETAIL_ALGORITHM((Iterator A, Iterator B,
                       Predicate<ItemOf<A>, ItemOf<B>> Equal = std::equal_to<>),
                      bool, equal, (A, a, a_last)(B, b), (Equal, equal, {})) {
  const Index count = detail::length(request, a, a_last);
  return engines::find(request, count, algorithms::differences(a, b, count, equal),
                       engines::verdict(false));
}

BOLT_DETAIL_NEXT_FORM((Iterator A, Iterator B,
                       Predicate<ItemOf<A>, ItemOf<B>> Equal = std::equal_to<>),
                      bool, equal, (A, a, a_last)(B, b, b_last), (Equal, equal, {})) {
  const Index a_count = detail::length(request, a, a_last);
  const bool as_long = a_count == detail::length(request, b, b_last);
  // Where the lengths differ, nothing is compared, and having no hit means false.
  const Index count = as_long ? a_count : 0;
  return engines::find(request, count, algorithms::differences(a, b, count, equal),
                       engines::verdict(!as_long));
}

/// Whether the first range comes before the second, as words do in a dictionary.
BOLT_DETAIL_ALGORITHM((Iterator A, Iterator B, Comparison<ItemOf<A>, ItemOf<B>> Less = std::less<>),
                      bool, lexicographical_compare, (A, a, a_last)(B, b, b_last),
                      (Less, comp, {})) {
  const Index a_count = detail::length(request, a, a_last);
  const Index b_count = detail::length(request, b, b_last);
  const Index count = std::min(a_count, b_count);
  const auto differ = detail::make_accessor<accessors::Inequivalent, bool>(
      detail::make_accessor<accessors::Order, bool>(comp));
  return engines::find(request, count,
                       detail::combined(differ, detail::source(a, count), detail::source(b, count)),
                       detail::make_accessor<accessors::LeftIsLess, bool>(a_count < b_count));
}

}  // namespace bolt::cl::detail::algorithms
