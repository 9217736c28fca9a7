// Iterators whose item i is a random number that depends only on a seed and on i.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/error.h"
#include "bolt/cl/detail/shared/philox.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

namespace detail::iterators {

/// A range is `it, it + n`.
template <class T, template <class...> class Form>
class RandomIterator : public Facade<RandomIterator<T, Form>, random_iterator_tag, T> {
  using Drawn = BuiltIn<T>;
  using Distribution = Form<Drawn, Drawn, Drawn>;

 public:
  static constexpr bool is_resident = true;

  RandomIterator() = default;
  RandomIterator(std::uint64_t seed, Distribution distribution)
      : seed_(seed), distribution_(distribution) {}

  T operator*() const { return accessor({}).load(0); }
  void advance(std::ptrdiff_t n) { position_ += n; }
  std::ptrdiff_t distance_to(const RandomIterator& other) const {
    return other.position_ - position_;
  }
  auto accessor(Use /*use*/) const {
    return detail::converted<T>(
        detail::make_accessor<accessors::PhiloxItems, Drawn>(distribution_, seed_, position_));
  }

 private:
  std::uint64_t seed_ = 0;
  Distribution distribution_{};
  Index position_ = 0;
};

/// The point between a `half` and the one below it.
template <class Half>
float least_rounded_to(Half number) {
  float gap = std::numeric_limits<Half>::denorm_min();
  while (Half(number - gap) == number) gap *= 2;
  return (+number + +Half(number - gap)) / 2;
}

}  // namespace detail::iterators

template <class T>
using uniform_iterator =
    detail::iterators::RandomIterator<T, detail::accessors::UniformDistribution>;

template <class T>
using normal_iterator = detail::iterators::RandomIterator<T, detail::accessors::NormalDistribution>;

/// Integers from `low` to `high`, or floating-point numbers from `low` up to, but without, `high`.
template <detail::Number T>
  requires(!std::same_as<T, long double>)
uniform_iterator<T> make_uniform_iterator(std::uint64_t seed, T low, T high) {
  if (!(low <= high) || !std::isfinite(low) || !std::isfinite(high)) {
    throw detail::Error(CL_INVALID_VALUE,
                        "a uniform_iterator's bounds must be finite, with the low one first");
  }
  if constexpr (std::is_class_v<T>) {
    return {seed, {low, low < high ? detail::iterators::least_rounded_to(high) : +high}};
  } else {
    return {seed, {low, high}};
  }
}

template <detail::Number T>
  requires detail::OneOf<detail::BuiltIn<T>, float, double>
normal_iterator<T> make_normal_iterator(std::uint64_t seed, T mean = 0, T deviation = 1) {
  return {seed, {mean, deviation}};
}

}  // namespace bolt::cl
