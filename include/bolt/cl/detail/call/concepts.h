// What the algorithms ask of their arguments.
#pragma once

#include <concepts>
#include <iterator>
#include <string_view>
#include <type_traits>

#include "bolt/cl/detail/container/device_reference.h"
#include "bolt/cl/detail/shared/functors.h"
#include "bolt/cl/iterator/iterator_categories.h"

namespace bolt::cl::detail {

/// Random access in the C++17 or the C++20 sense.
template <class It>
concept Iterator = std::derived_from<typename std::iterator_traits<It>::iterator_category,
                                     std::random_access_iterator_tag> ||
                   std::random_access_iterator<It>;

template <class It>
using ItemOf = std::iter_value_t<It>;

/// A standard view may take on the category of a fancy iterator under it.
template <class It>
concept FancyIterator =
    std::derived_from<typename std::iterator_traits<It>::iterator_category, fancy_iterator_tag> &&
    !type_spelling<It>.starts_with("std::");

/// Dereferencing gives a mutable reference or a proxy. A fancy iterator must say that it is one.
template <class It>
concept OutputIterator = Iterator<It> && (!FancyIterator<It> || It::is_output) &&
                         (!std::is_const_v<std::remove_reference_t<std::iter_reference_t<It>>> ||
                          iterators::Proxy<std::iter_reference_t<It>>) &&
                         !std::is_same_v<std::iter_reference_t<It>, ItemOf<It>>;

/// An output with no item type of its own, as a discard iterator.
template <class It>
concept WriteOnly = It::is_write_only;

/// An output that can be assigned a `T`.
template <class It, class T>
concept OutputFor = OutputIterator<It> && (std::is_assignable_v<std::iter_reference_t<It>, T&> ||
                                           std::is_assignable_v<std::iter_reference_t<It>, T>);

/// The item type of `Out`, or `Item` if it has none.
template <class Out, class Item>
using StoredAs = std::conditional_t<WriteOnly<Out>, Item, ItemOf<Out>>;

/// True of `half` too, in the programs that have it.
template <class T>
inline constexpr bool is_floating = std::is_floating_point_v<T>;

template <class T>
concept Number = std::is_integral_v<T> || is_floating<T>;

/// `float` for a `half`, which it holds exactly.
template <Number T>
using BuiltIn = std::conditional_t<std::is_class_v<T>, float, T>;

/// The common type of two numbers. Of anything else, the first type.
template <class A, class B>
struct Joint : std::type_identity<A> {};

template <Number A, Number B>
struct Joint<A, B> : std::type_identity<decltype(true ? A() : B())> {};

/// `half` and another number convert to each other, and so have no common type. As in arithmetic,
/// the `half` counts as a `float`.
template <Number A, Number B>
  requires(std::is_class_v<A> != std::is_class_v<B>)
struct Joint<A, B> : std::type_identity<decltype(A() + B())> {};

template <class A, class B>
using JointOf = typename Joint<A, B>::type;

template <class T>
concept CodeString = std::convertible_to<const T&, std::string_view>;

template <class T>
concept AnyIterator = requires { typename std::iterator_traits<T>::iterator_category; } &&
                      !CodeString<T> && !std::is_function_v<std::remove_pointer_t<T>>;

template <class... Code>
concept OptionalCode = sizeof...(Code) <= 1 && (CodeString<Code> && ...);

/// A value for items of type `Item`. A string is device code, unless the items are strings.
template <class T, class Item>
concept ValueFor = !CodeString<T> || CodeString<Item>;

/// Neither the functor nor its parameters need be const.
template <class F, class... Arguments>
concept Functor = requires(F& f, Arguments&... arguments) { f(arguments...); };

template <class F>
concept Unspecialised = requires { typename F::bolt_operand; };

/// Bolt's functors declare their operator for any type. Asking for it here makes items without it
/// fail a constraint, and not deep inside an engine.
template <class F>
inline constexpr bool has_its_operator = true;
template <class T>
  requires Unspecialised<less<T>>
inline constexpr bool has_its_operator<less<T>> = requires(const T& item) { item < item; };
template <class T>
  requires Unspecialised<equal_to<T>>
inline constexpr bool has_its_operator<equal_to<T>> = requires(const T& item) { item == item; };
template <class T>
  requires Unspecialised<plus<T>>
inline constexpr bool has_its_operator<plus<T>> = requires(const T& item) { item + item; };

template <class F, class... Arguments>
concept Predicate = requires(F& f, Arguments&... arguments) {
  static_cast<bool>(f(arguments...));
} && has_its_operator<F>;

template <class F, class T>
concept OperatorOn =
    requires(F& f, T& item) { static_cast<T>(f(item, item)); } && has_its_operator<F>;

template <class F, class T>
concept Relation = Predicate<F, T, T>;

/// Takes an `A` and a `B` either way round.
template <class Less, class A, class B>
concept Comparison = Predicate<Less, A, B> && Predicate<Less, B, A>;

/// Items can be compared with it by `==`.
template <class T, class Item>
concept ComparableTo = requires(Item& item, T& value) { static_cast<bool>(item == value); };

/// Bolt 1.x took any arithmetic type for a count.
template <class T>
concept Count = std::convertible_to<T, std::ptrdiff_t>;

template <class F, class... Arguments>
using ResultOf = std::remove_cvref_t<decltype(std::declval<F&>()(std::declval<Arguments&>()...))>;

}  // namespace bolt::cl::detail
