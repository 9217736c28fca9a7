// The standard's function objects, so that they work like Bolt's.

#pragma provides negate bit_not logical_not plus minus multiplies divides modulus bit_and bit_or
#pragma provides bit_xor equal_to not_equal_to less greater less_equal greater_equal logical_and
#pragma provides logical_or identity ranges invoke

#define UNARY(name, Result, op)                                                  \
  template <class T = void>                                                      \
  struct name {                                                                  \
    constexpr Result operator()(const T& a) const { return op a; }               \
  };                                                                             \
  template <>                                                                    \
  struct name<void> {                                                            \
    template <class A>                                                           \
    constexpr auto operator()(A&& a) const -> decltype(op static_cast<A&&>(a)) { \
      return op static_cast<A&&>(a);                                             \
    }                                                                            \
  };

#define BINARY(name, Result, op)                                                 \
  template <class T = void>                                                      \
  struct name {                                                                  \
    constexpr Result operator()(const T& a, const T& b) const { return a op b; } \
  };                                                                             \
  template <>                                                                    \
  struct name<void> {                                                            \
    template <class A, class B>                                                  \
    constexpr auto operator()(A&& a, B&& b) const                                \
        -> decltype(static_cast<A&&>(a) op static_cast<B&&>(b)) {                \
      return static_cast<A&&>(a) op static_cast<B&&>(b);                         \
    }                                                                            \
  };

namespace std {

UNARY(negate, T, -)
UNARY(bit_not, T, ~)
UNARY(logical_not, bool, !)
BINARY(plus, T, +)
BINARY(minus, T, -)
BINARY(multiplies, T, *)
BINARY(divides, T, /)
BINARY(modulus, T, %)
BINARY(bit_and, T, &)
BINARY(bit_or, T, |)
BINARY(bit_xor, T, ^)
BINARY(equal_to, bool, ==)
BINARY(not_equal_to, bool, !=)
BINARY(less, bool, <)
BINARY(greater, bool, >)
BINARY(less_equal, bool, <=)
BINARY(greater_equal, bool, >=)
BINARY(logical_and, bool, &&)
BINARY(logical_or, bool, ||)

struct identity {
  template <class A>
  constexpr A&& operator()(A&& a) const {
    return static_cast<A&&>(a);
  }
};

namespace ranges {
using equal_to = std::equal_to<void>;
using not_equal_to = std::not_equal_to<void>;
using less = std::less<void>;
using greater = std::greater<void>;
using less_equal = std::less_equal<void>;
using greater_equal = std::greater_equal<void>;
}  // namespace ranges

template <class F, class... Arguments>
constexpr decltype(auto) invoke(F&& function, Arguments&&... arguments) {
  return static_cast<F&&>(function)(static_cast<Arguments&&>(arguments)...);
}

}  // namespace std

#undef UNARY
#undef BINARY
