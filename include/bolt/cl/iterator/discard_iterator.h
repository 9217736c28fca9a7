// An output that forgets what it is given.
#pragma once

#include <cstddef>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

namespace detail::iterators {

struct AnyAssignment {
  template <class T>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): a proxy is assigned through const
  const AnyAssignment& operator=(const T& /*item*/) const {
    return *this;
  }
};

/// Its `char` items mean nothing.
class discard_iterator
    : public Facade<discard_iterator, discard_iterator_tag, char, AnyAssignment> {
 public:
  static constexpr bool is_output = true;
  static constexpr bool is_write_only = true;
  static constexpr bool is_resident = true;

  explicit discard_iterator(std::ptrdiff_t position) : position_(position) {}
  discard_iterator() = default;

  AnyAssignment operator*() const { return {}; }
  void advance(std::ptrdiff_t n) { position_ += n; }
  std::ptrdiff_t distance_to(const discard_iterator& other) const {
    return other.position_ - position_;
  }
  static accessors::Discarded<char> output_accessor(Use /*use*/) { return {}; }

 private:
  std::ptrdiff_t position_ = 0;
};

}  // namespace detail::iterators

using detail::iterators::discard_iterator;

inline discard_iterator make_discard_iterator(std::ptrdiff_t position = 0) {
  return discard_iterator(position);
}

}  // namespace bolt::cl
