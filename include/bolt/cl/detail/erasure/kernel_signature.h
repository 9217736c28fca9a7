// A kernel's parameters and arguments as run-time values, so that launching is no template.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/erasure/device_type.h"
#include "bolt/cl/view.h"

namespace bolt::cl::detail {

struct ParameterType {
  enum class Kind : std::uint8_t { value, view, const_view, local_view };

  Kind kind;
  const DeviceType* type;
  /// Of a view's items; otherwise `type`.
  const DeviceType* item;
  std::string_view spelling;

  bool is_view() const { return kind == Kind::view || kind == Kind::const_view; }
};

/// One for each parameter: the address of the value, or of a view's `ViewedItems` or `LocalItems`.
using Arguments = std::span<const void* const>;

template <class T>
struct Passing {
  static_assert(!std::is_reference_v<T> && !std::is_pointer_v<T>,
                "a kernel takes no reference or pointer: pass a value or a bolt::cl::view");
  static_assert(Bytewise<T>,
                "a kernel's arguments are copied as bytes: pass a container as a bolt::cl::view");

  static constexpr auto kind = ParameterType::Kind::value;
  using Item = T;
  static const void* erase(const T& value) { return std::addressof(value); }
  static T restore(const void* erased) { return *static_cast<const T*>(erased); }
};

template <class View, class Items, ParameterType::Kind Kind>
struct PassingView {
  static constexpr auto kind = Kind;
  using Item = typename View::value_type;
  static const void* erase(const View& view) { return &view.bolt_items(); }
  static View restore(const void* erased) { return View(*static_cast<const Items*>(erased)); }
};

template <class T>
struct Passing<view<T>> : PassingView<view<T>, ViewedItems, ParameterType::Kind::view> {};
template <class T>
struct Passing<view<const T>>
    : PassingView<view<const T>, ViewedItems, ParameterType::Kind::const_view> {};
template <class T>
struct Passing<local_view<T>>
    : PassingView<local_view<T>, LocalItems, ParameterType::Kind::local_view> {};

template <class... Parameters>
std::vector<ParameterType> signature_of() {
  return {{Passing<Parameters>::kind, &device_type<Parameters>(),
           &device_type<typename Passing<Parameters>::Item>(), type_spelling<Parameters>}...};
}

template <class... Parameters>
std::array<const void*, sizeof...(Parameters)> erased(const Parameters&... arguments) {
  return {Passing<Parameters>::erase(arguments)...};
}

/// Runs a kernel's body, as the host compiled it, for one work-item.
using HostBody = void (*)(Arguments);

template <auto Body, class... Parameters>
void call_body([[maybe_unused]] Arguments arguments) {
  [&]<std::size_t... I>(std::index_sequence<I...>) {
    Body(Passing<Parameters>::restore(arguments[I])...);
  }(std::index_sequence_for<Parameters...>());
}

}  // namespace bolt::cl::detail
