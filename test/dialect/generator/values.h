// Scalar types, and expressions that know their type and range.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace generator {

struct Type {
  enum class Kind : std::uint8_t { signed_integer, unsigned_integer, floating };

  const char* name;
  Kind kind;
  /// Value bits, without the sign.
  int digits;
  /// Orders the types as the usual arithmetic conversions do.
  int rank;
  /// Of its literals; null if it has none.
  const char* suffix = nullptr;

  bool is_floating() const { return kind == Kind::floating; }
  bool is_signed_integer() const { return kind == Kind::signed_integer; }
  friend bool operator==(const Type& a, const Type& b) {
    return std::string_view(a.name) == b.name;
  }
};

inline constexpr Type bool_type{"bool", Type::Kind::unsigned_integer, 1, 0};
inline constexpr Type int_type{"int", Type::Kind::signed_integer, 31, 3, ""};
inline constexpr Type unsigned_type{"unsigned", Type::Kind::unsigned_integer, 32, 3, "u"};
/// What `int64_t` is, and `size_t`, on Linux and on Windows.
inline constexpr const char* int64_name = sizeof(long) == 8 ? "long" : "long long";
inline constexpr const char* size_name = sizeof(long) == 8 ? "unsigned long" : "unsigned long long";

inline constexpr Type widest_type{"unsigned long long", Type::Kind::unsigned_integer, 64, 5, "ull"};
inline constexpr Type double_type{"double", Type::Kind::floating, 53, 7, ""};

// Plain `char` is given the range of both its forms.
inline constexpr std::array types{
    bool_type,
    Type{"char", Type::Kind::unsigned_integer, 8, 1},
    Type{"signed char", Type::Kind::signed_integer, 7, 1},
    Type{"unsigned char", Type::Kind::unsigned_integer, 8, 1},
    Type{"short", Type::Kind::signed_integer, 15, 2},
    Type{"unsigned short", Type::Kind::unsigned_integer, 16, 2},
    int_type,
    unsigned_type,
    Type{"long", Type::Kind::signed_integer, std::numeric_limits<long>::digits, 4, "l"},
    Type{"unsigned long", Type::Kind::unsigned_integer, std::numeric_limits<unsigned long>::digits,
         4, "ul"},
    Type{"long long", Type::Kind::signed_integer, 63, 5, "ll"},
    widest_type,
    Type{"float", Type::Kind::floating, 24, 6, "f"},
    double_type};

const Type& type_named(std::string_view name);
Type promoted(const Type& type);
Type common_type(const Type& a, const Type& b);

/// How tightly an expression binds. Only the parentheses that C++ needs are written.
enum class Level : std::uint8_t {
  conditional,
  logical_or,
  logical_and,
  bit_or,
  bit_xor,
  bit_and,
  equality,
  relation,
  shift,
  sum,
  product,
  prefix,
  postfix
};

/// An expression without side effects.
struct Value {
  std::string text;
  Type type;
  Level level = Level::postfix;
  /// An integer lies in [-2^bits, 2^bits).
  int bits = type.digits;

  /// The text, fit to stand where `needed` is the loosest level allowed.
  std::string at(Level needed) const { return level < needed ? '(' + text + ')' : text; }
};

/// `a op b`, of the operands' common type and with its whole range.
Value infix(const Value& a, std::string_view op, const Value& b);

Value int_literal(int value);

/// `pattern` with each `$` replaced by the next part. The braces around the parts fix the order of
/// their evaluation, so that a seed means the same to every compiler.
std::string fill(std::string_view pattern, std::initializer_list<std::string> parts);

std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// `lines` in braces, one level deeper.
std::string braced(std::string_view lines);

}  // namespace generator
