// The D3Q19 lattice Boltzmann method with one relaxation time. Every function here serves the host
// and the device.
#pragma once

#include <bolt/cl/kernel.h>
#include <bolt/cl/vec.h>

// clang-format off
// NOLINTBEGIN(modernize-avoid-c-arrays): a cell's populations are a plain array
namespace d3q19 {

BOLT_DEVICE_CODE(
  using bolt::cl::float3, bolt::cl::int3;

  constexpr int directions = 19;

  // At rest, then each direction followed by its opposite.
  constexpr int offsets[directions][3] = {
      {0, 0, 0},
      {1, 0, 0},  {-1, 0, 0},  {0, 1, 0},  {0, -1, 0},  {0, 0, 1},  {0, 0, -1},
      {1, 1, 0},  {-1, -1, 0}, {1, 0, 1},  {-1, 0, -1}, {0, 1, 1},  {0, -1, -1},
      {1, -1, 0}, {-1, 1, 0},  {1, 0, -1}, {-1, 0, 1},  {0, 1, -1}, {0, -1, 1}};

  inline int3 direction(int q) { return int3(offsets[q]); }
  inline int opposite(int q) { return q == 0 ? 0 : ((q - 1) ^ 1) + 1; }
  inline float weight(int q) { return q == 0 ? 1.0F / 3 : (q <= 6 ? 1.0F / 18 : 1.0F / 36); }
)

// A population is stored less its weight, its value in fluid at rest. That keeps the digits that
// carry the flow, and so conserves mass far better in `float`.
BOLT_DEVICE_CODE(
  inline void moments(const float (&f)[directions], float& excess_density, float3& velocity) {
    excess_density = 0;
    float3 momentum(0);
    BOLT_UNROLL for (int q = 0; q < directions; ++q) {
      excess_density += f[q];
      momentum += f[q] * float3(direction(q));
    }
    velocity = momentum / (1 + excess_density);
  }

  inline void equilibrium(float excess_density, const float3& velocity, float (&f)[directions]) {
    const float speed2 = dot(velocity, velocity);
    BOLT_UNROLL for (int q = 0; q < directions; ++q) {
      const float along = dot(float3(direction(q)), velocity);
      const float moving = 3 * along + 4.5F * along * along - 1.5F * speed2;
      f[q] = weight(q) * (excess_density + (1 + excess_density) * moving);
    }
  }

  // Relaxes towards the equilibrium of a velocity that `force` has shifted.
  inline void collide(float (&f)[directions], float relaxation_time, const float3& force) {
    float excess_density = 0;
    float3 velocity(0);
    moments(f, excess_density, velocity);
    float target[directions];
    equilibrium(excess_density, velocity + relaxation_time * force, target);
    BOLT_UNROLL for (int q = 0; q < directions; ++q) f[q] += (target[q] - f[q]) / relaxation_time;
  }
)

BOLT_DEVICE_CODE(
  // A channel that repeats along x and z, with walls at both ends of y and a ball in it.
  struct Channel {
    int3 size;

    size_t cells() const { return static_cast<size_t>(size.x * size.y) * static_cast<size_t>(size.z); }

    // Each direction has an array of its own, so neighbours touch neighbouring memory.
    size_t index(int3 cell, int q) const {
      const int in_array = (cell.z * size.y + cell.y) * size.x + cell.x;
      return static_cast<size_t>(q) * cells() + static_cast<size_t>(in_array);
    }

    int3 wrapped(int3 cell) const {
      BOLT_UNROLL for (size_t d = 0; d < 3; ++d) {
        if (cell[d] < 0) cell[d] += size[d];
        if (cell[d] >= size[d]) cell[d] -= size[d];
      }
      return cell;
    }

    bool is_solid(int3 cell) const {
      const int3 from_centre = cell - int3(size.x / 4, size.y / 2, size.z / 2);
      const int radius = size.y / 6;
      return cell.y == 0 || cell.y == size.y - 1 || dot(from_centre, from_centre) < radius * radius;
    }

    // What arrives at a cell. What would come from a solid is the cell's own, bounced back.
    void gather(bolt::cl::view<const float> populations, int3 cell, float (&f)[directions]) const {
      BOLT_UNROLL for (int q = 0; q < directions; ++q) {
        const int3 source = wrapped(cell - direction(q));
        f[q] = populations[is_solid(source) ? index(cell, opposite(q)) : index(source, q)];
      }
    }
  };
)

BOLT_KERNEL(step, (Channel channel, float relaxation_time, float3 force,
                   bolt::cl::view<const float> from, bolt::cl::view<float> to) {
  const int3 cell(get_global_id(0), get_global_id(1), get_global_id(2));
  if (channel.is_solid(cell)) return;
  float f[directions];
  channel.gather(from, cell, f);
  collide(f, relaxation_time, force);
  BOLT_UNROLL for (int q = 0; q < directions; ++q) to[channel.index(cell, q)] = f[q];
})

}  // namespace d3q19
// NOLINTEND(modernize-avoid-c-arrays)
// clang-format on
