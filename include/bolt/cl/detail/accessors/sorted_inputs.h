// The inputs of the merges and the set operations, whose two sides must give items of one type.
#pragma once

#include "bolt/cl/detail/accessors/describe.h"
#include "bolt/cl/detail/accessors/linking.h"
#include "bolt/cl/detail/accessors/order.h"
#include "bolt/cl/detail/shared/either.h"

namespace bolt::cl::detail {

/// How the items of the iterators `A` and `B` travel together. If their types differ, each stays as
/// it is, since a common type may not hold it.
template <Iterator A, Iterator B>
struct Sides {
  using Common = CommonItem<A, B>;
  using Item = accessors::Either<ItemOf<A>, ItemOf<B>>;

  static auto a(A first, Index count) {
    return detail::make_accessor<accessors::AsFirst, Item>(
        detail::source(first, count, Reach::anywhere), detail::with_all_bytes_zero<ItemOf<B>>());
  }
  static auto b(B first, Index count) {
    return detail::make_accessor<accessors::AsSecond, Item>(
        detail::source(first, count, Reach::anywhere), detail::with_all_bytes_zero<ItemOf<A>>());
  }

  template <class Less>
  static auto order(Less comp) {
    const auto given = detail::order_of<Common>(comp);
    if constexpr (takes_both<Less>()) {
      return detail::make_accessor<accessors::OnEither, bool>(given);
    } else {
      return detail::make_accessor<accessors::OnEither, bool>(
          detail::make_accessor<accessors::OnConverted, Common>(given));
    }
  }

  static auto storing(auto out) {
    return detail::make_accessor<accessors::StoringEither, Item>(out);
  }

 private:
  template <class Less>
  static constexpr bool takes_both() {
    using X = ItemOf<A>;
    using Y = ItemOf<B>;
    return !OneOf<Less, less<Common>, greater<Common>, std::less<Common>, std::greater<Common>> &&
           requires { requires Comparison<Less, X, Y> && Relation<Less, X> && Relation<Less, Y>; };
  }
};

template <Iterator A, Iterator B>
  requires std::is_same_v<ItemOf<A>, ItemOf<B>>
struct Sides<A, B> {
  using Item = ItemOf<A>;

  static auto a(A first, Index count) { return detail::source(first, count, Reach::anywhere); }
  static auto b(B first, Index count) { return detail::source(first, count, Reach::anywhere); }
  static auto order(auto comp) { return detail::order_of<Item>(comp); }
  static auto storing(auto out) { return out; }
};

/// The same for keys with their values.
template <Iterator A, Iterator B, Iterator AValues, Iterator BValues>
struct KeyedSides {
  using Keys = Sides<A, B>;
  using Values = Sides<AValues, BValues>;

  static auto a(A keys, AValues values, Index count) {
    return detail::linked(Keys::a(keys, count), Values::a(values, count));
  }
  static auto b(B keys, BValues values, Index count) {
    return detail::linked(Keys::b(keys, count), Values::b(values, count));
  }
  static auto order(auto comp) {
    return detail::make_accessor<accessors::OnHeads, bool>(Keys::order(comp));
  }
  static auto storing(auto out) {
    return detail::linked(Keys::storing(out.head), Values::storing(out.tail));
  }
};

}  // namespace bolt::cl::detail
