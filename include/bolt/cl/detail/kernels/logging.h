// What BOLT_ASSERT and BOLT_PRINT expand to on the host. The front end's logging.cl gives the same
// names their meaning on the device, for code that reaches it with the host's macros expanded.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string_view>
#include <type_traits>

/// Unqualified, because on the device it is a macro that can drop its argument.
constexpr void bolt_detail_log(bool /*was_logged*/) {}

namespace bolt::cl::detail::logging {

enum Section : std::uint8_t { failures, prints };

/// Whether this thread is running users' code for a call that has asserts on.
extern constinit thread_local bool thread_logs;

constexpr bool is_on() { return !std::is_constant_evaluated() && thread_logs; }

/// One use of a macro.
struct Site {
  int line;
  std::string_view file;
  std::string_view condition;
  /// The values' expressions, with their commas.
  std::string_view expressions;
};

constexpr Site log_site(int line, const char* file, const char* condition,
                        const char* expressions) {
  return {line, file, condition, expressions};
}

struct ValueType {
  /// OpenCL's name for the scalar, `bool`, or `string` for an array of `char`.
  std::string_view element;
  std::size_t count = 1;
  bool is_array = false;
};

struct Value {
  ValueType type;
  const void* bytes;
};

template <class T>
constexpr std::string_view element_name() {
  if constexpr (std::is_enum_v<T>) {
    return element_name<std::underlying_type_t<T>>();
  } else if constexpr (std::is_same_v<T, bool>) {
    return "bool";
  } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    return sizeof(T) == sizeof(float) ? "float" : "double";
  } else {
    static_assert(std::is_integral_v<T>,
                  "BOLT_ASSERT and BOLT_PRINT take numbers, enumerators, vectors, arrays of "
                  "numbers and string literals");
    constexpr std::array<std::string_view, 4> names{"uchar", "ushort", "uint", "ulong"};
    return names[std::countr_zero(sizeof(T))].substr(std::is_signed_v<T> ? 1 : 0);
  }
}

template <class T>
inline constexpr ValueType type_of{element_name<T>()};

// NOLINTBEGIN(modernize-avoid-c-arrays): what device code has
template <class T, std::size_t N>
inline constexpr ValueType type_of<T[N]>{std::is_same_v<T, char> ? "string" : element_name<T>(), N,
                                         true};
// NOLINTEND(modernize-avoid-c-arrays)

/// `cl_float4` and its kin.
template <class T>
  requires std::is_union_v<T> && std::is_array_v<decltype(T::s)>
inline constexpr ValueType type_of<T>{element_name<std::remove_extent_t<decltype(T::s)>>(),
                                      std::extent_v<decltype(T::s)>};

void add_to_log(Section section, const Site& site, std::initializer_list<Value> values);

/// Takes copies where it can, so that the caller's variables stay in registers while asserts are
/// off.
template <class T>
using Copy = std::conditional_t<std::is_array_v<T>, const T&, std::remove_cv_t<T>>;

template <class... Copies>
void log_copies(Section section, const Site& site, Copies... values) {
  logging::add_to_log(section, site,
                      {{type_of<std::remove_cvref_t<Copies>>, std::addressof(values)}...});
}

template <class... Values>
bool log_record(Section section, const Site& site, const Values&... values) {
  logging::log_copies<Copy<Values>...>(section, site, values...);
  return true;
}

}  // namespace bolt::cl::detail::logging
