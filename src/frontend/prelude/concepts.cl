// <concepts>. Each is built from the same concepts as the standard's, so that it subsumes them.
#include <type_traits>

#pragma provides same_as derived_from convertible_to integral signed_integral unsigned_integral
#pragma provides floating_point constructible_from default_initializable move_constructible
#pragma provides copy_constructible movable copyable semiregular equality_comparable regular
#pragma provides totally_ordered invocable regular_invocable predicate

namespace std {

template <class A, class B>
concept same_as = __is_same(A, B);
template <class D, class B>
concept derived_from = __is_base_of(B, D) && is_convertible_v<const D*, const B*>;
template <class A, class B>
concept convertible_to = is_convertible_v<A, B>;
template <class T>
concept integral = is_integral_v<T>;
template <class T>
concept signed_integral = integral<T> && is_signed_v<T>;
template <class T>
concept unsigned_integral = integral<T> && !signed_integral<T>;
template <class T>
concept floating_point = is_floating_point_v<T>;

template <class T, class... Arguments>
concept constructible_from = __is_constructible(T, Arguments...);
template <class T>
concept default_initializable =
    constructible_from<T> && requires { T{}; } && (!is_const_v<T> || is_class_v<T>);
template <class T>
concept move_constructible = constructible_from<T, T> && convertible_to<T, T>;
template <class T>
concept copy_constructible =
    move_constructible<T> && convertible_to<T&, T> && convertible_to<const T&, T>;
template <class T>
concept movable = !is_reference_v<T> && move_constructible<T> && is_assignable_v<T&, T>;
template <class T>
concept copyable = copy_constructible<T> && movable<T> && is_assignable_v<T&, const T&>;
template <class T>
concept semiregular = copyable<T> && default_initializable<T>;

template <class T>
concept equality_comparable = requires(const remove_reference_t<T>& a) {
  bool(a == a);
  bool(a != a);
};
template <class T>
concept regular = semiregular<T> && equality_comparable<T>;
template <class T>
concept totally_ordered = equality_comparable<T> && requires(const remove_reference_t<T>& a) {
  bool(a < a);
  bool(a > a);
  bool(a <= a);
  bool(a >= a);
};

template <class F, class... Arguments>
concept invocable = is_invocable_v<F, Arguments...>;
template <class F, class... Arguments>
concept regular_invocable = invocable<F, Arguments...>;
template <class F, class... Arguments>
concept predicate =
    regular_invocable<F, Arguments...> && convertible_to<invoke_result_t<F, Arguments...>, bool>;

}  // namespace std
