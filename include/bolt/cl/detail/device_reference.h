// The proxy that stands for one element of a device_vector.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/device_storage.h"

namespace bolt::cl {
template <class T>
class device_vector;
}

// No algorithm lives here, and no template argument of these types names bolt::cl, so
// argument-dependent lookup never makes a program's unqualified `find(...)` ambiguous.
namespace bolt::cl::detail::iterators {

/// Elements travel as bytes, so `T` needs no default constructor.
template <class T>
T load_element(const DeviceStorage& storage, std::size_t index) {
  alignas(T) std::array<std::byte, sizeof(T)> bytes;
  storage.read(index, bytes.data());
  return *std::launder(reinterpret_cast<T*>(bytes.data()));
}

template <class T>
class DeviceReference {
 public:
  DeviceReference(device_vector<T>& container, std::size_t index)
      : container_(&container), index_(index) {}
  DeviceReference(const DeviceReference&) = default;

  operator T() const { return load_element<T>(container_->storage_, index_); }

  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment): assigning
  // changes the element and not the proxy, and std::indirectly_writable asks for const
  const DeviceReference& operator=(const T& value) const {
    container_->storage_.write(index_, std::addressof(value));
    return *this;
  }
  const DeviceReference& operator=(const DeviceReference& other) const {
    return *this = other.operator T();
  }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

  device_vector<T>& getContainer() const { return *container_; }
  std::size_t getIndex() const { return index_; }

  // NOLINTNEXTLINE(bugprone-exception-escape,performance-noexcept-swap): a transfer can fail
  friend void swap(DeviceReference a, DeviceReference b) {
    const T kept = a;
    a = b;
    b = kept;
  }

 private:
  device_vector<T>* container_;
  std::size_t index_;
};

/// The element behind a proxy; anything else as it is.
template <class T>
const T& value_of(const T& value) {
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): used within one expression
}
template <class T>
T value_of(const DeviceReference<T>& proxy) {
  return proxy;
}

template <class T>
using ValueOf = std::remove_cvref_t<decltype(iterators::value_of(std::declval<T>()))>;

// A conversion does not reach a class's member or template operators, and std::sort and its kin
// compare proxies directly. These forward to whichever comparisons the class has. They take
// forwarding references, or a member operator that is not const would tie with them.

template <class T>
inline constexpr bool is_class_proxy = false;
template <class T>
inline constexpr bool is_class_proxy<DeviceReference<T>> = std::is_class_v<T>;

template <class A, class B>
concept EitherIsClassProxy =
    is_class_proxy<std::remove_cvref_t<A>> || is_class_proxy<std::remove_cvref_t<B>>;

#define BOLT_DETAIL_FORWARD_COMPARISON(op)                                              \
  template <class A, class B>                                                           \
    requires EitherIsClassProxy<A, B> &&                                                \
             requires(A& a, B& b) { iterators::value_of(a) op iterators::value_of(b); } \
  bool operator op(A&& a, B&& b) {                                                      \
    return iterators::value_of(a) op iterators::value_of(b);                            \
  }
BOLT_DETAIL_FORWARD_COMPARISON(==)
BOLT_DETAIL_FORWARD_COMPARISON(!=)
BOLT_DETAIL_FORWARD_COMPARISON(<)
BOLT_DETAIL_FORWARD_COMPARISON(>)
BOLT_DETAIL_FORWARD_COMPARISON(<=)
BOLT_DETAIL_FORWARD_COMPARISON(>=)
#undef BOLT_DETAIL_FORWARD_COMPARISON

}  // namespace bolt::cl::detail::iterators
