// The four iterators of a device_vector: a container and an index.
#pragma once

#include <cstddef>
#include <string>
#include <type_traits>

#include "bolt/cl/clcode.h"
#include "bolt/cl/detail/container/device_storage.h"
#include "bolt/cl/detail/container/element_operators.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl::detail::iterators {

template <class T, bool Const>
using DeviceItem = std::conditional_t<Const, T, const DeviceReference<T>>;

template <class T, bool Const, bool Reversed>
class DeviceIterator : public Facade<DeviceIterator<T, Const, Reversed>, device_vector_tag, T,
                                     DeviceItem<T, Const>> {
  using Container = std::conditional_t<Const, const device_vector<T>, device_vector<T>>;
  static constexpr std::ptrdiff_t step = Reversed ? -1 : 1;

 public:
  /// The index of the element addressed.
  std::ptrdiff_t m_Index = 0;

  DeviceIterator() = default;

  /// Addresses element `index`, or `index - 1` if reversed.
  DeviceIterator(Container& container, std::ptrdiff_t index)
      : m_Index(Reversed ? index - 1 : index), container_(&container) {}

  template <bool OtherConst>
    requires(Const && !OtherConst)
  DeviceIterator(const DeviceIterator<T, OtherConst, Reversed>& other)
      : m_Index(other.m_Index), container_(other.container_) {}

  Container& getContainer() const { return *container_; }
  const DeviceStorage& storage() const { return container_->storage_; }

  /// The index of the element addressed.
  std::ptrdiff_t getIndex() const { return m_Index; }

  /// A forward iterator gives itself; a reverse one, as in the standard, the forward iterator one
  /// past its element.
  DeviceIterator<T, Const, false> base() const {
    DeviceIterator<T, Const, false> forward;
    forward.container_ = container_;
    forward.m_Index = Reversed ? m_Index + 1 : m_Index;
    return forward;
  }

  std::ptrdiff_t distance_to(const DeviceIterator<T, true, Reversed>& other) const {
    return (other.m_Index - m_Index) * step;
  }

  DeviceItem<T, Const> operator*() const {
    return (*container_)[static_cast<std::size_t>(m_Index)];
  }
  ElementCopy<T> operator->() const {
    return {load_element<T>(storage(), static_cast<std::size_t>(m_Index))};
  }

  void advance(std::ptrdiff_t n) { m_Index += n * step; }
  /// Iterators of different containers are unequal.
  bool equals(const DeviceIterator& other) const {
    return container_ == other.container_ && m_Index == other.m_Index;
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
