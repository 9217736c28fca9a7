// An iterator whose every item is one value. A range is `it, it + n`.
#pragma once

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

namespace detail::iterators {

template <class T>
class constant_iterator : public Facade<constant_iterator<T>, constant_iterator_tag, T> {
 public:
  static constexpr bool is_resident = true;

  std::ptrdiff_t m_Index = 0;

  constant_iterator() = default;
  constant_iterator(const T& value) : value_(value) {}
  constant_iterator(const T& value, const control& /*ctl*/) : value_(value) {}

  T operator*() const { return value_; }
  void advance(std::ptrdiff_t n) { m_Index += n; }
  std::ptrdiff_t distance_to(const constant_iterator& other) const {
    return other.m_Index - m_Index;
  }
  auto accessor(Use /*use*/) const { return detail::constant(value_); }

 private:
  T value_{};
};

}  // namespace detail::iterators

using detail::iterators::constant_iterator;

template <class T>
constant_iterator<detail::iterators::ValueOf<T>> make_constant_iterator(T value) {
  return {detail::iterators::value_of(value)};
}

}  // namespace bolt::cl
