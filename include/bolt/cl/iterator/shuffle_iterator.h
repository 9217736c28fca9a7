// An iterator over the numbers below a count, in an order that a seed chooses.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <type_traits>
#include <utility>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/error.h"
#include "bolt/cl/detail/shared/shuffling.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

namespace detail {

template <class G>
concept RandomEngine = std::uniform_random_bit_generator<std::remove_reference_t<G>>;

std::uint64_t seed_from(RandomEngine auto& engine) {
  return std::uniform_int_distribution<std::uint64_t>()(engine);
}

namespace iterators {

/// The range is `it, it + count`. Its order is that which `shuffle` gives for the same seed.
template <std::integral T>
class shuffle_iterator : public Facade<shuffle_iterator<T>, shuffle_iterator_tag, T> {
 public:
  static constexpr bool is_resident = true;

  shuffle_iterator() = default;
  shuffle_iterator(T count, std::uint64_t seed)
      : order_(accessors::shuffling(detail::length(count), seed)) {}
  template <RandomEngine G>
  shuffle_iterator(T count, G&& engine) : shuffle_iterator(count, detail::seed_from(engine)) {}

  T operator*() const { return accessor({.count = 1}).load(0); }
  void advance(std::ptrdiff_t n) { position_ += n; }
  std::ptrdiff_t distance_to(const shuffle_iterator& other) const {
    return other.position_ - position_;
  }

  auto accessor(Use use) const {
    if (position_ < 0 || use.count > order_.count - position_) {
      throw Error(CL_INVALID_VALUE, "a shuffle_iterator has only " + std::to_string(order_.count) +
                                        " items, and " + std::to_string(use.count) +
                                        " are wanted from position " + std::to_string(position_));
    }
    return detail::converted<T>(detail::strided(order_, position_, 1));
  }

 private:
  decltype(accessors::shuffling(0, 0)) order_{};
  Index position_ = 0;
};

}  // namespace iterators
}  // namespace detail

using detail::iterators::shuffle_iterator;

/// `seed` is an integer, or a random engine from which one is drawn.
template <std::integral T, class Seed>
shuffle_iterator<T> make_shuffle_iterator(T count, Seed&& seed) {
  if constexpr (detail::RandomEngine<Seed>) {
    return {count, seed};
  } else {
    return {count, static_cast<std::uint64_t>(seed)};
  }
}

}  // namespace bolt::cl
