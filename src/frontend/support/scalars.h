// The vocabulary of types that the parser and the typed form share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace bolt::cl::detail::frontend {

/// Plain `char` and `double` come in two forms, of which the target chooses one. `signed_long` is
/// OpenCL's `long`, and `narrow_long` the host's where that has 32 bits.
enum class Scalar : std::uint8_t {
  boolean,
  plain_char,
  plain_char_unsigned,
  signed_char,
  unsigned_char,
  signed_short,
  unsigned_short,
  signed_int,
  unsigned_int,
  narrow_long,
  unsigned_narrow_long,
  signed_long,
  unsigned_long,
  signed_long_long,
  unsigned_long_long,
  half,
  single,
  demoted_double,
  native_double,
};

struct ScalarTraits {
  std::string_view cpp_name;
  std::string_view opencl_name;
  std::size_t size;
  bool is_signed;
  /// Orders the usual arithmetic conversions.
  int rank;
};

inline constexpr std::array<ScalarTraits, 19> scalar_traits{{
    {"bool", "uchar", 1, false, 0},
    {"char", "char", 1, true, 1},
    {"char", "uchar", 1, false, 1},
    {"signed char", "char", 1, true, 1},
    {"unsigned char", "uchar", 1, false, 1},
    {"short", "short", 2, true, 2},
    {"unsigned short", "ushort", 2, false, 2},
    {"int", "int", 4, true, 3},
    {"unsigned int", "uint", 4, false, 3},
    {"long", "int", 4, true, 4},
    {"unsigned long", "uint", 4, false, 4},
    {"long", "long", 8, true, 4},
    {"unsigned long", "ulong", 8, false, 4},
    {"long long", "long", 8, true, 5},
    {"unsigned long long", "ulong", 8, false, 5},
    {"half", "half", 2, true, 6},
    {"float", "float", 4, true, 7},
    {"double", "float", 4, true, 8},
    {"double", "double", 8, true, 8},
}};

constexpr const ScalarTraits& traits(Scalar scalar) {
  return scalar_traits[static_cast<std::size_t>(scalar)];
}

constexpr bool is_floating(Scalar scalar) { return scalar >= Scalar::half; }

constexpr Scalar unsigned_of(Scalar integer) {
  if (!traits(integer).is_signed) return integer;
  return static_cast<Scalar>(static_cast<int>(integer) + 1);
}

/// A scalar (width 1) or a vector, as OpenCL C names it.
struct OpenClType {
  Scalar scalar;
  std::size_t width;
};

constexpr std::optional<std::size_t> vector_width(std::string_view digits) {
  if (digits.empty()) return 1;
  if (digits == "16") return 16;
  if (digits == "2" || digits == "3" || digits == "4" || digits == "8") return digits[0] - '0';
  return std::nullopt;
}

/// Recognises `uint`, `half`, `float4` and their kin.
constexpr std::optional<OpenClType> opencl_type(std::string_view name) {
  using enum Scalar;
  for (const Scalar scalar :
       {signed_char, unsigned_char, signed_short, unsigned_short, signed_int, unsigned_int,
        signed_long, unsigned_long, half, single, native_double}) {
    const std::string_view stem = traits(scalar).opencl_name;
    if (!name.starts_with(stem)) continue;
    if (const auto width = vector_width(name.substr(stem.size())))
      return OpenClType{scalar, *width};
  }
  return std::nullopt;
}

/// An address space. Lowering infers the `unknown` ones. No source can name `argument`: it is the
/// global memory of a kernel's argument that all work-items share, and so may not change.
enum class Space : std::uint8_t { unknown, in_private, global, local, constant, argument };

constexpr std::string_view name_of(Space space) {
  constexpr std::array names{"private", "private", "global", "local", "constant", "global"};
  return names[static_cast<std::size_t>(space)];
}

struct Qualifiers {
  bool is_const = false;
  bool is_volatile = false;
  bool is_restrict = false;
  Space space = Space::unknown;

  auto operator<=>(const Qualifiers&) const = default;

  constexpr Qualifiers operator|(Qualifiers other) const {
    return {is_const || other.is_const, is_volatile || other.is_volatile,
            is_restrict || other.is_restrict, other.space == Space::unknown ? space : other.space};
  }

  /// Whether this is at least as const and volatile as `other`.
  constexpr bool covers(Qualifiers other) const {
    return (is_const || !other.is_const) && (is_volatile || !other.is_volatile);
  }
};

/// A scalar's value. Integers are extended to 64 bits by their own signedness.
struct Number {
  std::uint64_t bits = 0;
  double real = 0;

  bool operator==(const Number&) const = default;
  std::int64_t as_signed() const { return static_cast<std::int64_t>(bits); }
};

}  // namespace bolt::cl::detail::frontend
