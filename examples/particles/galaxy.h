// Points that are far from uniform: a thin disc with two spiral arms, and a bulge.
#pragma once

#include <bolt/cl/random.h>

#include <cmath>
#include <numbers>

#include "geometry.h"

namespace particles {

inline float3 random_star(bc::philox4x32 engine) {
  const bc::uniform_real_distribution<float> uniform;
  const bc::normal_distribution<float> normal;
  const float3 scatter{normal(engine), normal(engine), normal(engine)};
  const float kind = uniform(engine);
  if (kind < 0.1F) return scatter * float3(0.04F, 0.04F, 0.025F);
  if (kind < 0.4F) return scatter * float3(0.16F, 0.16F, 0.012F);

  const float radius = 0.07F + 0.19F * std::abs(normal(engine));
  const float angle = 4 * std::log(radius) + (kind < 0.7F ? 0 : std::numbers::pi_v<float>);
  const float3 on_arm(radius * std::cos(angle), radius * std::sin(angle), 0);
  return on_arm + scatter * float3(0.02F, 0.02F, 0.008F);
}

/// Each star draws from a stream of its own, so they can be made in any order.
inline device_vector<float3> make_galaxy(std::size_t count, unsigned seed) {
  device_vector<float3> stars(count);
  bc::ranges::tabulate(
      stars, [seed](std::size_t i) { return 0.5F + random_star(bc::philox4x32(seed, i)); });
  return stars;
}

}  // namespace particles
