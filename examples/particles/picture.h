// A picture of the points. A ray for each pixel gathers their light through the tree, and the
// colour shows the density from the neighbour search.
#pragma once

#include <cmath>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "tree.h"

namespace particles {

/// The line of sight of one pixel, which looks down on the disc at a slant.
class Ray {
 public:
  Ray(std::size_t pixel, std::size_t side) : reach_(1.2F / static_cast<float>(side)) {
    const auto offset = [&](std::size_t steps) {
      return static_cast<float>(steps) / static_cast<float>(side) - 0.5F;
    };
    origin_ = 0.5F + offset(pixel % side) * right() - offset(pixel / side) * up();
  }

  /// Whether the box's shadow on the screen, with a margin for rounding, is within reach.
  bool may_see(const Box& box) const {
    const float3 low = box.low - origin_;
    const float3 high = box.high - origin_;
    const auto overlaps = [&](float3 axis) {
      return dot(low, axis) < 1.01F * reach_ && dot(high, axis) > -1.01F * reach_;
    };
    return overlaps(right()) && overlaps(up());
  }

  /// From blue where points are sparse to amber where they crowd.
  float3 light_from(float3 point, float density) const {
    const float3 on_screen(dot(point - origin_, right()), dot(point - origin_, up()), 0);
    const float warmth = density / (density + 3);
    const float3 colour =
        (1 - warmth) * float3(0.1F, 0.3F, 1.0F) + warmth * float3(1.3F, 0.7F, 0.15F);
    return colour * std::max(1 - squared_length(on_screen) / (reach_ * reach_), 0.0F);
  }

 private:
  // No component is negative, so a box's shadow runs from that of one corner to that of the other.
  static float3 right() { return {1, 0, 0}; }
  static float3 up() { return {0, 0.8F, 0.6F}; }

  float3 origin_;
  float reach_;
};

inline device_vector<float3> render(const Tree& tree, const device_vector<float>& densities,
                                    std::size_t side) {
  device_vector<float3> pixels(side * side);
  bc::ranges::tabulate(pixels, [&densities, side, tree = TreeView(tree)](std::size_t pixel) {
    const Ray ray(pixel, side);
    float3 light(0);
    tree.search([&](const Box& box) { return ray.may_see(box); },
                [&](std::size_t i, float3 point) { light += ray.light_from(point, densities[i]); });
    return light;
  });
  return pixels;
}

inline void write_picture(const std::string& path, const std::vector<float3>& pixels,
                          std::size_t side, float exposure) {
  std::ofstream file(path, std::ios::binary);
  file << "P6\n" << side << ' ' << side << "\n255\n";
  for (const float3& light : pixels) {
    for (const float channel : {light.x, light.y, light.z}) {
      const float shade = std::pow(1 - std::exp(-exposure * channel), 0.75F);
      file.put(static_cast<char>(std::lround(255 * shade)));
    }
  }
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

}  // namespace particles
