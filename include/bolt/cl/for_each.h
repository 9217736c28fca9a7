// for_each and for_each_n.
#pragma once

#include <tuple>

#include "bolt/cl/detail/engines/copy.h"
#include "bolt/cl/detail/shared/visits.h"

namespace bolt::cl::detail {

template <Iterator It>
auto editable(It first, Index count) {
  if constexpr (OutputIterator<It>) {
    return detail::make_accessor<accessors::Editable, ItemOf<It>>(detail::in_place(first, count));
  } else {
    return detail::source(first, count);
  }
}

/// Whether `F` takes a zip iterator's items as a tuple of references, as Thrust programs' do.
template <class F, class It>
inline constexpr bool takes_references = false;
template <class F, class... Its>
inline constexpr bool takes_references<F, zip_iterator<Its...>> =
    Functor<F, std::tuple<ItemOf<Its>&...>>;
template <class F, class... Its>
inline constexpr bool takes_references<F, zip_iterator<std::tuple<Its...>>> =
    takes_references<F, zip_iterator<Its...>>;

template <class F, class It>
concept Visitor = takes_references<F, It> || Functor<F, ItemOf<It>>;

template <Iterator It, class F>
auto visited(It first, Index count, F f) {
  return detail::make_accessor<accessors::Visited, char>(detail::editable(first, count), f);
}

template <Iterator Zip, class F>
  requires takes_references<F, Zip>
auto visited(Zip first, Index count, F f) {
  const auto visit_rows = [&]<class... Its>(const Its&... each) {
    return detail::make_accessor<accessors::Visited, char>(
        detail::linked(detail::editable(each, count)...),
        detail::make_accessor<accessors::Tying, std::tuple<ItemOf<Its>&...>>(f));
  };
  return std::apply(visit_rows, first.base());
}

}  // namespace bolt::cl::detail

namespace bolt::cl::detail::algorithms {

/// Calls a copy of `f` on each of `n` items, in no particular order, and returns their end. `f` may
/// change its item.
BOLT_DETAIL_ALGORITHM((Iterator It, Count Size, Visitor<It> F),
                      It, for_each_n, (It, first)(Size, n)(F, f)) {
  const Index count = detail::length(n);
  engines::copy(request, count, detail::visited(first, count, f), accessors::Discarded<char>());
  return first + count;
}

BOLT_DETAIL_ALGORITHM((Iterator It, Visitor<It> F),
                      It, for_each, (It, first, last)(F, f)) {
  return algorithms::for_each_n_body(request, first, detail::length(request, first, last), f);
}

}  // namespace bolt::cl::detail::algorithms
