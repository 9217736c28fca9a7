// All the neighbours of every point within one radius, from a grid of cells about that wide.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "geometry.h"

namespace particles {

/// On the curve, the points of each cell lie together: from `starts[code]` to `starts[code + 1]`.
struct Grid {
  view<const float3> points;
  view<const unsigned> starts;
  int levels;
  float radius;

  void for_each_neighbour(std::size_t i, auto visit) const {
    const float3 p = points[i];
    const int3 low = cell_of(p - radius, levels);
    const int3 high = cell_of(p + radius, levels);
    for (int x = low.x; x <= high.x; ++x) {
      for (int y = low.y; y <= high.y; ++y) {
        for (int z = low.z; z <= high.z; ++z) {
          const unsigned cell = morton_code({x, y, z});
          for (unsigned j = starts[cell], end = starts[cell + 1]; j < end; ++j) {
            if (j != i && squared_length(points[j] - p) < radius * radius) visit(j);
          }
        }
      }
    }
  }
};

/// Point `i` has the neighbours from `indices[offsets[i]]` up to `indices[offsets[i + 1]]`.
struct Neighbours {
  device_vector<std::size_t> offsets;
  device_vector<unsigned> indices;
};

inline Neighbours find_neighbours(const device_vector<float3>& points,
                                  const device_vector<unsigned>& codes, float radius) {
  // One search for all cells finds where each starts.
  const int levels = std::clamp(std::ilogb(1 / radius), 0, 8);
  const int shift = 3 * (curve_levels - levels);
  device_vector<unsigned> starts((std::size_t{1} << 3 * levels) + 1);
  const auto first_codes = bc::make_transform_iterator(
      bc::counting_iterator<unsigned>(0), [shift](unsigned cell) { return cell << shift; });
  bc::lower_bound(codes.begin(), codes.end(), first_codes, first_codes + std::ssize(starts),
                  starts.begin());
  const Grid grid{points, starts, levels, radius};

  // Count, scan and fill.
  device_vector<std::size_t> offsets(points.size() + 1);
  bc::tabulate(offsets.begin() + 1, offsets.end(), [grid](std::size_t i) {
    std::size_t count = 0;
    grid.for_each_neighbour(i, [&](unsigned /*j*/) { ++count; });
    return count;
  });
  bc::ranges::inclusive_scan(offsets, offsets);
  device_vector<unsigned> indices(offsets.back());
  bc::for_each_n(bc::counting_iterator<std::size_t>(0), points.size(), [&](std::size_t i) {
    std::size_t next = offsets[i];
    grid.for_each_neighbour(i, [&](unsigned j) { indices[next++] = j; });
  });
  return {std::move(offsets), std::move(indices)};
}

/// Falls smoothly from 1 to 0 at the radius.
inline float weight_at(float3 offset, float radius) {
  const float rest = std::max(1 - squared_length(offset) / (radius * radius), 0.0F);
  return rest * rest * rest;
}

/// The sum of each point's neighbours' weights. The work is shared out by pairs, so the crowded
/// points hold up no others.
inline device_vector<float> densities_of(const device_vector<float3>& points,
                                         const Neighbours& neighbours, float radius) {
  const device_vector<std::size_t>& offsets = neighbours.offsets;
  const device_vector<unsigned>& indices = neighbours.indices;
  device_vector<float> weights(indices.size());
  bc::ranges::for_each_rank(offsets, [&](std::size_t i, std::size_t rank) {
    const std::size_t pair = offsets[i] + rank;
    weights[pair] = weight_at(points[indices[pair]] - points[i], radius);
  });
  device_vector<float> densities(points.size());
  bc::ranges::segmented_reduce(weights, offsets, densities);
  return densities;
}

}  // namespace particles
