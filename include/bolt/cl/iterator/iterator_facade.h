// The arithmetic that Bolt's iterators share. Not for use by programs.
#pragma once

#include <compare>
#include <cstddef>
#include <memory>

#include "bolt/cl/iterator/iterator_traits.h"

// Iterators live apart from the algorithms, so that argument-dependent lookup does not make a
// program's unqualified `find(...)` ambiguous.
namespace bolt::cl::detail::iterators {

/// What `it->member` reads from: a copy of the element.
template <class T>
struct ElementCopy {
  T value;
  const T* operator->() const { return std::addressof(value); }
};

/// `Derived` gives `operator*`, `advance(n)` and `distance_to(other)`, and for the algorithms
/// `accessor(use)` or `output_accessor(use)`.
template <class Derived, class Category, class Value, class Reference = Value>
class Facade {
 public:
  using iterator_category = Category;
  using value_type = Value;
  using reference = Reference;
  using pointer = ElementCopy<Value>;
  using difference_type = std::ptrdiff_t;

  reference operator[](difference_type n) const { return *(self() + n); }
  pointer operator->() const { return {*self()}; }

  Derived& operator+=(difference_type n) {
    auto& it = static_cast<Derived&>(*this);
    it.advance(n);
    return it;
  }
  Derived& operator-=(difference_type n) { return *this += -n; }
  Derived& operator++() { return *this += 1; }
  Derived& operator--() { return *this -= 1; }
  Derived operator++(int) { return ++*this - 1; }
  Derived operator--(int) { return --*this + 1; }

  friend Derived operator+(Derived it, difference_type n) { return it += n; }
  friend Derived operator+(difference_type n, Derived it) { return it += n; }
  friend Derived operator-(Derived it, difference_type n) { return it -= n; }
  friend difference_type operator-(const Derived& a, const Derived& b) { return b.distance_to(a); }
  friend bool operator==(const Derived& a, const Derived& b) { return a.equals(b); }
  friend std::strong_ordering operator<=>(const Derived& a, const Derived& b) {
    return a - b <=> 0;
  }

 private:
  friend Derived;
  Facade() = default;

  bool equals(const Derived& other) const { return self() - other == 0; }
  const Derived& self() const { return static_cast<const Derived&>(*this); }
};

}  // namespace bolt::cl::detail::iterators
