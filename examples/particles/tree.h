// A bounding-volume tree over points that are sorted along the curve, by Karras's method: each
// inner node of the codes' radix tree finds its children alone, and the boxes then rise from the
// leaves.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <limits>
#include <utility>

#include "geometry.h"

namespace particles {

/// Of `n` points, the nodes below `n - 1` are the inner ones, and 0 is the root. The leaves follow.
struct Children {
  unsigned left, right;
};

struct Tree {
  device_vector<Children> children;
  device_vector<unsigned> parents;
  device_vector<Box> boxes;
};

/// How many leading bits the keys of two points share. A key is the code and then the index, so no
/// two are equal. A point that does not exist shares less than any other.
inline int shared_bits(view<const unsigned> codes, int i, int j) {
  if (j < 0 || j >= std::ssize(codes)) return -1;
  const auto key = [&](int point) {
    const auto index = static_cast<unsigned>(point);
    return std::uint64_t{codes[index]} << 32 | index;
  };
  return std::countl_zero(key(i) ^ key(j));
}

/// Inner node `i` covers a run of points that starts or ends at point `i`.
inline Children children_of(view<const unsigned> codes, int i) {
  const int direction = shared_bits(codes, i, i + 1) > shared_bits(codes, i, i - 1) ? 1 : -1;
  // The farthest point on that side whose key shares more than `bits` with that of `i`.
  const auto farthest = [&](int bits) {
    const auto is_in = [&](int steps) {
      return shared_bits(codes, i, i + steps * direction) > bits;
    };
    int stride = 1;
    while (is_in(stride)) stride *= 2;
    int steps = 0;
    while ((stride /= 2) > 0) steps += is_in(steps + stride) ? stride : 0;
    return i + steps * direction;
  };
  const int end = farthest(shared_bits(codes, i, i - direction));
  const int split = farthest(shared_bits(codes, i, end)) + std::min(direction, 0);

  const auto node_at = [&](int point, int end_of_run) {
    return static_cast<unsigned>(point == end_of_run ? std::ssize(codes) - 1 + point : point);
  };
  return {node_at(split, std::min(i, end)), node_at(split + 1, std::max(i, end))};
}

/// Gives the tree its shape, but no boxes yet. It needs two points or more.
inline Tree link_tree(const device_vector<unsigned>& codes) {
  device_vector<Children> children(codes.size() - 1);
  device_vector<unsigned> parents(2 * codes.size() - 1);
  bc::ranges::tabulate(children, [&](unsigned node) {
    const Children both = children_of(codes, static_cast<int>(node));
    parents[both.left] = parents[both.right] = node;
    return both;
  });
  return {std::move(children), std::move(parents), device_vector<Box>(2 * codes.size() - 1)};
}

/// Climbs from every leaf at once. The first to reach a node stops there, and the second has both
/// children's boxes: its count acquires what the first one's released.
inline void refit(Tree& tree, const device_vector<float3>& points) {
  const view children = tree.children;
  const view parents = tree.parents;
  const view boxes = tree.boxes;
  device_vector<unsigned> zeros(children.size());
  const view arrivals = zeros;
  bc::for_each_n(bc::counting_iterator<std::size_t>(0), points.size(), [&](std::size_t i) {
    std::size_t node = children.size() + i;
    boxes[node] = {points[i], points[i]};
    while (node != 0) {
      node = parents[node];
      if (std::atomic_ref(arrivals[node]).fetch_add(1, std::memory_order_acq_rel) == 0) return;
      boxes[node] = boxes[children[node].left] | boxes[children[node].right];
    }
  });
}

/// What a query needs of a tree.
struct TreeView {
  view<const Children> children;
  view<const Box> boxes;

  explicit TreeView(const Tree& tree) : children(tree.children), boxes(tree.boxes) {}

  /// Calls `visit(index, point)` for each point such that `may_hold` accepts all boxes around it.
  void search(auto may_hold, auto visit) const {
    // Each level takes at least one of the keys' 62 bits.
    std::array<unsigned, 64> stack;
    stack[0] = 0;
    for (std::size_t size = 1; size > 0;) {
      const unsigned node = stack[--size];
      if (!may_hold(boxes[node])) continue;
      if (node >= children.size()) {
        visit(node - children.size(), boxes[node].low);
      } else {
        stack[size++] = children[node].right;
        stack[size++] = children[node].left;
      }
    }
  }
};

/// The square of the distance from each point to the nearest other, however far that is.
inline device_vector<float> nearest_distances(const Tree& tree,
                                              const device_vector<float3>& points) {
  device_vector<float> distances(points.size());
  bc::ranges::tabulate(distances, [&points, tree = TreeView(tree)](std::size_t i) {
    const float3 p = points[i];
    // The points beside it on the curve give a bound, which prunes most of the tree.
    float best = std::numeric_limits<float>::infinity();
    const auto consider = [&](std::size_t j, float3 other) {
      if (j != i) best = std::min(best, squared_length(other - p));
    };
    if (i > 0) consider(i - 1, points[i - 1]);
    if (i + 1 < points.size()) consider(i + 1, points[i + 1]);
    tree.search([&](const Box& box) { return box.squared_distance_to(p) < best; }, consider);
    return best;
  });
  return distances;
}

}  // namespace particles
