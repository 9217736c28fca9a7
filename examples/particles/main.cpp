// A neighbour search and a bounding-volume tree over a galaxy of points, from library calls and
// plain lambdas. It times each phase, checks a sample against brute force, and draws particles.ppm.
// Its argument is the number of points.
#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <iomanip>
#include <iostream>
#include <limits>
#include <ranges>
#include <string_view>
#include <vector>

#include "galaxy.h"
#include "neighbours.h"
#include "picture.h"
#include "tree.h"

namespace particles {
namespace {

/// Every call returns when its work is done, so the host's clock times it.
class Stopwatch {
 public:
  explicit Stopwatch(bool prints) : prints_(prints) {}

  void lap(std::string_view phase) {
    const std::chrono::duration<double, std::milli> took = Clock::now() - start_;
    if (prints_) std::cout << std::setw(10) << took.count() << " ms  " << phase << '\n';
    start_ = Clock::now();
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool prints_;
  Clock::time_point start_ = Clock::now();
};

struct Scene {
  Scene(std::size_t count, Stopwatch watch)
      : radius(0.3F / std::cbrt(static_cast<float>(count))),
        side(std::min<std::size_t>(1024, static_cast<std::size_t>(std::sqrt(count)))) {
    points = make_galaxy(count, 2);
    watch.lap("random points");
    const device_vector<unsigned> codes = sort_along_curve(points);
    watch.lap("Morton codes and sort");
    neighbours = find_neighbours(points, codes, radius);
    watch.lap("neighbour lists");
    densities = densities_of(points, neighbours, radius);
    watch.lap("densities");
    tree = link_tree(codes);
    watch.lap("radix tree");
    refit(tree, points);
    watch.lap("refit");
    nearest = nearest_distances(tree, points);
    watch.lap("nearest points");
    pixels = render(tree, densities, side);
    watch.lap("rays");
  }

  float radius;
  std::size_t side;
  device_vector<float3> points;
  Neighbours neighbours;
  device_vector<float> densities;
  Tree tree;
  device_vector<float> nearest;
  device_vector<float3> pixels;
};

constexpr std::size_t sample_size = 101;

/// The device adds in another order.
bool is_close(float a, float b) { return std::abs(a - b) <= 1e-3F * std::max(1.0F, b); }

bool points_agree(const Scene& scene) {
  const std::vector<float3> points = scene.points;
  const view<const std::size_t> offsets = scene.neighbours.offsets;
  const view<const unsigned> indices = scene.neighbours.indices;
  for (std::size_t k = 0; k < sample_size; ++k) {
    const std::size_t i = k * (points.size() - 1) / (sample_size - 1);
    std::vector<unsigned> within;
    float density = 0;
    float nearest = std::numeric_limits<float>::infinity();
    for (unsigned j = 0; j < points.size(); ++j) {
      if (j == i) continue;
      const float3 offset = points[j] - points[i];
      nearest = std::min(nearest, squared_length(offset));
      if (squared_length(offset) >= scene.radius * scene.radius) continue;
      within.push_back(j);
      density += weight_at(offset, scene.radius);
    }
    const auto listed = indices.subview(offsets[i], offsets[i + 1] - offsets[i]);
    if (!std::ranges::is_permutation(listed, within) || !is_close(scene.densities[i], density) ||
        scene.nearest[i] != nearest) {
      return false;
    }
  }
  return true;
}

/// A stale read in the refit could spoil any one box, so this looks at them all.
bool boxes_agree(const Scene& scene) {
  const std::vector<Children> children = scene.tree.children;
  const std::vector<Box> boxes = scene.tree.boxes;
  return std::ranges::equal(children, boxes | std::views::take(children.size()), {},
                            [&](Children both) { return boxes[both.left] | boxes[both.right]; });
}

bool pixels_agree(const Scene& scene) {
  const std::vector<float3> points = scene.points;
  const std::vector<float> densities = scene.densities;
  for (std::size_t k = 0; k < sample_size; ++k) {
    // Along the diagonal, which crosses the arms and the bulge.
    const std::size_t pixel = k * scene.side / sample_size * (scene.side + 1);
    const Ray ray(pixel, scene.side);
    float3 light(0);
    for (std::size_t i = 0; i < points.size(); ++i)
      light += ray.light_from(points[i], densities[i]);
    const float3 drawn = scene.pixels[pixel];
    if (!is_close(drawn.x, light.x) || !is_close(drawn.z, light.z)) return false;
  }
  return true;
}

bool report(std::string_view what, bool agrees) {
  std::cout << what << (agrees ? " agree with" : " DIFFER from") << " brute force.\n";
  return agrees;
}

bool run(std::size_t count) {
  // The first time builds the kernels.
  const std::size_t pairs = Scene(count, Stopwatch(false)).neighbours.indices.size();
  std::cout << count << " points with " << pairs << " neighbours in all\n"
            << std::fixed << std::setprecision(2);
  const Scene scene(count, Stopwatch(true));

  const float exposure =
      0.13F * static_cast<float>(scene.pixels.size()) / static_cast<float>(count);
  write_picture("particles.ppm", scene.pixels, scene.side, exposure);
  bool agrees = report("The neighbours, densities and nearest points", points_agree(scene));
  agrees &= report("The boxes", boxes_agree(scene));
  agrees &= report("The pixels of particles.ppm", pixels_agree(scene));
  return agrees;
}

}  // namespace
}  // namespace particles

int main(int argc, char** argv) try {
  bolt::cl::apply_command_line(argc, argv);
  const char* const text = argc > 1 ? argv[1] : "4000000";
  std::size_t count = 0;
  const char* const end = text + std::string_view(text).size();
  if (argc > 2 || std::from_chars(text, end, count).ptr != end || count < 2 ||
      count > 500'000'000) {
    std::cerr << "usage: particles [--device P:D] [number of points, from 2 to 500000000]\n";
    return EXIT_FAILURE;
  }
  return particles::run(count) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << "particles: " << error.what() << '\n';
  return EXIT_FAILURE;
}
