// Pulls a swarm of points towards a target, and finds how many come near it, and the nearest.
#include <algorithm>
#include <execution>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

#include "swarm.h"
#include "timing.h"

using swarm::Vec;

template <class T>
void pull(std::vector<Vec<T>>& points, Vec<T> to) {
  constexpr T rate = 0.125;
  std::transform(std::execution::par_unseq, points.begin(), points.end(), points.begin(),
                 [=](Vec<T> p) { return p + rate * (to - p); });
}

int main(int argc, char** argv) {
  const std::size_t size = argc > 1 ? std::stoul(argv[1]) : 1U << 24U;
  std::vector<std::uint32_t> indices(size);
  std::iota(indices.begin(), indices.end(), 0U);
  std::vector<Vec<float>> points(size);
  std::transform(std::execution::par_unseq, indices.begin(), indices.end(), points.begin(),
                 swarm::start_of);

  const Vec<float> target{300, 700};
  print_time("pull", [&] { pull(points, target); });

  const auto distance = [target](Vec<float> p) { return squared_length(p - target); };
  float radius = 100;
  long near = 0;
  print_time("count", [&] {
    near = std::count_if(std::execution::par_unseq, points.begin(), points.end(),
                         [&](Vec<float> p) { return distance(p) < radius * radius; });
  });

  Vec<float> nearest{};
  print_time("nearest", [&] {
    nearest =
        *std::min_element(std::execution::par_unseq, points.begin(), points.end(),
                          [&](Vec<float> a, Vec<float> b) { return distance(a) < distance(b); });
  });
  std::cout << near << " points are near, and the nearest is " << nearest << '\n';
}
