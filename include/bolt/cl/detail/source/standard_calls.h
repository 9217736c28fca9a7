// Asks the host's compiler whether a plain `max(a, b)` at the place of a macro calls `std::max`.
// The device cannot see the `using` that would make it so, nor the user's own function of the name.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

/// Keeps a function-like macro of the name before it from applying.
#define BOLT_DETAIL_NO_MACRO()

// clang-format off
#define BOLT_DETAIL_QUESTION \
  []<class BoltT>([[maybe_unused]] const BoltT& bolt_x, [[maybe_unused]] auto bolt_order)

// These go around requirements, and make a lambda that gives `true_type` for a number that meets
// them. Clang's constraints miss a template's local using-declarations, and in a lambda's body GCC
// rejects the name of a data member.
#ifdef __clang__
#define BOLT_DETAIL_WHETHER BOLT_DETAIL_QUESTION { return ::std::bool_constant<requires {
#define BOLT_DETAIL_HOLDS }>(); }
#else
#define BOLT_DETAIL_WHETHER BOLT_DETAIL_QUESTION requires requires {
#define BOLT_DETAIL_HOLDS } { return ::std::true_type(); }
#endif

/// The `StandardCalls` of this place. A question starts with a form that only the standard's
/// function has, so that no template of the user's is instantiated for numbers.
#define BOLT_DETAIL_STANDARD_CALLS                                                                \
  ::bolt::cl::detail::call_probes::ask(                                                           \
      BOLT_DETAIL_WHETHER                                                                         \
        min BOLT_DETAIL_NO_MACRO()({bolt_x}, bolt_order);                                         \
        { min BOLT_DETAIL_NO_MACRO()(bolt_x, bolt_x) } -> ::std::same_as<const BoltT&>;           \
      BOLT_DETAIL_HOLDS,                                                                          \
      BOLT_DETAIL_WHETHER                                                                         \
        max BOLT_DETAIL_NO_MACRO()({bolt_x}, bolt_order);                                         \
        { max BOLT_DETAIL_NO_MACRO()(bolt_x, bolt_x) } -> ::std::same_as<const BoltT&>;           \
      BOLT_DETAIL_HOLDS,                                                                          \
      BOLT_DETAIL_WHETHER                                                                         \
        clamp BOLT_DETAIL_NO_MACRO()(bolt_x, {bolt_x}, {bolt_x}, bolt_order);                     \
        { clamp BOLT_DETAIL_NO_MACRO()(bolt_x, bolt_x, bolt_x) } -> ::std::same_as<const BoltT&>; \
      BOLT_DETAIL_HOLDS,                                                                          \
      BOLT_DETAIL_WHETHER                                                                         \
        requires ::std::is_unsigned_v<BoltT>;                                                     \
        requires !requires { popcount BOLT_DETAIL_NO_MACRO()(+(bolt_x != BoltT())); };            \
        popcount BOLT_DETAIL_NO_MACRO()(bolt_x);                                                  \
      BOLT_DETAIL_HOLDS)
// clang-format on

namespace bolt::cl::detail {

/// A bit for each of `call_probes::names` with arguments of each of `call_probes::types`, the
/// names of the first type lowest. It is set if that call binds to the standard's function.
using StandardCalls = std::uint64_t;

namespace call_probes {

/// The standard's functions that OpenCL has namesakes of, but for those of <math.h>.
inline constexpr auto names = std::to_array<std::string_view>({"min", "max", "clamp", "popcount"});

inline constexpr auto types = std::to_array<std::string_view>(
    {"bool", "char", "signed char", "unsigned char", "short", "unsigned short", "int",
     "unsigned int", "long", "unsigned long", "long long", "unsigned long long", "float",
     "double"});

struct Order {
  template <class T>
  constexpr bool operator()(const T& a, const T& b) const {
    return a < b;
  }
};

template <class Question, class T>
concept Holds = std::invoke_result_t<Question, T, Order>::value;

template <class T, class... Questions>
consteval StandardCalls answers_for() {
  StandardCalls all = 0;
  unsigned place = 0;
  ((all |= StandardCalls{Holds<Questions, T>} << place++), ...);
  return all;
}

template <class... Types, class... Questions>
constexpr StandardCalls answers_for_each(Questions... /*questions*/) {
  StandardCalls all = 0;
  std::size_t place = 0;
  ((all |= answers_for<Types, Questions...>() << (place++ * names.size())), ...);
  return all;
}

template <class... Questions>
constexpr StandardCalls ask([[maybe_unused]] Questions... questions) {
  // Most places see none of the names, which one type is enough to show.
  if constexpr (answers_for<unsigned char, Questions...>() == 0) {
    return 0;
  } else {
    return answers_for_each<bool, char, signed char, unsigned char, short, unsigned short, int,
                            unsigned, long, unsigned long, long long, unsigned long long, float,
                            double>(questions...);
  }
}

}  // namespace call_probes
}  // namespace bolt::cl::detail
