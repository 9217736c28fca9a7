// An iterator whose item i is the tuple of several iterators' items i.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <tuple>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/linking.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

namespace detail::iterators {

/// An output if all its iterators are. Position and equality come from the first alone.
template <class... Its>
  requires(sizeof...(Its) > 0)
class zip_iterator
    : public Facade<zip_iterator<Its...>, zip_iterator_tag, std::tuple<ItemOf<Its>...>,
                    std::tuple<std::iter_reference_t<Its>...>> {
  using References = std::tuple<std::iter_reference_t<Its>...>;

 public:
  static constexpr bool is_output = (OutputIterator<Its> && ...);
  static constexpr bool is_write_only = (WriteOnly<Its> || ...);
  static constexpr bool is_resident = (detail::is_resident<Its> && ...);

  zip_iterator() = default;
  explicit zip_iterator(Its... iterators) : iterators_(iterators...) {}
  zip_iterator(const std::tuple<Its...>& iterators) : iterators_(iterators) {}

  template <class... Others>
    requires(sizeof...(Others) == sizeof...(Its)) && (std::convertible_to<Others, Its> && ...)
  zip_iterator(const zip_iterator<Others...>& other) : iterators_(other.base()) {}

  const std::tuple<Its...>& base() const { return iterators_; }
  const std::tuple<Its...>& get_iterator_tuple() const { return iterators_; }

  References operator*() const {
    return std::apply([](const Its&... each) { return References(*each...); }, iterators_);
  }
  void advance(std::ptrdiff_t n) {
    std::apply([n](Its&... each) { ((each += n), ...); }, iterators_);
  }
  std::ptrdiff_t distance_to(const zip_iterator& other) const {
    return std::get<0>(other.iterators_) - std::get<0>(iterators_);
  }

  template <Flow Way = Flow::input>
  auto accessor(Use use) const {
    const auto chain = [use](const Its&... each) {
      return detail::linked(detail::accessor_of<Way>(each, use)...);
    };
    return detail::make_accessor<accessors::Zipped, std::tuple<ItemOf<Its>...>>(
        std::apply(chain, iterators_));
  }
  auto output_accessor(Use use) const { return accessor<Flow::output>(use); }
  template <bool Before>
  Index room_for(Index wanted) const {
    return std::apply(
        [wanted](const Its&... each) {
          return std::min({detail::room_at<Before>(each, wanted)...});
        },
        iterators_);
  }

 private:
  std::tuple<Its...> iterators_;
};

template <class... Its>
zip_iterator(std::tuple<Its...>) -> zip_iterator<Its...>;

/// Thrust's spelling of the same.
template <class... Its>
class zip_iterator<std::tuple<Its...>> : public zip_iterator<Its...> {
  using Zip = zip_iterator<Its...>;

 public:
  using Zip::Zip;
  zip_iterator() = default;
  zip_iterator(const Zip& other) : Zip(other) {}

  zip_iterator& operator+=(std::ptrdiff_t n) {
    this->advance(n);
    return *this;
  }
  zip_iterator& operator-=(std::ptrdiff_t n) { return *this += -n; }
  zip_iterator& operator++() { return *this += 1; }
  zip_iterator& operator--() { return *this -= 1; }
  zip_iterator operator++(int) { return ++*this - 1; }
  zip_iterator operator--(int) { return --*this + 1; }

  friend zip_iterator operator+(zip_iterator it, std::ptrdiff_t n) { return it += n; }
  friend zip_iterator operator+(std::ptrdiff_t n, zip_iterator it) { return it += n; }
  friend zip_iterator operator-(zip_iterator it, std::ptrdiff_t n) { return it -= n; }
};

}  // namespace detail::iterators

using detail::iterators::zip_iterator;

template <detail::Iterator... Its>
zip_iterator<Its...> make_zip_iterator(Its... iterators) {
  return zip_iterator<Its...>(iterators...);
}

template <detail::Iterator... Its>
zip_iterator<Its...> make_zip_iterator(const std::tuple<Its...>& iterators) {
  return std::make_from_tuple<zip_iterator<Its...>>(iterators);
}

}  // namespace bolt::cl
