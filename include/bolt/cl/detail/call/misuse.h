// Names what is wrong with a call that no form of an algorithm takes. Such a call chooses a deleted
// overload, so the compiler gives one error, with one of these names as its `Problem`.
#pragma once

#include <iterator>
#include <type_traits>

#include "bolt/cl/detail/call/adapting.h"
#include "bolt/cl/detail/call/concepts.h"

namespace bolt::cl {

namespace misuse {
struct an_output_iterator_cannot_bound_a_range;
struct first_and_last_must_have_one_type;
struct an_output_is_read_only;
struct the_functor_does_not_take_these_items;
struct the_arguments_fit_no_form_or_the_items_lack_an_operator {};
}  // namespace misuse

namespace detail {

/// Other calls may be meant for a program's own function of the same name, which a template would
/// beat wherever an argument needs converting.
template <class First = void, class Second = void, class... Rest>
inline constexpr bool starts_with_a_range =
    std::is_class_v<First> && AnyIterator<First> && std::is_class_v<Second> && AnyIterator<Second>;

template <class T>
struct Mutable {
  using type = T;
};
template <Iterator It>
  requires(!OutputIterator<It> && !CodeString<It>)
struct Mutable<It> {
  using type = ItemOf<It>*;
};

template <class T>
concept MayBeFunctor = !AnyIterator<T> && !std::is_arithmetic_v<T> && !CodeString<T>;

/// `Takes<A...>::value` tells whether the algorithm takes such arguments.
template <template <class...> class Takes, class First, class Second, class... Rest>
auto diagnose() {
  if constexpr (iterators::is_appending<First>) {
    return std::type_identity<misuse::an_output_iterator_cannot_bound_a_range>();
  } else if constexpr (!std::is_same_v<First, Second>) {
    return std::type_identity<misuse::first_and_last_must_have_one_type>();
  } else if constexpr (Takes<typename Mutable<First>::type, typename Mutable<Second>::type,
                             typename Mutable<Rest>::type...>::value) {
    return std::type_identity<misuse::an_output_is_read_only>();
  } else if constexpr (((MayBeFunctor<Rest> && !std::is_same_v<Rest, ItemOf<First>>) || ...)) {
    return std::type_identity<misuse::the_functor_does_not_take_these_items>();
  } else {
    return std::type_identity<misuse::the_arguments_fit_no_form_or_the_items_lack_an_operator>();
  }
}

template <class Algorithm>
struct Forms {
  template <class... Arguments>
  struct Take : std::bool_constant<Accepts<Algorithm, Arguments...>> {};
};

template <class Algorithm, class... Arguments>
concept Misused = starts_with_a_range<Arguments...> && !Accepts<Algorithm, Arguments...> &&
                  !accepts_adapted<Algorithm, Arguments...>;

template <class Algorithm, class First, class... Rest>
auto problem_of() {
  return detail::diagnose<Forms<Algorithm>::template Take, Adapted<First, First>,
                          Adapted<Rest, First>...>();
}

template <class Algorithm, class... Arguments>
  requires Misused<Algorithm, Arguments...>
using ProblemOf = typename decltype(detail::problem_of<Algorithm, Arguments...>())::type;

}  // namespace detail
}  // namespace bolt::cl
