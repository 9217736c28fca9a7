// An iterator whose item i is `it[i * stride]`.
#pragma once

#include <cstddef>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/error.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

namespace detail::iterators {

/// A range is `it, it + n`. Its end may lie past the memory, since only the position moves.
template <class It>
class strided_iterator : public Facade<strided_iterator<It>, strided_iterator_tag, ItemOf<It>,
                                       std::iter_reference_t<It>> {
 public:
  using memory_system = typename bolt::cl::memory_system<It>::type;
  static constexpr bool is_output = OutputIterator<It>;
  static constexpr bool is_resident = detail::is_resident<It>;

  strided_iterator() = default;
  strided_iterator(It origin, std::ptrdiff_t stride) : origin_(origin), stride_(stride) {
    if (stride == 0) throw Error(CL_INVALID_VALUE, "a strided_iterator's stride must not be zero");
  }

  It base() const { return origin_ + position_ * stride_; }
  std::ptrdiff_t stride() const { return stride_; }

  std::iter_reference_t<It> operator*() const { return *base(); }
  void advance(std::ptrdiff_t n) { position_ += n; }
  std::ptrdiff_t distance_to(const strided_iterator& other) const {
    return (other.origin_ - origin_) / stride_ + other.position_ - position_;
  }

  template <Flow Way = Flow::input>
  auto accessor(Use use) const {
    if constexpr (is_resident) {
      return detail::strided_accessor<Way>(origin_, position_ * stride_, stride_, use);
    } else {
      return Items<strided_iterator>{*this, use};
    }
  }
  auto output_accessor(Use use) const { return accessor<Flow::output>(use); }

  template <bool Before>
  Index room_for(Index wanted) const {
    if constexpr (is_resident) {
      const Index gap = std::max(stride_, -stride_);
      const auto first = Before ? base() - stride_ : base();
      const Index items = (stride_ > 0) != Before ? detail::room_at(first, wanted * gap)
                                                  : detail::room_at<true>(first + 1, wanted * gap);
      return std::max<Index>(items + gap - 1, 0) / gap;
    } else {
      return wanted;
    }
  }

 private:
  It origin_{};
  std::ptrdiff_t stride_ = 1;
  std::ptrdiff_t position_ = 0;
};

}  // namespace detail::iterators

using detail::iterators::strided_iterator;

template <detail::Iterator It>
strided_iterator<It> make_strided_iterator(It origin, std::ptrdiff_t stride) {
  return {origin, stride};
}

}  // namespace bolt::cl
