// The inputs of the merges and the set operations, whose two sides must give items of one type.
#pragma once

#include <cstdint>
#include <functional>
#include <type_traits>

#include "bolt/cl/detail/accessors/describe.h"
#include "bolt/cl/detail/accessors/linking.h"
#include "bolt/cl/detail/accessors/order.h"
#include "bolt/cl/detail/shared/either.h"

namespace bolt::cl::detail {

/// In the place of a comparator: `less` on the items of two ranges, each under its own projection.
template <class Less, class OfA, class OfB>
struct ProjectedApart {
  Less less;
  OfA of_a;
  OfB of_b;
};

template <class Less>
inline constexpr bool is_projected_apart = false;
template <class Less, class OfA, class OfB>
inline constexpr bool is_projected_apart<ProjectedApart<Less, OfA, OfB>> = true;

/// It has no `type` if the items are unrelated.
template <class A, class B>
using Common =
    std::conditional_t<Number<ItemOf<A>> && Number<ItemOf<B>>, Joint<ItemOf<A>, ItemOf<B>>,
                       std::common_type<ItemOf<A>, ItemOf<B>>>;

template <class A, class B>
using CommonItem = typename Common<A, B>::type;

/// The default comparator.
template <class A, class B>
struct DefaultOrder : std::type_identity<std::less<>> {};
template <class A, class B>
  requires requires { typename CommonItem<A, B>; }
struct DefaultOrder<A, B> : std::type_identity<less<CommonItem<A, B>>> {};

template <class A, class B>
using LessFor = typename DefaultOrder<A, B>::type;

template <class Less, class T>
concept PlainOrderOn = OneOf<Less, less<T>, greater<T>, std::less<T>, std::greater<T>>;

/// As in the standard, a merge only asks whether an item of `B` is less than one of `A`.
template <class Less, class A, class B>
concept MergeOrder = is_projected_apart<Less> || Predicate<Less, ItemOf<B>, ItemOf<A>> ||
                     Relation<Less, CommonItem<A, B>>;

template <class Less, class A, class B>
concept SetOrder = is_projected_apart<Less> || Comparison<Less, ItemOf<A>, ItemOf<B>> ||
                   Relation<Less, CommonItem<A, B>>;

template <class Out, class A, class B>
concept OutputForBoth = OutputFor<Out, ItemOf<A>> && OutputFor<Out, ItemOf<B>>;

enum class Combining : std::uint8_t {
  merge,
  sets,
  /// A set operation that gives only items of the first range.
  first_only
};

/// How the items of the iterators `A` and `B` travel together. If their types or their projections
/// differ, each stays as it is, since a common type may not hold it.
template <Combining How, Iterator A, Iterator B, class Less = void>
struct Sides {
  using Item = accessors::Either<ItemOf<A>, ItemOf<B>>;
  /// What the output is given.
  using Given = std::conditional_t<How == Combining::first_only, ItemOf<A>, Item>;

  static auto a(A first, Index count) {
    return detail::make_accessor<accessors::AsFirst, Item>(
        detail::source(first, count, Reach::anywhere), detail::with_all_bytes_zero<ItemOf<B>>());
  }
  static auto b(B first, Index count) {
    return detail::make_accessor<accessors::AsSecond, Item>(
        detail::source(first, count, Reach::anywhere), detail::with_all_bytes_zero<ItemOf<A>>());
  }

  static auto order(const auto& comp) {
    constexpr accessors::Nothing whole;
    if constexpr (is_projected_apart<Less>) {
      using X = ResultOf<decltype(comp.of_a), ItemOf<A>>;
      using Y = ResultOf<decltype(comp.of_b), ItemOf<B>>;
      return across(order_of_two<X, Y>(comp.less), comp.of_a, comp.of_b);
    } else if constexpr (takes_items_as_they_are()) {
      return across(order_of_two<ItemOf<A>, ItemOf<B>>(comp), whole, whole);
    } else {
      using T = CommonItem<A, B>;
      return across(detail::make_accessor<accessors::OnConverted, T>(detail::order_of<T>(comp)),
                    whole, whole);
    }
  }

  template <class Out>
  static auto storing(Out out) {
    if constexpr (How == Combining::first_only) {
      return detail::make_accessor<accessors::StoringFirst, Item>(out);
    } else if constexpr (std::is_same_v<typename Out::item_type, Item>) {
      return out;
    } else {
      return detail::make_accessor<accessors::StoringEither, Item>(out);
    }
  }

 private:
  template <class X, class Y>
  static auto order_of_two(const auto& comp) {
    return detail::order_of<std::conditional_t<is_floating<X>, X, Y>>(comp);
  }

  static auto across(const auto&... less_and_projections) {
    if constexpr (How == Combining::merge) {
      return detail::make_accessor<accessors::SecondWithFirst, bool>(less_and_projections...);
    } else {
      return detail::make_accessor<accessors::EachWithOther, bool>(less_and_projections...);
    }
  }

  static constexpr bool takes_items_as_they_are() {
    if constexpr (requires { requires PlainOrderOn<Less, CommonItem<A, B>>; }) {
      return false;
    } else if constexpr (How == Combining::merge) {
      return Predicate<Less, ItemOf<B>, ItemOf<A>>;
    } else {
      return Comparison<Less, ItemOf<A>, ItemOf<B>>;
    }
  }
};

template <Combining How, Iterator A, Iterator B, class Less>
  requires(std::is_same_v<ItemOf<A>, ItemOf<B>> && !is_projected_apart<Less>)
struct Sides<How, A, B, Less> {
  using Item = ItemOf<A>;
  using Given = Item;

  static auto a(A first, Index count) { return detail::source(first, count, Reach::anywhere); }
  static auto b(B first, Index count) { return detail::source(first, count, Reach::anywhere); }
  static auto order(auto comp) { return detail::order_of<Item>(comp); }
  static auto storing(auto out) { return out; }
};

/// The same for keys with their values.
template <Combining How, Iterator A, Iterator B, Iterator AValues, Iterator BValues, class Less>
struct KeyedSides {
  using Keys = Sides<How, A, B, Less>;
  using Values = Sides<How, AValues, BValues>;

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
