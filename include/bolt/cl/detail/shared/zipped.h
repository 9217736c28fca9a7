// Accessors over any number of others, as a chain of links. Compiled by the host compiler and by
// the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// Two or more items. `Tail` is the last of them, or else a link of the rest.
template <class Head, class Tail>
struct Link {
  Head head;
  Tail tail;
};

template <class T, class Head, class Tail>
BOLT_DETAIL_ACCESSOR Linked {
  using item_type = T;
  Head head;
  Tail tail;
  T load(Index i) { return T{head.load(i), tail.load(i)}; }
  template <class Items>
  void store(Index i, const Items& items) {
    head.store(i, items.head);
    tail.store(i, items.tail);
  }
};

template <class F, class Last, class... Earlier>
auto unlink_into(F& f, Last last, Earlier... earlier) {
  return f(earlier..., last);  // NOLINT(readability-suspicious-call-argument): users' names
}

template <class F, class Head, class Tail, class... Earlier>
auto unlink_into(F& f, Link<Head, Tail> rest, Earlier... earlier) {
  return accessors::unlink_into(f, rest.tail, earlier..., rest.head);
}

/// Calls a functor with the items of a chain as its arguments.
template <class T, class F>
BOLT_DETAIL_ACCESSOR Unlinking {
  using item_type = T;
  F f;
  template <class Items>
  T operator()(const Items& items) {
    return accessors::unlink_into(f, items);
  }
};

/// Lets argument-dependent lookup find a tuple's `get`. To name it would bring the tuple's code
/// into every program.
template <int I>
void get(Nothing /*unused*/) {}

/// The elements of `tuple` from number `I` on, as a chain for an accessor like `out`.
template <int I, class Out, class Tuple>
auto link_from(const Out& /*out*/, const Tuple& tuple) {
  return get<I>(tuple);
}

template <int I, class T, class Head, class Tail, class Tuple>
auto link_from(const Linked<T, Head, Tail>& out, const Tuple& tuple) {
  auto head = get<I>(tuple);
  auto tail = link_from<I + 1>(out.tail, tuple);
  return Link<decltype(head), decltype(tail)>{head, tail};
}

/// A chain whose items come and go as the tuple `T`.
template <class T, class Chain>
BOLT_DETAIL_ACCESSOR Zipped {
  using item_type = T;
  Chain chain;

  static T tuple_of(const typename Chain::item_type& items) {
    auto make = [](const auto&... each) { return T(each...); };
    return accessors::unlink_into(make, items);
  }
  T load(Index i) { return tuple_of(chain.load(i)); }
  template <class Tuple>
  void store(Index i, const Tuple& tuple) {
    chain.store(i, link_from<0>(chain, tuple));
  }
};

}  // namespace bolt::cl::detail::accessors
