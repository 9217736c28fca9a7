// An iterator whose item i is `f(it[i])`.
#pragma once

#include <type_traits>
#include <utility>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/accessors/assignable.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

struct use_default {};

namespace detail::iterators {

template <class Given, class Default>
using UnlessDefault = std::conditional_t<std::is_same_v<Given, use_default>, Default, Given>;

template <class F, class It, class Reference, class Value>
using TransformedItem =
    std::remove_cvref_t<UnlessDefault<Value, UnlessDefault<Reference, ResultOf<F, ItemOf<It>>>>>;

/// Items have the type `Value`, else `Reference` as a value, else the type that `f` returns.
template <class F, class It, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public Facade<transform_iterator<F, It, Reference, Value>, transform_iterator_tag,
                    TransformedItem<F, It, Reference, Value>> {
  using Item = TransformedItem<F, It, Reference, Value>;

 public:
  using memory_system = typename bolt::cl::memory_system<It>::type;
  static constexpr bool is_resident = detail::is_resident<It>;

  transform_iterator() = default;
  explicit transform_iterator(It base) : base_(base) {}
  transform_iterator(It base, F f) : base_(std::move(base)), f_(std::move(f)) {}

  template <std::convertible_to<It> Other>
  transform_iterator(const transform_iterator<F, Other, Reference, Value>& other)
      : base_(other.base()), f_(other.functor()) {}

  const It& base() const { return base_; }
  F functor() const { return f_.get(); }

  Item operator*() const {
    F f = functor();
    return static_cast<Item>(accessors::call(f, Items<It>{base_, {}}.load(0)));
  }
  void advance(std::ptrdiff_t n) { base_ += n; }
  std::ptrdiff_t distance_to(const transform_iterator& other) const { return other.base_ - base_; }
  auto accessor(Use use) const {
    return detail::make_accessor<accessors::Transformed, Item>(functor(),
                                                               detail::accessor_of(base_, use));
  }

 private:
  It base_{};
  Assignable<F> f_;
};

}  // namespace detail::iterators

using detail::iterators::transform_iterator;

template <class F, detail::Iterator It>
transform_iterator<F, It> make_transform_iterator(It base, F f = F()) {
  return {base, f};
}

}  // namespace bolt::cl
