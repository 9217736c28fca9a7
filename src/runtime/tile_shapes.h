// Shapes of tiles that replace those of the launchers' table.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>

namespace bolt::cl::detail {

struct TileShape {
  std::int64_t threads = 1;
  /// Of the items that each work-item holds.
  std::int64_t bytes = 1;
  std::int64_t groups_per_unit = 1;

  auto operator<=>(const TileShape&) const = default;
};

/// By the number of the row.
using TileShapes = std::map<std::size_t, TileShape>;

}  // namespace bolt::cl::detail
