// Points, boxes and the Morton curve.
#pragma once

#include <bolt/cl/algorithm.h>
#include <bolt/cl/vec.h>

#include <algorithm>
#include <cstddef>

namespace particles {

namespace bc = bolt::cl;
using bc::device_vector, bc::float3, bc::int3, bc::view;

inline float squared_length(float3 v) { return dot(v, v); }

struct Box {
  float3 low, high;

  Box operator|(const Box& other) const { return {min(low, other.low), max(high, other.high)}; }
  bool operator==(const Box&) const = default;

  float squared_distance_to(float3 p) const { return squared_length(p - min(max(p, low), high)); }
};

/// The curve visits 1024^3 cells of the unit cube.
constexpr int curve_levels = 10;

/// Among `2^levels` cells on each axis. A point outside the cube gets the nearest.
inline int3 cell_of(float3 p, int levels) {
  const auto side = static_cast<float>(1 << levels);
  return int3(min(max(p * side, float3(0)), float3(side - 1)));
}

/// Moves bit `i` of ten to bit `3i`.
inline unsigned spread_bits(int coordinate) {
  auto bits = static_cast<unsigned>(coordinate);
  bits = (bits | bits << 16) & 0x030000FFU;
  bits = (bits | bits << 8) & 0x0300F00FU;
  bits = (bits | bits << 4) & 0x030C30C3U;
  return (bits | bits << 2) & 0x09249249U;
}

/// A cell's place on the curve. Without its last three bits, it is that of the cell twice as wide.
inline unsigned morton_code(int3 cell) {
  return spread_bits(cell.x) << 2 | spread_bits(cell.y) << 1 | spread_bits(cell.z);
}

/// Sorts the points along the curve, and returns their codes. The grid and the tree both rest on
/// it.
inline device_vector<unsigned> sort_along_curve(device_vector<float3>& points) {
  device_vector<unsigned> codes(points.size());
  bc::ranges::transform(points, codes,
                        [](float3 p) { return morton_code(cell_of(p, curve_levels)); });
  bc::ranges::sort_by_key(codes, points);
  return codes;
}

}  // namespace particles
