// Flow past a ball in a channel. `lattice_boltzmann [STEPS]` checks that mass is conserved, and
// writes the speed in the middle plane to flow.ppm.
#include <bolt/cl/command_line.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <iostream>
#include <numeric>
#include <string_view>
#include <vector>

#include "d3q19.h"

namespace {

using bolt::cl::float3, bolt::cl::int3, bolt::cl::view;

const d3q19::Channel channel{{96, 36, 16}};

/// Fluid at rest has a density of 1.
double mass_of(view<const float> populations) {
  int fluid_cells = 0;
  const int3 size = channel.size;
  for (int i = 0; i < size.x * size.y * size.z; ++i) {
    fluid_cells += !channel.is_solid({i % size.x, i / size.x % size.y, i / size.x / size.y});
  }
  return std::accumulate(populations.begin(), populations.end(), static_cast<double>(fluid_cells));
}

/// Row by row, and -1 in solids. The host calls the same functions as the kernel does.
std::vector<float> middle_plane_speeds(view<const float> populations) {
  std::vector<float> speeds;
  for (int y = 0; y < channel.size.y; ++y) {
    for (int x = 0; x < channel.size.x; ++x) {
      const int3 cell(x, y, channel.size.z / 2);
      float f[d3q19::directions];  // NOLINT(modernize-avoid-c-arrays): as the functions take it
      channel.gather(populations, cell, f);
      float excess_density = 0;
      float3 velocity(0);
      d3q19::moments(f, excess_density, velocity);
      speeds.push_back(channel.is_solid(cell) ? -1 : length(velocity));
    }
  }
  return speeds;
}

/// Solids are black, and speed runs from blue to yellow.
bool write_picture(const char* path, const std::vector<float>& speeds, float fastest) {
  constexpr int zoom = 8;
  std::ofstream file(path, std::ios::binary);
  file << "P6\n" << channel.size.x * zoom << ' ' << channel.size.y * zoom << "\n255\n";
  for (int y = 0; y < channel.size.y * zoom; ++y) {
    for (int x = 0; x < channel.size.x * zoom; ++x) {
      const int cell = y / zoom * channel.size.x + x / zoom;
      const float t = speeds[static_cast<std::size_t>(cell)] / fastest;
      const bolt::cl::uchar3 colour(t < 0 ? float3(0) : 255 * float3(t * t, t, 0.6F * (1 - t)));
      file.write(reinterpret_cast<const char*>(&colour), 3);
    }
  }
  return static_cast<bool>(file.flush());
}

/// 0 unless `text` is a number.
int number_in(std::string_view text) {
  int number = 0;
  const char* const end = std::to_address(text.end());
  return std::from_chars(std::to_address(text.begin()), end, number).ptr == end ? number : 0;
}

}  // namespace

int main(int argc, char** argv) try {
  bolt::cl::apply_command_line(argc, argv);
  const int steps = argc > 1 ? number_in(argv[1]) : 2000;
  if (argc > 2 || steps <= 0) {
    std::cerr << "usage: lattice_boltzmann [STEPS], with STEPS above 0\n";
    return EXIT_FAILURE;
  }

  bolt::cl::device_vector<float> now(d3q19::directions * channel.cells());
  bolt::cl::device_vector<float> next(now.size());
  const double mass_before = mass_of(now);

  bolt::cl::compute_context context;
  for (int i = 0; i < steps; ++i) {
    context.launch(d3q19::step, {channel.size.x, channel.size.y, channel.size.z}, channel, 0.56F,
                   {4e-5F, 0, 0}, now, next);
    now.swap(next);
  }

  const double drift = std::abs(mass_of(now) / mass_before - 1);
  const std::vector<float> speeds = middle_plane_speeds(now);
  const float fastest = std::ranges::max(speeds);
  std::cout << steps << " steps: the top speed is " << fastest << ", and the mass changed by "
            << drift << " of itself\n";
  if (!write_picture("flow.ppm", speeds, fastest)) {
    std::cerr << "cannot write flow.ppm\n";
    return EXIT_FAILURE;
  }
  return drift < 1e-9 * steps && fastest > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << "lattice_boltzmann: " << error.what() << '\n';
  return EXIT_FAILURE;
}
