// The proxy that stands for one element of a device_vector.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/container/device_storage.h"
#include "bolt/cl/detail/source/own_assignment.h"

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
class DeviceReference;
template <class T>
class DeclaredReference;

template <class T>
inline constexpr bool is_proxy = false;
template <class T>
inline constexpr bool is_proxy<DeviceReference<T>> = true;
template <class T>
inline constexpr bool is_proxy<DeclaredReference<T>> = true;

template <class P>
concept Proxy = is_proxy<std::remove_cvref_t<P>>;

template <class P, class T>
concept ProxyFor = Proxy<P> && std::same_as<typename std::remove_cvref_t<P>::element_type, T>;

/// What an element of type `T` takes by an `operator=` of its own, and not as a new `T`.
template <class Value, class T>
concept OtherValueFor = !Proxy<Value> && AssignsItsOwnWay<T, Value>;

template <class T>
concept FloatingClass = std::is_class_v<T> && std::numeric_limits<T>::is_iec559;

/// A proxy whose element can be assigned to a `T`, where no conversion of the proxy does that.
template <class P, class T>
concept AssignedTo =
    ProxyFor<P, T> || (Proxy<P> && std::is_class_v<T> &&
                       std::is_assignable_v<T&, typename std::remove_cvref_t<P>::element_type>);

/// A vector gives out const proxies. `auto&& x = v[i]` keeps the const, and is the element.
/// `auto x = v[i]` drops it, and is a variable that starts with the element's value. No constructor
/// can tell the two apart, so each proxy remembers that value. Nothing at all tells `const auto x`
/// from `const auto& x`, so reading either throws where the two would differ.
template <class T>
class DeviceReference {
 public:
  using element_type = T;

  DeviceReference(device_vector<T>& container, std::size_t index)
      : container_(&container), index_(index), origin_(container.storage_.watch()) {
    remember();
  }

  DeviceReference(const DeviceReference& other) : DeviceReference(std::move(other)) {
    if (role_ == Role::unknown) static_cast<void>(remembered_if_current());
    if (role_ != Role::element) return;
    role_ = Role::unknown;
    remember();
  }
  DeviceReference(const DeviceReference&& other) noexcept
      : container_(other.container_),
        index_(other.index_),
        origin_(other.origin_),  // NOLINT(performance-move-constructor-init): `other` is const
        bytes_(other.bytes_),
        late_(other.late_),
        has_value_(other.has_value_),
        role_(other.role_) {}
  DeviceReference(DeviceReference& other) : DeviceReference(std::move(other)) {}
  DeviceReference(DeviceReference&& other) noexcept
      : DeviceReference(static_cast<const DeviceReference&&>(other)) {
    role_ = Role::variable;
  }

  operator T() const& { return role_ == Role::unknown ? remembered_if_current() : present(); }
  /// A temporary is up to date, and `std::swap` moves from a const copy.
  operator T() const&& { return remembered(); }
  operator T() & { return remembered(); }
  operator T() && { return remembered(); }

  // For a `half`, from which C++ would not make a second conversion.
  operator float() const&
    requires FloatingClass<T>
  {
    return operator T();
  }
  operator float() const&&
    requires FloatingClass<T>
  {
    return remembered();
  }
  operator float() &
    requires FloatingClass<T>
  {
    return remembered();
  }

  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment): assigning
  // to a const proxy changes the element
  const DeviceReference& operator=(const T& value) const& {
    if constexpr (has_own_assignment<T> && std::is_copy_assignable_v<T>) {
      assign(value);
    } else {
      store(value);
    }
    return *this;
  }
  DeviceReference& operator=(const T& value) & {
    as_variable() = value;
    return *this;
  }

  template <OtherValueFor<T> Value>
  const DeviceReference& operator=(const Value& value) const& {
    assign(value);
    return *this;
  }
  template <OtherValueFor<T> Value>
  DeviceReference& operator=(const Value& value) & {
    as_variable() = value;
    return *this;
  }

  template <AssignedTo<T> Other, class U = typename std::remove_cvref_t<Other>::element_type>
  const DeviceReference& operator=(Other&& other) const& {
    return *this = std::forward<Other>(other).operator U();
  }
  template <AssignedTo<T> Other, class U = typename std::remove_cvref_t<Other>::element_type>
  DeviceReference& operator=(Other&& other) & {
    return *this = std::forward<Other>(other).operator U();
  }
  const DeviceReference& operator=(const DeviceReference& other) const& {
    return *this = other.operator T();
  }
  DeviceReference& operator=(const DeviceReference& other) & { return *this = other.operator T(); }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

  device_vector<T>& getContainer() const { return *container_; }
  std::size_t getIndex() const { return index_; }

  /// For the library's calls that use the element on the device, and so must not wait for its
  /// value.
  auto bolt_position() const {
    if (role_ == Role::variable) throw_copied_element();
    note_use_as_element();
    forget();
    return container_->cbegin() + static_cast<std::ptrdiff_t>(index_);
  }

  /// For the library's operators. Lets `change` work on the value, and returns what that was.
  T bolt_update(const auto& change) const& {
    T before = present();
    T after = before;
    change(after);
    store(after);
    return before;
  }
  T bolt_update(const auto& change) & { return as_variable().bolt_update(change); }

 private:
  friend class DeclaredReference<T>;

  /// What the program's uses have shown the proxy to be.
  enum class Role : std::uint8_t { unknown, element, variable };

  void note_use_as_element() const {
    if (role_ == Role::unknown) role_ = Role::element;
  }

  const DeviceReference& as_variable() {
    role_ = Role::variable;
    return *this;
  }

  void remember() {
    has_value_ = index_ < container_->size();
    late_ = has_value_ ? container_->storage_.read_now_or_later(index_, bytes_.data()) : nullptr;
  }

  void forget() const {
    late_.reset();
    has_value_ = false;
  }

  T remembered() const {
    if (!has_value_) return load_element<T>(container_->storage_, index_);
    alignas(T) auto bytes = bytes_;
    if (late_) finish_read(*late_, bytes.data());
    return *std::launder(reinterpret_cast<T*>(bytes.data()));
  }

  T remembered_if_current() const {
    if (!has_value_) return remembered();
    alignas(T) auto bytes = bytes_;
    const bool was_just_read = late_ && finish_read(*late_, bytes.data());
    if (!was_just_read) require_unchanged(origin_, index_, bytes);
    return *std::launder(reinterpret_cast<T*>(bytes.data()));
  }

  T present() const {
    return role_ == Role::variable ? remembered() : load_element<T>(container_->storage_, index_);
  }

  /// An item's own `operator=` may keep part of the old value.
  void assign(const auto& value) const {
    bolt_update([&](T& element) { element = value; });
  }

  void store(const T& value) const {
    note_use_as_element();
    forget();
    if (role_ == Role::element) container_->storage_.write(index_, std::addressof(value));
    std::memcpy(bytes_.data(), static_cast<const void*>(std::addressof(value)), sizeof(T));
    has_value_ = true;
  }

  device_vector<T>* container_;
  std::size_t index_;
  /// A copy of an element may outlive the container.
  std::weak_ptr<CoherentBuffer> origin_;
  mutable std::array<std::byte, sizeof(T)> bytes_{};
  /// If set, it has the value in the place of `bytes_`.
  mutable std::shared_ptr<LateRead> late_;
  mutable bool has_value_ = false;
  mutable Role role_ = Role::unknown;
};

/// A proxy that the program has declared as `device_vector<T>::reference`, and so is the element.
template <class T>
class DeclaredReference : public DeviceReference<T> {
 public:
  DeclaredReference(const DeviceReference<T>& element) : DeviceReference<T>(std::move(element)) {
    this->note_use_as_element();
  }
  DeclaredReference(device_vector<T>& container, std::size_t index)
      : DeclaredReference(container[index]) {}

  using DeviceReference<T>::operator=;
};

/// The element behind a proxy; anything else as it is.
template <class T>
  requires(!Proxy<T>)
const T& value_of(const T& value) {
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): used within one expression
}
template <Proxy P, class T = typename std::remove_cvref_t<P>::element_type>
T value_of(P&& proxy) {
  return std::forward<P>(proxy).operator T();
}

template <class T>
using ValueOf = std::remove_cvref_t<decltype(iterators::value_of(std::declval<T>()))>;

}  // namespace bolt::cl::detail::iterators
