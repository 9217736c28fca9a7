// An iterator whose item i is `elements[indices[i]]`.
#pragma once

#include <concepts>
#include <iterator>
#include <utility>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

namespace detail::iterators {

/// Position and equality come from the index iterator alone.
template <class Elements, class Indices>
class permutation_iterator
    : public Facade<permutation_iterator<Elements, Indices>, permutation_iterator_tag,
                    ItemOf<Elements>, std::iter_reference_t<Elements>> {
 public:
  using memory_system = typename bolt::cl::memory_system<Elements>::type;
  static constexpr bool is_output = OutputIterator<Elements>;
  static constexpr bool is_resident = detail::is_resident<Elements> && detail::is_resident<Indices>;

  permutation_iterator() = default;
  permutation_iterator(Elements elements, Indices indices)
      : elements_(std::move(elements)), indices_(std::move(indices)) {}

  template <std::convertible_to<Elements> OtherElements, std::convertible_to<Indices> OtherIndices>
  permutation_iterator(const permutation_iterator<OtherElements, OtherIndices>& other)
      : elements_(other.elements_), indices_(other.indices_) {}

  const Indices& base() const { return indices_; }

  std::iter_reference_t<Elements> operator*() const {
    const ItemOf<Indices> index = *indices_;
    return elements_[static_cast<std::ptrdiff_t>(index)];
  }
  void advance(std::ptrdiff_t n) { indices_ += n; }
  std::ptrdiff_t distance_to(const permutation_iterator& other) const {
    return other.indices_ - indices_;
  }
  auto accessor(Use use) const {
    return detail::permuted(elements_, detail::accessor_of(indices_, use), Access::read,
                            use.reach == Reach::indexed ? use.lookups : use.count);
  }
  auto output_accessor(Use use) const {
    if constexpr (is_resident) {
      return detail::permuted<Flow::output>(
          elements_, detail::source(indices_, use.count, use.reach),
          use.access == Access::read_write ? use.access : Access::write_some);
    } else {
      return Items<permutation_iterator>{*this, use};
    }
  }
  template <bool Before>
  Index room_for(Index wanted) const {
    return detail::room_at<Before>(indices_, wanted);
  }

 private:
  template <class, class>
  friend class permutation_iterator;

  Elements elements_{};
  Indices indices_{};
};

}  // namespace detail::iterators

using detail::iterators::permutation_iterator;

template <detail::Iterator Elements, detail::Iterator Indices>
permutation_iterator<Elements, Indices> make_permutation_iterator(Elements elements,
                                                                  Indices indices) {
  return {elements, indices};
}

}  // namespace bolt::cl
