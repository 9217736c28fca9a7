// An iterator whose item i is `start + i`.
#pragma once

#include <type_traits>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

namespace detail::iterators {

/// `T` is a number, or a class with `operator+` and a constructor from `int`. A range is
/// `it, it + n`, or for numbers two iterators with different starts.
template <class T>
class counting_iterator : public Facade<counting_iterator<T>, counting_iterator_tag, T> {
 public:
  static constexpr bool is_resident = true;

  std::ptrdiff_t m_Index = 0;

  counting_iterator() = default;
  counting_iterator(const T& start) : start_(start) {}
  counting_iterator(const T& start, const control& /*ctl*/) : start_(start) {}

  T operator*() const { return accessor({}).load(0); }
  void advance(std::ptrdiff_t n) { m_Index += n; }

  std::ptrdiff_t distance_to(const counting_iterator& other) const {
    const std::ptrdiff_t steps = other.m_Index - m_Index;
    if constexpr (Number<T>) {
      using Wide = JointOf<T, std::ptrdiff_t>;
      return steps + static_cast<std::ptrdiff_t>(static_cast<Wide>(other.start_) - start_);
    } else {
      return steps;
    }
  }

  accessors::Counting<T, T, Index> accessor(Use /*use*/) const { return {start_, m_Index}; }

 private:
  T start_{};
};

}  // namespace detail::iterators

using detail::iterators::counting_iterator;

template <class T>
counting_iterator<detail::iterators::ValueOf<T>> make_counting_iterator(T start) {
  return {detail::iterators::value_of(start)};
}

}  // namespace bolt::cl
