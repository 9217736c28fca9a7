// The four iterators of a device_vector: a container and an index.
#pragma once

#include <compare>
#include <cstddef>
#include <iterator>
#include <memory>
#include <string>
#include <type_traits>

#include "bolt/cl/detail/container/device_reference.h"
#include "bolt/cl/detail/container/device_storage.h"
#include "bolt/cl/detail/source/type_traits.h"
#include "bolt/cl/iterator/iterator_categories.h"

namespace bolt::cl::detail::iterators {

/// What `it->member` reads from: a copy of the element.
template <class T>
struct ElementCopy {
  T value;
  const T* operator->() const { return std::addressof(value); }
};

template <class T, bool Const, bool Reversed>
class DeviceIterator {
  using Container = std::conditional_t<Const, const device_vector<T>, device_vector<T>>;
  static constexpr std::ptrdiff_t step = Reversed ? -1 : 1;

 public:
  using iterator_category = device_vector_tag;
  using value_type = T;
  using difference_type = std::ptrdiff_t;
  using reference = std::conditional_t<Const, T, const DeviceReference<T>>;
  using pointer = ElementCopy<T>;

  /// The index of the element addressed.
  difference_type m_Index = 0;

  DeviceIterator() = default;

  /// Addresses element `index`, or `index - 1` if reversed.
  DeviceIterator(Container& container, difference_type index)
      : m_Index(Reversed ? index - 1 : index), container_(&container) {}

  template <bool OtherConst>
    requires(Const && !OtherConst)
  DeviceIterator(const DeviceIterator<T, OtherConst, Reversed>& other)
      : m_Index(other.m_Index), container_(other.container_) {}

  Container& getContainer() const { return *container_; }
  const DeviceStorage& storage() const { return container_->storage_; }

  /// The index of the element addressed.
  difference_type getIndex() const { return m_Index; }

  /// A forward iterator gives itself; a reverse one, as in the standard, the forward iterator one
  /// past its element.
  DeviceIterator<T, Const, false> base() const {
    DeviceIterator<T, Const, false> forward;
    forward.container_ = container_;
    forward.m_Index = Reversed ? m_Index + 1 : m_Index;
    return forward;
  }

  difference_type distance_to(const DeviceIterator<T, true, Reversed>& other) const {
    return (other.m_Index - m_Index) * step;
  }

  reference operator*() const { return (*container_)[static_cast<std::size_t>(m_Index)]; }
  reference operator[](difference_type n) const { return *(*this + n); }
  pointer operator->() const {
    return {load_element<T>(storage(), static_cast<std::size_t>(m_Index))};
  }

  DeviceIterator& operator+=(difference_type n) {
    m_Index += n * step;
    return *this;
  }
  DeviceIterator& operator-=(difference_type n) { return *this += -n; }
  DeviceIterator& operator++() { return *this += 1; }
  DeviceIterator& operator--() { return *this -= 1; }
  DeviceIterator operator++(int) { return ++*this - 1; }
  DeviceIterator operator--(int) { return --*this + 1; }

  friend DeviceIterator operator+(DeviceIterator it, difference_type n) { return it += n; }
  friend DeviceIterator operator+(difference_type n, DeviceIterator it) { return it += n; }
  friend DeviceIterator operator-(DeviceIterator it, difference_type n) { return it -= n; }
  friend difference_type operator-(const DeviceIterator& a, const DeviceIterator& b) {
    return (a.m_Index - b.m_Index) * step;
  }

  /// Iterators of different containers are unequal.
  friend bool operator==(const DeviceIterator&, const DeviceIterator&) = default;
  friend std::strong_ordering operator<=>(const DeviceIterator& a, const DeviceIterator& b) {
    return a - b <=> 0;
  }

 private:
  template <class, bool, bool>
  friend class DeviceIterator;
  friend class device_vector<T>;

  Container* container_ = nullptr;
};

}  // namespace bolt::cl::detail::iterators

namespace bolt::cl::detail {

template <class It>
inline constexpr bool is_device_iterator = false;
template <class T, bool Const, bool Reversed>
inline constexpr bool is_device_iterator<iterators::DeviceIterator<T, Const, Reversed>> = true;

template <class It>
inline constexpr bool is_const_device_iterator = false;
template <class T, bool Reversed>
inline constexpr bool is_const_device_iterator<iterators::DeviceIterator<T, true, Reversed>> = true;

template <class It>
inline constexpr bool is_reversed_device_iterator = false;
template <class T, bool Const>
inline constexpr bool is_reversed_device_iterator<iterators::DeviceIterator<T, Const, true>> = true;

template <class T, bool Const, bool Reversed>
struct Structure<iterators::DeviceIterator<T, Const, Reversed>> {
  static std::string name() {
    return "bolt::cl::device_vector" + argument_list<T>() + "::" + (Const ? "const_" : "") +
           (Reversed ? "reverse_" : "") + "iterator";
  }
  static void add_code_of_parts(CodeList& /*list*/) {}
};

}  // namespace bolt::cl::detail
