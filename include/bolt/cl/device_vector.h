// `device_vector`: a std::vector whose elements live in an OpenCL buffer.
#pragma once

#include <algorithm>
#include <boost/smart_ptr/shared_array.hpp>
#include <compare>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/container/conversion.h"
#include "bolt/cl/detail/container/device_iterator.h"
#include "bolt/cl/detail/container/device_reference.h"
#include "bolt/cl/detail/container/device_storage.h"
#include "bolt/cl/detail/container/element_range.h"
#include "bolt/cl/detail/erasure/device_type.h"

namespace bolt::cl {

/// In the place of a value, leaves new elements uninitialised.
inline constexpr struct no_init_t {
  explicit no_init_t() = default;
} no_init{};

/// The same, unless their type has a default constructor that does something.
inline constexpr struct default_init_t {
  explicit default_init_t() = default;
} default_init{};

/// Members mean what `std::vector`'s do. Elements are moved as bytes and need no device code.
/// A vector keeps the queue of the control it was made with, and every member blocks. A foreign or
/// out-of-range position, a size over `max_size()` or exhausted memory throws `::cl::Error` and
/// leaves the elements as they were. Threads may work on separate elements.
template <class T>
class device_vector {
  static_assert(detail::Bytewise<T>,
                "a device_vector's elements are moved as bytes and never destroyed, so their type "
                "can have no destructor, virtual function or member that owns memory");

  using Proxy = const detail::iterators::DeviceReference<T>;

 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using distance_type = std::ptrdiff_t;
  using reference = const detail::iterators::DeclaredReference<T>;
  using const_reference = const T;
  using pointer = boost::shared_array<T>;
  using const_pointer = boost::shared_array<const T>;
  using iterator = detail::iterators::DeviceIterator<T, false, false>;
  using const_iterator = detail::iterators::DeviceIterator<T, true, false>;
  using reverse_iterator = detail::iterators::DeviceIterator<T, false, true>;
  using const_reverse_iterator = detail::iterators::DeviceIterator<T, true, true>;

  device_vector() : device_vector(control::getDefault()) {}

  device_vector(const control& ctl) : storage_(ctl, sizeof(T), CL_MEM_READ_WRITE, Elements{}) {}

  /// `count` copies of `value`, or with `init` false, uninitialised elements.
  device_vector(size_type count, const T& value = T(), cl_mem_flags flags = CL_MEM_READ_WRITE,
                bool init = true, const control& ctl = control::getDefault())
      : storage_(ctl, sizeof(T), flags, init ? repeated(count, value) : uninitialized(count)) {}

  // These are templates, so that `{}` still means a value or flags.
  device_vector(size_type count, const std::same_as<control> auto& ctl)
      : device_vector(count, T(), ctl) {}
  device_vector(size_type count, const T& value, const std::same_as<control> auto& ctl)
      : device_vector(count, value, CL_MEM_READ_WRITE, true, ctl) {}

  template <detail::OneOf<no_init_t, default_init_t> Init>
  device_vector(size_type count, Init init, const control& ctl = control::getDefault())
      : device_vector(ctl) {
    reserve(count);
    resize(count, init);
  }

  /// Copies `count` elements from `first`, unless `init` is false. Under `CL_MEM_USE_HOST_PTR` it
  /// wraps them instead; they must be an array of `T` that outlives the vector.
  template <detail::ReadableIterator It>
  device_vector(It first, size_type count, cl_mem_flags flags = CL_MEM_READ_WRITE, bool init = true,
                const control& ctl = control::getDefault())
      : storage_(ctl, sizeof(T), flags,
                 init || (flags & CL_MEM_USE_HOST_PTR) ? Range(first, count).elements()
                                                       : uninitialized(count)) {}

  /// Copies the range, or under `CL_MEM_USE_HOST_PTR` wraps it.
  template <detail::ReadableIterator It>
  device_vector(It first, It last, cl_mem_flags flags = CL_MEM_READ_WRITE,
                const control& ctl = control::getDefault())
      : storage_(ctl, sizeof(T), flags, Range(first, last).elements()) {}

  template <detail::ReadableIterator It>
  device_vector(It first, It last, const std::same_as<control> auto& ctl)
      : device_vector(first, last, CL_MEM_READ_WRITE, ctl) {}

  device_vector(std::initializer_list<T> elements, const control& ctl = control::getDefault())
      : device_vector(elements.begin(), elements.end(), CL_MEM_READ_WRITE, ctl) {}

  template <class Allocator>
  device_vector(const std::vector<T, Allocator>& elements,
                const control& ctl = control::getDefault())
      : device_vector(elements.begin(), elements.end(), CL_MEM_READ_WRITE, ctl) {}

  template <detail::OtherItemFor<T> U, class Allocator>
  explicit device_vector(const std::vector<U, Allocator>& elements,
                         const control& ctl = control::getDefault())
      : device_vector(elements.begin(), elements.end(), ctl) {}

  /// Numbers are converted where `copy` would convert them.
  template <detail::OtherItemFor<T> U>
  explicit device_vector(const device_vector<U>& other, const control& ctl = control::getDefault())
      : device_vector(other.size(), no_init, ctl) {
    if (empty()) return;
    if constexpr (std::numeric_limits<T>::is_specialized &&
                  std::numeric_limits<U>::is_specialized && !detail::UsersOwn<T> &&
                  !detail::UsersOwn<U>) {
      if (detail::convert_on_device(ctl, other.begin().storage(), detail::device_type<U>(),
                                    storage_, detail::device_type<T>()))
        return;
    }
    const auto from = other.data();
    std::uninitialized_copy_n(from.get(), size(), mapped<T>(detail::Access::write).get());
  }

  /// Shares `buffer`, which must belong to the context of `ctl`.
  device_vector(const ::cl::Buffer& buffer, const control& ctl = control::getDefault())
      : storage_(ctl, sizeof(T), buffer) {}

  /// These keep the vector's queue and flags.
  device_vector& operator=(std::initializer_list<T> elements) {
    assign(elements);
    return *this;
  }
  template <std::convertible_to<T> U, class Allocator>
  device_vector& operator=(const std::vector<U, Allocator>& elements) {
    assign(elements.begin(), elements.end());
    return *this;
  }
  template <detail::OtherItemFor<T> U>
  device_vector& operator=(const device_vector<U>& elements) {
    assign(elements.begin(), elements.end());
    return *this;
  }

  template <class Allocator>
  operator std::vector<T, Allocator>() const {
    const const_pointer elements = data();
    return std::vector<T, Allocator>(
        elements.get(),
        elements.get() +
            size());  // NOLINT(modernize-return-braced-init-list): two pointers can be two bools
  }

  size_type size() const noexcept { return storage_.size(); }
  size_type capacity() const noexcept { return storage_.capacity(); }
  /// As many elements as the device's largest buffer holds.
  size_type max_size() const { return storage_.max_size(); }
  bool empty() const noexcept { return size() == 0; }

  void reserve(size_type count) { storage_.reserve(count); }
  void resize(size_type count, const T& value = T()) {
    storage_.resize(count, std::addressof(value));
  }
  template <detail::OneOf<no_init_t, default_init_t> Init>
  void resize(size_type count, Init /*init*/) {
    if constexpr (std::is_same_v<Init, no_init_t> || std::is_trivially_default_constructible_v<T>) {
      storage_.resize(count, nullptr);
    } else {
      resize(count);
    }
  }
  void shrink_to_fit() { storage_.shrink_to_fit(); }
  /// Also frees the buffer.
  void clear() { storage_.clear(); }

  Proxy operator[](size_type index) { return {*this, index}; }
  T operator[](size_type index) const {
    return detail::iterators::load_element<T>(storage_, index);
  }
  /// Throws `std::out_of_range`, as `std::vector`'s does.
  Proxy at(size_type index) { return (*this)[checked(index)]; }
  T at(size_type index) const { return (*this)[checked(index)]; }
  Proxy front() { return (*this)[0]; }
  T front() const { return (*this)[0]; }
  Proxy back() { return (*this)[size() - 1]; }
  T back() const { return (*this)[size() - 1]; }

  /// The elements in host memory until the last copy of the handle dies. Null when empty.
  pointer data() { return mapped<T>(detail::Access::read_write); }
  const_pointer data() const { return mapped<const T>(detail::Access::read); }

  /// From this call on, each element access goes to the driver, so that none is ever stale.
  ::cl::Buffer& getBuffer() { return storage_.share(); }
  const ::cl::Buffer& getBuffer() const { return storage_.share(); }

  iterator begin() { return {*this, 0}; }
  iterator end() { return {*this, signed_size()}; }
  const_iterator begin() const { return {*this, 0}; }
  const_iterator end() const { return {*this, signed_size()}; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reverse_iterator rbegin() { return {*this, signed_size()}; }
  reverse_iterator rend() { return {*this, 0}; }
  const_reverse_iterator rbegin() const { return {*this, signed_size()}; }
  const_reverse_iterator rend() const { return {*this, 0}; }
  const_reverse_iterator crbegin() const { return rbegin(); }
  const_reverse_iterator crend() const { return rend(); }

  void push_back(const T& value) { storage_.push_back(std::addressof(value)); }

  template <class... Arguments>
  Proxy emplace_back(Arguments&&... arguments) {
    push_back(T(std::forward<Arguments>(arguments)...));
    return back();
  }

  /// Does nothing when empty.
  void pop_back() {
    if (!empty()) erase(end() - 1);
  }

  void assign(size_type count, const T& value) {
    storage_.replace(0, size(), repeated(count, value), Growth::exact);
  }

  template <detail::ReadableIterator It>
  void assign(It first, It last) {
    storage_.replace(0, size(), Range(first, last).elements(), Growth::exact);
  }

  void assign(std::initializer_list<T> elements) { assign(elements.begin(), elements.end()); }

  template <class... Arguments>
  iterator emplace(const_iterator position, Arguments&&... arguments) {
    return insert(position, T(std::forward<Arguments>(arguments)...));
  }

  iterator insert(const_iterator position, std::initializer_list<T> elements) {
    return insert(position, elements.begin(), elements.end());
  }

  iterator insert(const_iterator position, const T& value) {
    return replace(position, position, repeated(1, value));
  }

  iterator insert(const_iterator position, size_type count, const T& value) {
    return replace(position, position, repeated(count, value));
  }

  template <detail::ReadableIterator It>
  iterator insert(const_iterator position, It first, It last) {
    return replace(position, position, Range(first, last).elements());
  }

  iterator erase(const_iterator position) { return erase(position, position + 1); }
  iterator erase(const_iterator first, const_iterator last) { return replace(first, last, {}); }

  void swap(device_vector& other) noexcept { storage_.swap(other.storage_); }
  friend void swap(device_vector& a, device_vector& b) noexcept { a.swap(b); }

  /// Elements are compared on the host, so they need no device code.
  friend bool operator==(const device_vector& a, const device_vector& b) {
    if (a.size() != b.size()) return false;
    const const_pointer elements = a.data();
    return std::equal(elements.get(), elements.get() + a.size(), b.data().get());
  }
  template <class Allocator>
  friend bool operator==(const device_vector& a, const std::vector<T, Allocator>& b) {
    const const_pointer elements = a.data();
    return std::equal(elements.get(), elements.get() + a.size(), b.begin(), b.end());
  }
  friend auto operator<=>(const device_vector& a, const device_vector& b) {
    const std::vector<T> left = a;
    const std::vector<T> right = b;
    return left <=> right;
  }

 private:
  friend class detail::iterators::DeviceReference<T>;
  template <class, bool, bool>
  friend class detail::iterators::DeviceIterator;

  using Elements = detail::Elements;
  using Growth = detail::DeviceStorage::Growth;
  using Range = detail::ElementRange<T>;

  static Elements uninitialized(size_type count) {
    return {Elements::Source::uninitialized, count};
  }

  static Elements repeated(size_type count, const T& value) {
    return {Elements::Source::repeated, count, std::addressof(value)};
  }

  size_type checked(size_type index) const {
    if (index < size()) return index;
    throw std::out_of_range("device_vector::at: index " + std::to_string(index) +
                            " is not below the size " + std::to_string(size()));
  }

  difference_type signed_size() const noexcept { return static_cast<difference_type>(size()); }

  iterator replace(const_iterator first, const_iterator last, const Elements& elements) {
    if (first.container_ != this || last.container_ != this) detail::throw_foreign_iterator();
    storage_.replace(static_cast<size_type>(first.m_Index), static_cast<size_type>(last.m_Index),
                     elements, Growth::doubling);
    return {*this, first.m_Index};
  }

  template <class Element>
  boost::shared_array<Element> mapped(detail::Access access) const {
    if (empty()) return {};
    std::shared_ptr<std::byte> map = storage_.map(access);
    auto* first = reinterpret_cast<Element*>(map.get());
    return {first, [map = std::move(map)](Element*) mutable { map.reset(); }};
  }

  detail::DeviceStorage storage_;
};

}  // namespace bolt::cl
