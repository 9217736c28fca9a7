// An output that hands each item, with its position, to a functor.
#pragma once

#include <cstddef>
#include <utility>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/accessors/assignable.h"
#include "bolt/cl/detail/shared/adapted.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

namespace detail::iterators {

template <class F>
struct TabulatingAssignment {
  F f;
  Index position;

  template <class T>
    requires Functor<F, Index, ValueOf<T>>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): a proxy is assigned through const
  const TabulatingAssignment& operator=(const T& item) const {
    accessors::Tabulating<char, F, Index>{f, position}.store(0, iterators::value_of(item));
    return *this;
  }
};

/// `it[i] = item` calls `f(i, item)`. Its `char` items mean nothing.
template <class F>
class tabulate_output_iterator
    : public Facade<tabulate_output_iterator<F>, tabulate_output_iterator_tag, char,
                    TabulatingAssignment<F>> {
 public:
  static constexpr bool is_output = true;
  static constexpr bool is_write_only = true;
  static constexpr bool is_resident = true;

  tabulate_output_iterator() = default;
  explicit tabulate_output_iterator(F f) : f_(std::move(f)) {}

  TabulatingAssignment<F> operator*() const { return {f_.get(), position_}; }
  void advance(std::ptrdiff_t n) { position_ += n; }
  std::ptrdiff_t distance_to(const tabulate_output_iterator& other) const {
    return other.position_ - position_;
  }
  auto output_accessor(Use /*use*/) const {
    return detail::make_accessor<accessors::Tabulating, char>(f_.get(), position_);
  }

 private:
  Assignable<F> f_;
  Index position_ = 0;
};

}  // namespace detail::iterators

using detail::iterators::tabulate_output_iterator;

template <class F>
tabulate_output_iterator<F> make_tabulate_output_iterator(F f) {
  return tabulate_output_iterator<F>(std::move(f));
}

}  // namespace bolt::cl
