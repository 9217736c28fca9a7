// Pulls a swarm of points towards a target, and finds how many come near it, and the nearest.
#include <bolt/cl/algorithm.h>

#include <iostream>
#include <string>

#include "swarm.h"
#include "timing.h"

using swarm::Vec;

template <class T>
void pull(bolt::cl::device_vector<Vec<T>>& points, Vec<T> to) {
  constexpr T rate = 0.125;
  bolt::cl::transform(points.begin(), points.end(), points.begin(),
                      [=](Vec<T> p) { return p + rate * (to - p); });
}

int main(int argc, char** argv) {
  const std::size_t size = argc > 1 ? std::stoul(argv[1]) : 1U << 24U;
  bolt::cl::device_vector<std::uint32_t> indices(size);
  bolt::cl::iota(indices.begin(), indices.end(), 0U);
  bolt::cl::device_vector<Vec<float>> points(size);
  bolt::cl::transform(indices.begin(), indices.end(), points.begin(), swarm::start_of);

  const Vec<float> target{300, 700};
  print_time("pull", [&] { pull(points, target); });

  const auto distance = [target](Vec<float> p) { return squared_length(p - target); };
  float radius = 100;
  long near = 0;
  print_time("count", [&] {
    near = bolt::cl::count_if(points.begin(), points.end(),
                              [&](Vec<float> p) { return distance(p) < radius * radius; });
  });

  Vec<float> nearest{};
  print_time("nearest", [&] {
    nearest = *bolt::cl::min_element(points.begin(), points.end(), [&](Vec<float> a, Vec<float> b) {
      return distance(a) < distance(b);
    });
  });
  std::cout << near << " points are near, and the nearest is " << nearest << '\n';
}
