// An output that assigns `f(item)` to another.
#pragma once

#include <cstddef>
#include <utility>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/accessors/assignable.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

namespace detail::iterators {

template <class F, class It>
struct TransformingAssignment {
  F f;
  It out;

  template <class T>
    requires Functor<F, ValueOf<T>>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): a proxy is assigned through const
  const TransformingAssignment& operator=(const T& item) const {
    F own = f;
    Items<It>{out, {}}.store(0, accessors::call(own, iterators::value_of(item)));
    return *this;
  }
};

/// Its `char` items mean nothing: it takes whatever `f` does.
template <class F, class It>
class transform_output_iterator
    : public Facade<transform_output_iterator<F, It>, transform_output_iterator_tag, char,
                    TransformingAssignment<F, It>> {
 public:
  static constexpr bool is_output = true;
  static constexpr bool is_write_only = true;
  static constexpr bool is_resident = detail::is_resident<It>;

  transform_output_iterator() = default;
  transform_output_iterator(It base, F f) : base_(std::move(base)), f_(std::move(f)) {}

  const It& base() const { return base_; }
  F functor() const { return f_.get(); }

  TransformingAssignment<F, It> operator*() const { return {functor(), base_}; }
  void advance(std::ptrdiff_t n) { base_ += n; }
  std::ptrdiff_t distance_to(const transform_output_iterator& other) const {
    return other.base_ - base_;
  }
  auto output_accessor(Use use) const {
    // An operator= from the functor's result may keep part of the old item.
    if (std::is_class_v<ItemOf<It>> && use.written == nullptr) use.access = Access::write_some;
    return detail::make_accessor<accessors::Transforming, char>(
        functor(), detail::accessor_of<Flow::output>(base_, use));
  }
  template <bool Before>
  Index room_for(Index wanted) const {
    return detail::room_at<Before>(base_, wanted);
  }

 private:
  It base_{};
  Assignable<F> f_;
};

}  // namespace detail::iterators

using detail::iterators::transform_output_iterator;

template <class F, detail::OutputIterator It>
transform_output_iterator<F, It> make_transform_output_iterator(It base, F f = F()) {
  return {base, f};
}

}  // namespace bolt::cl
