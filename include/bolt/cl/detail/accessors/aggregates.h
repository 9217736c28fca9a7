// The type in which a reduction or scan adds up, and how its items get there.
#pragma once

#include <concepts>
#include <functional>
#include <limits>
#include <type_traits>

#include "bolt/cl/detail/accessors/describe.h"
#include "bolt/cl/detail/shared/either.h"

namespace bolt::cl::detail {

template <class Op, class T, class A, class B>
concept Gives = requires(Op& op, A& a, B& b) {
  { op(a, b) } -> std::convertible_to<T>;
};

/// Items that do not convert to the aggregate by themselves, and that `Op` takes as they are.
template <class Item, class T, class Op>
concept AddedAsItIs = !std::is_convertible_v<Item, T> && Gives<Op, T, T, Item>;

/// The default operator for an aggregate of type `T`.
template <class T, class Item>
using Adding = std::conditional_t<AddedAsItIs<Item, T, std::plus<>>, std::plus<>, plus<T>>;

template <class Wide, class Narrow, class W = std::numeric_limits<Wide>,
          class N = std::numeric_limits<Narrow>>
inline constexpr bool holds_all_values =
    W::digits >= N::digits && W::is_signed >= N::is_signed && W::is_integer <= N::is_integer;

/// The aggregate of a scan of `Item`s from an `Init` into `Out`. It is the standard's where the
/// standard takes such a call, and else Bolt 1.x's.
template <class Item, class Init, OutputIterator Out, class Op>
auto scan_aggregate() {
  if constexpr (Number<Item> && Number<Init> && (WriteOnly<Out> || Number<ItemOf<Out>>)) {
    using Common = JointOf<Init, Item>;
    using Stored = StoredAs<Out, Common>;
    return std::type_identity<
        std::conditional_t<holds_all_values<Stored, Common>, Stored, Common>>();
  } else if constexpr (!OutputFor<Out, Init>) {
    return std::type_identity<StoredAs<Out, Init>>();
  } else if constexpr (requires {
                         requires Gives<Op, Init, Init, Init>;
                         requires std::is_convertible_v<Item, Init> || Gives<Op, Init, Init, Item>;
                       }) {
    return std::type_identity<JointOf<Init, Item>>();
  } else {
    return std::type_identity<StoredAs<Out, Init>>();
  }
}

template <class Item, class Init, class Out, class Op = std::plus<>>
using ScanAggregate = typename decltype(detail::scan_aggregate<Item, Init, Out, Op>())::type;

/// The default operator of such a scan.
template <class Item, class Init, class Out>
using ScanAdding = Adding<ScanAggregate<Item, Init, Out>, Item>;

template <class Op, class Item, class Init, class Out>
concept ScanOperator = OperatorOn<Op, ScanAggregate<Item, Init, Out, Op>>;

/// The items of `in` as aggregates of type `T`.
template <class T, class In>
auto as_aggregates(In in) {
  static_assert(!std::is_aggregate_v<T> || std::is_convertible_v<typename In::item_type, T>,
                "bolt::cl: an item would set only the first member of the total. Give the total a "
                "constructor from an item, or let the operator take items too");
  return detail::converted<T>(in);
}

/// What an engine needs to add `Item`s up to a `T`. Its partial aggregates are `Partial`s.
template <class T, class Item, class Op>
struct Aggregates {
  using Partial = T;

  static auto terms(auto in) { return detail::as_aggregates<T>(in); }
  static auto joining(const Op& op) { return detail::operator_on<T>(op); }
  static T partial(const T& aggregate) { return aggregate; }
  /// These two are for partial aggregates that include one made by `partial`.
  static T aggregate(const T& partial) { return partial; }
  static auto storing(auto out) { return out; }
};

/// Here a lone item has no aggregate, so it waits as it is for another operand.
template <class T, class Item, class Op>
  requires AddedAsItIs<Item, T, Op>
struct Aggregates<T, Item, Op> {
  static_assert(
      Gives<Op, T, Item, Item> && Gives<Op, T, Item, T>,
      "bolt::cl: operands are regrouped, so the operator must also take two items, and an "
      "item before a total. Or use transform_reduce or a transform scan");

  using Partial = accessors::Either<T, Item>;

  static auto terms(auto in) {
    return detail::make_accessor<accessors::AsSecond, Partial>(in,
                                                               detail::with_all_bytes_zero<T>());
  }
  static auto joining(const Op& op) {
    return detail::make_accessor<accessors::MixedOperator, Partial>(op);
  }
  static Partial partial(const T& aggregate) {
    return {aggregate, detail::with_all_bytes_zero<Item>(), false};
  }
  static T aggregate(const Partial& partial) { return partial.first; }
  static auto storing(auto out) {
    return detail::make_accessor<accessors::StoringFirst, Partial>(out);
  }
};

}  // namespace bolt::cl::detail
