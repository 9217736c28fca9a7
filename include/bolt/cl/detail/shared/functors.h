// Bolt's function objects. Compiled by the host compiler and by the front end.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration

// clang-format off
#define BOLT_DETAIL_FOR_EACH_FUNCTOR(X)                     \
  X(square,        T,    (const T& a),             a * a)         \
  X(cube,          T,    (const T& a),             a * a * a)     \
  X(negate,        T,    (const T& a),             -a)            \
  X(identity,      T,    (const T& a),             a)             \
  X(plus,          T,    (const T& a, const T& b), a + b)         \
  X(minus,         T,    (const T& a, const T& b), a - b)         \
  X(multiplies,    T,    (const T& a, const T& b), a * b)         \
  X(divides,       T,    (const T& a, const T& b), a / b)         \
  X(modulus,       T,    (const T& a, const T& b), a % b)         \
  X(bit_and,       T,    (const T& a, const T& b), a & b)         \
  X(bit_or,        T,    (const T& a, const T& b), a | b)         \
  X(bit_xor,       T,    (const T& a, const T& b), a ^ b)         \
  X(maximum,       T,    (const T& a, const T& b), a > b ? a : b) \
  X(minimum,       T,    (const T& a, const T& b), a < b ? a : b) \
  X(logical_not,   bool, (const T& a),             !a)            \
  X(equal_to,      bool, (const T& a, const T& b), a == b)        \
  X(not_equal_to,  bool, (const T& a, const T& b), a != b)        \
  X(less,          bool, (const T& a, const T& b), a < b)         \
  X(greater,       bool, (const T& a, const T& b), a > b)         \
  X(less_equal,    bool, (const T& a, const T& b), a <= b)        \
  X(greater_equal, bool, (const T& a, const T& b), a >= b)        \
  X(logical_and,   bool, (const T& a, const T& b), a && b)        \
  X(logical_or,    bool, (const T& a, const T& b), a || b)
// clang-format on

#define BOLT_DETAIL_FUNCTOR(name, Result, parameters, expression)                  \
  template <typename T>                                                            \
  struct name {                                                                    \
    using bolt_operand = T;                                                        \
    Result operator() parameters const { return static_cast<Result>(expression); } \
  };

// NOLINTEND(bugprone-macro-parentheses)

namespace bolt::cl {

BOLT_DETAIL_FOR_EACH_FUNCTOR(BOLT_DETAIL_FUNCTOR)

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
