// A functor of several arguments, as one that takes the tuples of a zip iterator.
#pragma once

#include <tuple>
#include <utility>

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/shared/unzipping.h"

namespace bolt::cl {

namespace detail::iterators {

template <class F>
class zip_function {
 public:
  zip_function() = default;
  zip_function(F f) : f_(std::move(f)) {}

  F& underlying_function() const { return f_; }

  template <class Tuple>
  decltype(auto) operator()(Tuple&& row) const {
    return std::apply(f_, std::forward<Tuple>(row));
  }

  /// For the library's use.
  auto bolt_frozen() const { return detail::make_accessor<accessors::Unzipping, char>(f_); }

 private:
  /// Its call operator need not be const.
  mutable F f_{};
};

}  // namespace detail::iterators

using detail::iterators::zip_function;

template <class F>
zip_function<F> make_zip_function(F f) {
  return {std::move(f)};
}

}  // namespace bolt::cl
