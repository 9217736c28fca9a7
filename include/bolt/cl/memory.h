// The algorithms on uninitialised memory. Items that own something are made and destroyed by one
// host thread, so that an exception leaves none behind.
#pragma once

#include <memory>

#include "bolt/cl/copy.h"
#include "bolt/cl/fill.h"

namespace bolt::cl::detail::algorithms {

/// Whether assigning to raw memory does what constructing there does, or is the only way.
template <class Out, class T = ItemOf<Out>>
concept MadeByAssigning =
    Bytewise<T> && (!std::is_lvalue_reference_v<std::iter_reference_t<Out>> ||
                    (std::is_trivially_copy_constructible_v<T> && !has_own_assignment<T>));

/// How many of `n` items to make or destroy.
Index in_earnest(Count auto n) { return only_builds() ? 0 : detail::length(n); }

BOLT_DETAIL_ALGORITHM((Iterator In, Count Size, OutputIterator Out),
                      Out, uninitialized_copy_n, (In, first)(Size, n)(Out, out)) {
  if constexpr (MadeByAssigning<Out>) {
    const Index count = detail::length(n);
    using Item = StoredAs<Out, ItemOf<In>>;
    engines::copy(request, count, detail::converted<Item>(detail::source(first, count)),
                  detail::sink<Item>(out, count));
    return out + count;
  } else {
    return std::uninitialized_copy_n(first, algorithms::in_earnest(n), out);
  }
}

BOLT_DETAIL_ALGORITHM((Iterator In, OutputIterator Out),
                      Out, uninitialized_copy, (In, first, last)(Out, out)) {
  return algorithms::uninitialized_copy_n_body(request, first, detail::length(request, first, last),
                                               out);
}

BOLT_DETAIL_ALGORITHM((Iterator In, Count Size, OutputIterator Out),
                      (std::pair<In, Out>), uninitialized_move_n, (In, first)(Size, n)(Out, out)) {
  if constexpr (MadeByAssigning<Out>) {
    return {first + detail::length(n),
            algorithms::uninitialized_copy_n_body(request, first, n, out)};
  } else {
    return std::uninitialized_move_n(first, algorithms::in_earnest(n), out);
  }
}

BOLT_DETAIL_ALGORITHM((Iterator In, OutputIterator Out),
                      Out, uninitialized_move, (In, first, last)(Out, out)) {
  return algorithms::uninitialized_move_n_body(request, first, detail::length(request, first, last),
                                               out)
      .second;
}

BOLT_DETAIL_ALGORITHM_IF((OutputIterator Out, Count Size, class T),
                         (std::is_constructible_v<ItemOf<Out>, const T&>),
                         Out, uninitialized_fill_n, (Out, first)(Size, n)(T, value)) {
  if constexpr (MadeByAssigning<Out>) {
    return algorithms::fill_n_body(request, first, n, static_cast<StoredAs<Out, T>>(value));
  } else {
    return std::uninitialized_fill_n(first, algorithms::in_earnest(n), value);
  }
}

BOLT_DETAIL_ALGORITHM_IF((OutputIterator Out, class T),
                         (std::is_constructible_v<ItemOf<Out>, const T&>),
                         void, uninitialized_fill, (Out, first, last)(T, value)) {
  algorithms::uninitialized_fill_n_body(request, first, detail::length(request, first, last),
                                        value);
}

BOLT_DETAIL_ALGORITHM((OutputIterator Out, Count Size),
                      Out, uninitialized_value_construct_n, (Out, first)(Size, n)) {
  if constexpr (MadeByAssigning<Out>) {
    return algorithms::fill_n_body(request, first, n, ItemOf<Out>());
  } else {
    return std::uninitialized_value_construct_n(first, algorithms::in_earnest(n));
  }
}

BOLT_DETAIL_ALGORITHM((OutputIterator Out),
                      void, uninitialized_value_construct, (Out, first, last)) {
  algorithms::uninitialized_value_construct_n_body(request, first,
                                                   detail::length(request, first, last));
}

BOLT_DETAIL_ALGORITHM((OutputIterator Out, Count Size),
                      Out, uninitialized_default_construct_n, (Out, first)(Size, n)) {
  if constexpr (std::is_trivially_default_constructible_v<ItemOf<Out>>) {
    return first + detail::length(n);
  } else {
    return algorithms::uninitialized_value_construct_n_body(request, first, n);
  }
}

BOLT_DETAIL_ALGORITHM((OutputIterator Out),
                      void, uninitialized_default_construct, (Out, first, last)) {
  algorithms::uninitialized_default_construct_n_body(request, first,
                                                     detail::length(request, first, last));
}

BOLT_DETAIL_ALGORITHM((OutputIterator It, Count Size),
                      It, destroy_n, (It, first)(Size, n)) {
  if constexpr (!Bytewise<ItemOf<It>>) std::destroy_n(first, algorithms::in_earnest(n));
  return first + detail::length(n);
}

BOLT_DETAIL_ALGORITHM((OutputIterator It),
                      void, destroy, (It, first, last)) {
  algorithms::destroy_n_body(request, first, detail::length(request, first, last));
}

}  // namespace bolt::cl::detail::algorithms
