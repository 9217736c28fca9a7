// BOLT_LAMBDA: a lambda that runs on the host and on the device.
#pragma once

#include <algorithm>
#include <array>
#include <boost/preprocessor/seq/enum.hpp>
#include <boost/preprocessor/seq/transform.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/clcode.h"
#include "bolt/cl/detail/erasure/device_type.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists and parts of a declaration

/// `BOLT_LAMBDA((a, b), (float x) { return a * x + b; })` copies the variables `a` and `b`. Write
/// `()` to capture nothing.
#define BOLT_LAMBDA(captures, ...)                                                           \
  ::bolt::cl::detail::make_lambda(                                                           \
      [] {                                                                                   \
        return ::bolt::cl::detail::lambda_code(                                              \
            #captures, __PRETTY_FUNCTION__,                                                  \
            BOLT_DETAIL_CODE(#__VA_ARGS__, STRINGIFY_CODE(__VA_ARGS__), BOLT_DETAIL_SCOPE)); \
      },                                                                                     \
      [](BOLT_DETAIL_CAPTURE_PARAMETERS captures) {                                          \
        return [&] __VA_ARGS__;                                                              \
      } BOLT_DETAIL_CAPTURE_ARGUMENTS captures)

#define BOLT_DETAIL_CAPTURE_ARGUMENTS(...) __VA_OPT__(, ) __VA_ARGS__
#define BOLT_DETAIL_CAPTURE_PARAMETER(step, data, name) [[maybe_unused]] const auto& name
#define BOLT_DETAIL_CAPTURE_PARAMETERS(...)                                            \
  __VA_OPT__(BOOST_PP_SEQ_ENUM(BOOST_PP_SEQ_TRANSFORM(BOLT_DETAIL_CAPTURE_PARAMETER, , \
                                                      BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))))

// NOLINTEND(bugprone-macro-parentheses)

namespace bolt::cl::detail {

/// A device struct, templated on the captures' types if there are any.
struct LambdaCode {
  std::string name;
  Code definition;
  std::vector<std::string> captures;
};

/// `captures` is the list of names; `body` runs from the parameters to the closing brace.
/// `function` is the `__PRETTY_FUNCTION__` of a lambda at the same place.
LambdaCode lambda_code(std::string_view captures, std::string_view function, Code body);

struct Capture {
  enum class Kind : std::uint8_t { value, pointer, iterator };

  const DeviceType& type;
  Kind kind;
};

/// Adds the code of each capture, or the reason why it cannot go to the device.
void add_code_of_captures(const LambdaCode& lambda, std::initializer_list<Capture> captures,
                          CodeList& list);

template <class T>
Capture capture_of() {
  using enum Capture::Kind;
  if constexpr (std::is_pointer_v<std::remove_all_extents_t<T>>) return {device_type<T>(), pointer};
  return {device_type<T>(), std::input_or_output_iterator<T> ? iterator : value};
}

/// Where the members of a struct of these types start, and where the last one ends.
template <class... Members>
constexpr std::array<std::size_t, sizeof...(Members) + 1> member_offsets() {
  std::array<std::size_t, sizeof...(Members) + 1> offsets{};
  [[maybe_unused]] auto place = [next = offsets.begin()](std::size_t size,
                                                         std::size_t alignment) mutable {
    const std::size_t start = (*next + alignment - 1) / alignment * alignment;
    *next++ = start;
    *next = start + size;
  };
  (place(sizeof(Members), alignof(Members)), ...);
  return offsets;
}

/// Holds the captures as the device struct does; a closure's layout is the compiler's secret.
/// `Site()()` gives the device code, and `Bind()(captures...)` the host's closure.
template <class Site, class Bind, class... Captures>
class alignas(std::max({alignof(char), alignof(Captures)...})) Lambda {
  static constexpr auto offsets = member_offsets<Captures...>();
  using Closure = std::invoke_result_t<Bind, const Captures&...>;

 public:
  explicit Lambda(const Captures&... captures) {
    [[maybe_unused]] const std::size_t* offset = offsets.data();
    (std::memcpy(bytes_.data() + *offset++, static_cast<const void*>(std::addressof(captures)),
                 sizeof(Captures)),
     ...);
  }

  template <class... Arguments>
  std::invoke_result_t<Closure, Arguments...> operator()(Arguments&&... arguments) const {
    return closure(std::index_sequence_for<Captures...>())(std::forward<Arguments>(arguments)...);
  }

 private:
  template <std::size_t... I>
  Closure closure(std::index_sequence<I...> /*captures*/) const {
    return Bind()(*std::launder(reinterpret_cast<const Captures*>(bytes_.data() + offsets[I]))...);
  }

  std::array<std::byte, std::max<std::size_t>(offsets.back(), 1)> bytes_{};
};

template <class Site, class Bind, class... Captures>
Lambda<Site, Bind, Captures...> make_lambda(Site /*site*/, Bind /*bind*/,
                                            const Captures&... captures) {
  static_assert((Bytewise<Captures> && ...),
                "BOLT_LAMBDA copies its captures as bytes, so none may own memory: capture a "
                "bolt::cl::view of a device_vector, and not the container");
  return Lambda<Site, Bind, Captures...>(captures...);
}

template <class Site, class Bind, class... Captures>
struct Structure<Lambda<Site, Bind, Captures...>> {
  static std::string name() {
    if constexpr (sizeof...(Captures) == 0) {
      return Site()().name;
    } else {
      return Site()().name + argument_list<Captures...>();
    }
  }
  static void add_code_of_parts(CodeList& list) {
    add_code_of_captures(Site()(), {capture_of<Captures>()...}, list);
  }
};

}  // namespace bolt::cl::detail

template <class Site, class Bind, class... Captures>
struct ClCode<bolt::cl::detail::Lambda<Site, Bind, Captures...>>
    : bolt::cl::detail::CodeTraits<ClCode<bolt::cl::detail::Lambda<Site, Bind, Captures...>>> {
  static bolt::cl::detail::Code definition() { return Site()().definition; }
};
