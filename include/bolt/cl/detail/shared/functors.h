// Bolt's function objects. Compiled by the host compiler and by the front end.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration

// clang-format off
#define BOLT_DETAIL_FOR_EACH_FUNCTOR(X)         \
  X(square,        T,    UNARY,  a * a)         \
  X(cube,          T,    UNARY,  a * a * a)     \
  X(negate,        T,    UNARY,  -a)            \
  X(identity,      T,    UNARY,  a)             \
  X(plus,          T,    BINARY, a + b)         \
  X(minus,         T,    BINARY, a - b)         \
  X(multiplies,    T,    BINARY, a * b)         \
  X(divides,       T,    BINARY, a / b)         \
  X(modulus,       T,    BINARY, a % b)         \
  X(bit_and,       T,    BINARY, a & b)         \
  X(bit_or,        T,    BINARY, a | b)         \
  X(bit_xor,       T,    BINARY, a ^ b)         \
  X(maximum,       T,    BINARY, a > b ? a : b) \
  X(minimum,       T,    BINARY, a < b ? a : b) \
  X(logical_not,   bool, UNARY,  !a)            \
  X(equal_to,      bool, BINARY, a == b)        \
  X(not_equal_to,  bool, BINARY, a != b)        \
  X(less,          bool, BINARY, a < b)         \
  X(greater,       bool, BINARY, a > b)         \
  X(less_equal,    bool, BINARY, a <= b)        \
  X(greater_equal, bool, BINARY, a >= b)        \
  X(logical_and,   bool, BINARY, a && b)        \
  X(logical_or,    bool, BINARY, a || b)
// clang-format on

#define BOLT_DETAIL_UNARY(A, B) (const A& a)
#define BOLT_DETAIL_BINARY(A, B) (const A& a, const B& b)

#define BOLT_DETAIL_FUNCTOR(name, Result, ARITY, expression)                                      \
  template <typename T = void>                                                                    \
  struct name {                                                                                   \
    using bolt_operand = T;                                                                       \
    Result operator() BOLT_DETAIL_##ARITY(T, T) const { return static_cast<Result>(expression); } \
  };

/// `name<>` takes operands of any types, as in the standard.
#define BOLT_DETAIL_TRANSPARENT_FUNCTOR(name, Result, ARITY, expression) \
  template <>                                                            \
  struct name<void> {                                                    \
    using is_transparent = void;                                         \
    template <class A, class B = A>                                      \
    auto operator() BOLT_DETAIL_##ARITY(A, B) const                      \
      requires requires { expression; }                                  \
    {                                                                    \
      return expression;                                                 \
    }                                                                    \
  };
// NOLINTEND(bugprone-macro-parentheses)

namespace bolt::cl {

BOLT_DETAIL_FOR_EACH_FUNCTOR(BOLT_DETAIL_FUNCTOR)
BOLT_DETAIL_FOR_EACH_FUNCTOR(BOLT_DETAIL_TRANSPARENT_FUNCTOR)

namespace detail {

/// The predicate behind `count`. Bolt 1.x programs register it for their types.
template <class T>
struct CountIfEqual {
  T value;

  template <class Item>
  bool operator()(Item item) const {
    return item == value;
  }
};

}  // namespace detail
}  // namespace bolt::cl
