// The part of <type_traits> that gives values.
#include <type_transformations>

#pragma provides is_void is_floating_point is_unsigned is_integral is_arithmetic is_signed is_class
#pragma provides is_union is_enum is_empty is_aggregate is_trivially_copyable is_const is_volatile
#pragma provides is_pointer is_array is_reference is_lvalue_reference is_rvalue_reference is_scalar
#pragma provides is_default_constructible is_copy_constructible is_move_constructible negation
#pragma provides is_same is_base_of is_convertible is_assignable is_constructible is_invocable
#pragma provides extent conjunction disjunction

#define BOLT_OF_ONE(name, ...)           \
  template <class T>                     \
  constexpr bool name##_v = __VA_ARGS__; \
  template <class T>                     \
  struct name : bool_constant<name##_v<T>> {}
#define BOLT_OF_TWO(name, ...)           \
  template <class A, class B>            \
  constexpr bool name##_v = __VA_ARGS__; \
  template <class A, class B>            \
  struct name : bool_constant<name##_v<A, B>> {}
#define BOLT_OF_MANY(name, ...)          \
  template <class T, class... Ts>        \
  constexpr bool name##_v = __VA_ARGS__; \
  template <class T, class... Ts>        \
  struct name : bool_constant<name##_v<T, Ts...>> {}

namespace std {

namespace detail {
template <class T, class... Us>
constexpr bool is_one_of = (__is_same(remove_cv_t<T>, Us) || ...);
template <class T>
void take(T);
}  // namespace detail

BOLT_OF_ONE(is_void, detail::is_one_of<T, void>);
BOLT_OF_ONE(is_floating_point, detail::is_one_of<T, float, double>);
BOLT_OF_ONE(
    is_unsigned,
    detail::is_one_of<T, bool, uchar, ushort, uint, __host_ulong, ulong, unsigned long long> ||
        (detail::is_one_of<T, char> && CHAR_MIN == 0));
BOLT_OF_ONE(is_integral,
            is_unsigned_v<T> ||
                detail::is_one_of<T, char, signed char, short, int, __host_long, long, long long>);
BOLT_OF_ONE(is_arithmetic, is_integral_v<T> || is_floating_point_v<T>);
BOLT_OF_ONE(is_signed, is_arithmetic_v<T> && !is_unsigned_v<T>);
BOLT_OF_ONE(is_class, __is_class(T));
BOLT_OF_ONE(is_union, __is_union(T));
BOLT_OF_ONE(is_enum, __is_enum(T));
BOLT_OF_ONE(is_empty, __is_empty(T));
BOLT_OF_ONE(is_aggregate, __is_aggregate(T));
BOLT_OF_ONE(is_trivially_copyable, __is_trivially_copyable(T));
BOLT_OF_ONE(is_const, !__is_same(T, remove_const_t<T>));
BOLT_OF_ONE(is_volatile, !__is_same(T, remove_volatile_t<T>));
BOLT_OF_ONE(is_pointer, !__is_same(T, remove_pointer_t<T>));
BOLT_OF_ONE(is_array, !__is_same(T, remove_extent_t<T>));
BOLT_OF_ONE(is_reference, !__is_same(T, remove_reference_t<T>));
BOLT_OF_ONE(is_lvalue_reference, is_reference_v<T>&& __is_same(T, add_lvalue_reference_t<T>));
BOLT_OF_ONE(is_rvalue_reference, is_reference_v<T> && !is_lvalue_reference_v<T>);
BOLT_OF_ONE(is_scalar, is_arithmetic_v<T> || is_enum_v<T> || is_pointer_v<T> ||
                           detail::is_one_of<T, nullptr_t>);
BOLT_OF_ONE(is_default_constructible, __is_constructible(T));
BOLT_OF_ONE(is_copy_constructible, __is_constructible(T, add_lvalue_reference_t<const T>));
BOLT_OF_ONE(is_move_constructible, __is_constructible(T, T));
BOLT_OF_ONE(negation, !T::value);

BOLT_OF_TWO(is_same, __is_same(A, B));
BOLT_OF_TWO(is_base_of, __is_base_of(A, B));
BOLT_OF_TWO(
    is_convertible,
    (is_void_v<A> && is_void_v<B>) || requires { detail::take<B>(std::declval<A>()); });
BOLT_OF_TWO(is_assignable, requires { std::declval<A>() = std::declval<B>(); });

BOLT_OF_MANY(is_constructible, __is_constructible(T, Ts...));
BOLT_OF_MANY(is_invocable, requires { typename invoke_result_t<T, Ts...>; });

template <class T, unsigned Dimension = 0>
struct extent : integral_constant<size_t, 0> {};
template <class T, unsigned Dimension = 0>
constexpr size_t extent_v = extent<T, Dimension>::value;
template <class T, size_t N, unsigned Dimension>
struct extent<T[N], Dimension>
    : integral_constant<size_t, Dimension == 0 ? N : extent_v<T, Dimension - 1>> {};

template <class... Ts>
struct conjunction : true_type {};
template <class T, class... Ts>
struct conjunction<T, Ts...> : conditional_t<bool(T::value), conjunction<Ts...>, false_type> {};
template <class... Ts>
constexpr bool conjunction_v = conjunction<Ts...>::value;
template <class... Ts>
struct disjunction : negation<conjunction<negation<Ts>...>> {};
template <class... Ts>
constexpr bool disjunction_v = disjunction<Ts...>::value;

}  // namespace std

#undef BOLT_OF_ONE
#undef BOLT_OF_TWO
#undef BOLT_OF_MANY
