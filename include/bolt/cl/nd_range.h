// The work-items of a launch.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>

namespace bolt::cl {

namespace detail {
template <class... Sizes>
concept OneToThreeSizes =
    sizeof...(Sizes) >= 1 && sizeof...(Sizes) <= 3 && (std::integral<Sizes> && ...);
}

/// Work-items in one to three dimensions. The launch checks the sizes.
class nd_range {
 public:
  struct shape {
    unsigned dimensions = 0;
    std::array<std::size_t, 3> sizes{1, 1, 1};
  };

  template <class... Sizes>
    requires detail::OneToThreeSizes<Sizes...>
  nd_range(Sizes... sizes) : global_(shape_of(sizes...)) {}

  /// The same work-items in groups of these sizes, which must divide the range's.
  template <class... Sizes>
    requires detail::OneToThreeSizes<Sizes...>
  nd_range in_groups_of(Sizes... sizes) const {
    nd_range grouped = *this;
    grouped.group_ = shape_of(sizes...);
    return grouped;
  }

  const shape& global() const { return global_; }
  /// Of no dimensions if the launch may choose.
  const shape& group() const { return group_; }

 private:
  template <class... Sizes>
  static shape shape_of(Sizes... sizes) {
    shape made;
    ((made.sizes[made.dimensions++] = static_cast<std::size_t>(sizes)), ...);
    return made;
  }

  shape global_;
  shape group_;
};

}  // namespace bolt::cl
