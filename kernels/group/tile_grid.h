// How a single-pass kernel cuts its range into tiles. Compiled by the host compiler and by the
// front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// Code that tests each item's position takes far more registers, and a kernel pays for its most
/// demanding path. So what fills no tile goes in tiles of fewer rows.
constexpr int short_rows(int rows) { return rows <= 5 ? rows : 3; }

/// The positions from `first + skipped` up to `first + end`.
struct TileBounds {
  Index first;
  int skipped;
  int end;
};

/// The tiles start `lead` positions before the range, which aligns their vectors. Short tiles come
/// before and after the full ones.
struct TileGrid {
  Index count;
  int full_tiles;
  int lead;

  TileBounds bounds(int number, int tile, int short_tile) const {
    const int past_lead = lead > 0 ? number - 1 : number;
    const int full_before = past_lead < 0 ? 0 : past_lead < full_tiles ? past_lead : full_tiles;
    const Index first = Index{full_before} * tile + ((number - full_before) * short_tile - lead);
    const int length = past_lead >= 0 && past_lead < full_tiles ? tile : short_tile;
    return {first, number == 0 ? lead : 0,
            count - first < length ? static_cast<int>(count - first) : length};
  }
};

}  // namespace bolt::cl::detail::accessors
