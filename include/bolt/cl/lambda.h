// BOLT_LAMBDA: a lambda that runs on the host and on the device.
#pragma once

#include <algorithm>
#include <array>
#include <boost/preprocessor/seq/enum.hpp>
#include <boost/preprocessor/seq/transform.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

#include "bolt/cl/clcode.h"
#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/erasure/device_type.h"
#include "bolt/cl/detail/source/lambda_text.h"
#include "bolt/cl/view.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists and parts of a declaration

/// `BOLT_LAMBDA((a, b), (float x) { return a * x + b; })` copies the variables `a` and `b`. Write
/// `()` to capture nothing.
#define BOLT_LAMBDA(captures, ...)                                                           \
  ::bolt::cl::detail::make_lambda(                                                           \
      [] {                                                                                   \
        return ::bolt::cl::detail::LambdaText{                                               \
            #captures, BOLT_DETAIL_SIGNATURE,                                                \
            BOLT_DETAIL_CODE(#__VA_ARGS__, STRINGIFY_CODE(__VA_ARGS__), BOLT_DETAIL_SCOPE)}; \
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

struct Capture {
  enum class Kind : std::uint8_t {
    value,
    /// A `Snapshot`.
    reference,
    const_reference,
    /// An iterator of a view, whose type is given.
    position,
    // These keep the lambda on the host.
    pointer,
    iterator,
    owner,
    large,
    own_copy,
    whole_vector
  };

  const DeviceType& type;
  Kind kind;
};

using CaptureList = std::initializer_list<Capture>;

/// A lambda is a struct on the device, templated on the types that it takes from around it.
Code lambda_definition(const LambdaText& text, CaptureList captures);
std::string lambda_name(const LambdaText& text, CaptureList captures);

/// Adds the code of each of those types, or the reason why a capture cannot go to the device.
void add_code_of_captures(const LambdaText& text, CaptureList captures, CodeList& list);

/// A variable that is captured by reference. The device reads the copy, and the host the variable.
template <class T>
class Snapshot {
 public:
  explicit Snapshot(T& variable) : variable_(std::addressof(variable)) {
    std::memcpy(copy_.data(), static_cast<const void*>(variable_), sizeof(T));
  }
  operator T&() const { return *variable_; }

 private:
  alignas(T) std::array<std::byte, sizeof(T)> copy_{};
  T* variable_;
};

template <class T>
Capture capture_of(std::type_identity<T> /*held*/) {
  using enum Capture::Kind;
  if constexpr (std::is_pointer_v<std::remove_all_extents_t<T>>) return {device_type<T>(), pointer};
  return {device_type<T>(), std::input_or_output_iterator<T> ? iterator : value};
}

template <class T>
Capture capture_of(std::type_identity<iterators::ViewIterator<T>> /*held*/) {
  return {device_type<view<T>>(), Capture::Kind::position};
}

template <class T>
Capture capture_of(std::type_identity<Snapshot<T>> /*held*/) {
  using enum Capture::Kind;
  const Capture copy = detail::capture_of(std::type_identity<std::remove_const_t<T>>());
  if (copy.kind != value) return copy;
  return {copy.type, std::is_const_v<T> ? const_reference : reference};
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
/// `Site()()` gives the `LambdaText`, and `Bind()(captures...)` the host's closure.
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
  std::invoke_result_t<Closure, Arguments...> operator()(Arguments&&... arguments) const
      noexcept(std::is_nothrow_invocable_v<Closure, Arguments...>) {
    // Warnings about conversions stay in a system header, as they do when `std::` calls a lambda.
    return std::invoke(closure(std::index_sequence_for<Captures...>()),
                       std::forward<Arguments>(arguments)...);
  }

 private:
  template <std::size_t... I>
  Closure closure(std::index_sequence<I...> /*captures*/) const {
    return Bind()(*std::launder(reinterpret_cast<const Captures*>(bytes_.data() + offsets[I]))...);
  }

  std::array<std::byte, std::max<std::size_t>(offsets.back(), 1)> bytes_{};
};

/// A plain lambda without captures still converts to a pointer to a function.
template <class Site, class Bind>
  requires std::default_initializable<std::invoke_result_t<Bind>>
class Lambda<Site, Bind> : public std::invoke_result_t<Bind> {};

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
    return lambda_name(Site()(), {detail::capture_of(std::type_identity<Captures>())...});
  }
  static Code definition() {
    return lambda_definition(Site()(), {detail::capture_of(std::type_identity<Captures>())...});
  }
  static void add_code_of_parts(CodeList& list) {
    add_code_of_captures(Site()(), {detail::capture_of(std::type_identity<Captures>())...}, list);
  }
};

template <LocalClass T>
struct Structure<T> {
  static std::string name() { return lambda_name(T::bolt_text(), {}); }
  static void add_code_of_parts(CodeList& list) { add_code_of_captures(T::bolt_text(), {}, list); }
};

}  // namespace bolt::cl::detail

template <bolt::cl::detail::LocalClass T>
struct ClCode<T> : bolt::cl::detail::CodeTraits<ClCode<T>> {
  static bolt::cl::detail::Code definition() {
    return bolt::cl::detail::lambda_definition(T::bolt_text(), {});
  }
};

template <class Site, class Bind, class... Captures>
struct ClCode<bolt::cl::detail::Lambda<Site, Bind, Captures...>>
    : bolt::cl::detail::CodeTraits<ClCode<bolt::cl::detail::Lambda<Site, Bind, Captures...>>> {
  static bolt::cl::detail::Code definition() {
    using Lambda = bolt::cl::detail::Lambda<Site, Bind, Captures...>;
    return bolt::cl::detail::Structure<Lambda>::definition();
  }
};
