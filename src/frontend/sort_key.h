// What the front end has proved about a comparator.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace bolt::cl::detail::frontend {

/// The comparator orders items as these numbers of theirs, with -0 equal to +0 and NaNs last.
struct SortKey {
  struct Part {
    std::size_t bytes = 0;
    bool is_signed = false;
    bool is_floating = false;
    bool descends = false;
  };

  /// The most significant first. None if there is no proof.
  std::vector<Part> parts{};
  /// Whether the proof holds only where no part is a NaN.
  bool excludes_nans = false;
  /// Set if an item's bytes are those of its only part.
  std::optional<Part> whole_item{};
  /// Whether the parts are integer members that leave no byte of an item out. They then tell it.
  bool fills_item = false;
};

}  // namespace bolt::cl::detail::frontend
