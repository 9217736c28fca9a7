// The part of <type_traits> that gives types.
#include <move>

#pragma provides integral_constant bool_constant true_type false_type void_t type_identity
#pragma provides enable_if conditional remove_const remove_volatile remove_cv remove_cvref
#pragma provides remove_pointer remove_extent add_const add_pointer add_lvalue_reference
#pragma provides add_rvalue_reference decay common_type make_signed make_unsigned underlying_type
#pragma provides invoke_result

#define BOLT_TRANSFORMATION(name, ...) \
  template <class T>                   \
  struct name {                        \
    using type = __VA_ARGS__;          \
  };                                   \
  template <class T>                   \
  using name##_t = typename name<T>::type

namespace std {

template <class T, T V>
struct integral_constant {
  using value_type = T;
  using type = integral_constant;
  static constexpr T value = V;
  constexpr operator T() const { return V; }
  constexpr T operator()() const { return V; }
};
template <bool V>
using bool_constant = integral_constant<bool, V>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class...>
using void_t = void;
template <bool, class T = void>
struct enable_if {};
template <class T>
struct enable_if<true, T> {
  using type = T;
};
template <bool C, class T = void>
using enable_if_t = typename enable_if<C, T>::type;
template <bool, class T, class>
struct conditional {
  using type = T;
};
template <class T, class F>
struct conditional<false, T, F> {
  using type = F;
};
template <bool C, class T, class F>
using conditional_t = typename conditional<C, T, F>::type;

BOLT_TRANSFORMATION(type_identity, T);
BOLT_TRANSFORMATION(remove_const, T);
BOLT_TRANSFORMATION(remove_volatile, T);
BOLT_TRANSFORMATION(remove_pointer, T);
BOLT_TRANSFORMATION(remove_extent, T);
BOLT_TRANSFORMATION(remove_cv, remove_const_t<remove_volatile_t<T>>);
BOLT_TRANSFORMATION(remove_cvref, remove_cv_t<remove_reference_t<T>>);
BOLT_TRANSFORMATION(add_const, const T);
BOLT_TRANSFORMATION(add_pointer, remove_reference_t<T>*);
BOLT_TRANSFORMATION(add_lvalue_reference, T&);
BOLT_TRANSFORMATION(add_rvalue_reference, T&&);
BOLT_TRANSFORMATION(decay, remove_cv_t<T>);
BOLT_TRANSFORMATION(underlying_type, decltype(__underlying_zero(T)));

template <class T>
struct remove_const<const T> : type_identity<T> {};
template <class T>
struct remove_volatile<volatile T> : type_identity<T> {};
template <class T>
struct remove_pointer<T*> : type_identity<T> {};
template <class T>
struct remove_pointer<T* const> : type_identity<T> {};
template <class T, size_t N>
struct remove_extent<T[N]> : type_identity<T> {};
template <>
struct add_lvalue_reference<void> : type_identity<void> {};
template <>
struct add_rvalue_reference<void> : type_identity<void> {};
template <class T>
struct decay<T&> : decay<T> {};
template <class T>
struct decay<T&&> : decay<T> {};
template <class T, size_t N>
struct decay<T[N]> : type_identity<T*> {};

namespace detail {
template <class T, class Byte, class Short, class Int, class HostLong, class Long, class LongLong>
using SameRank = conditional_t<
    sizeof(T) <= 2, conditional_t<sizeof(T) == 1, Byte, Short>,
    conditional_t<
        sizeof(T) == 4,
        conditional_t<__is_same(T, __host_long) || __is_same(T, __host_ulong), HostLong, Int>,
        conditional_t<__is_same(T, long long) || __is_same(T, unsigned long long), LongLong,
                      Long>>>;

template <class A, class B>
using Either = decltype(true ? std::declval<A>() : std::declval<B>());
}  // namespace detail

BOLT_TRANSFORMATION(make_signed,
                    detail::SameRank<T, signed char, short, int, __host_long, long, long long>);
BOLT_TRANSFORMATION(
    make_unsigned,
    detail::SameRank<T, uchar, ushort, uint, __host_ulong, ulong, unsigned long long>);
template <class T>
struct make_signed<const T> : add_const<make_signed_t<T>> {};
template <class T>
struct make_unsigned<const T> : add_const<make_unsigned_t<T>> {};

template <class... Ts>
struct common_type {};
template <class... Ts>
using common_type_t = typename common_type<Ts...>::type;
template <class T>
struct common_type<T> : decay<T> {};
template <class A, class B, class... Rest>
  requires requires { typename detail::Either<decay_t<A>, decay_t<B>>; }
struct common_type<A, B, Rest...> : common_type<detail::Either<decay_t<A>, decay_t<B>>, Rest...> {};

template <class F, class... Arguments>
using invoke_result_t = decltype(std::declval<F>()(std::declval<Arguments>()...));
template <class F, class... Arguments>
struct invoke_result : type_identity<invoke_result_t<F, Arguments...>> {};

}  // namespace std

#undef BOLT_TRANSFORMATION
