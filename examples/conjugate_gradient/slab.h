// The problem: -laplace(u) = f in the unit cube, with u = 0 on its faces.
#pragma once

#include <cstddef>
#include <vector>

/// The solution is `bump(x) bump(y) bump(z)`. The seven-point stencil is exact for it, so the
/// solver's answer can be checked to rounding.
inline double bump(double x) { return x * (1 - x); }

/// A rank's planes of the n^3 unknowns, within one layer of points that are the cube's faces or
/// copies of a neighbour's planes.
struct Slab {
  Slab(std::ptrdiff_t n, int rank, int ranks)
      : row(n + 2),
        plane(row * row),
        first_plane(n * rank / ranks),
        planes(n * (rank + 1) / ranks - first_plane) {}

  std::size_t size() const { return static_cast<std::size_t>((planes + 2) * plane); }
  double spacing() const { return 1.0 / static_cast<double>(row - 1); }

  /// `f(x, y, z)` at the rank's own unknowns, and zero in the layer around them.
  std::vector<double> sample(const auto& f) const {
    const auto at = [&](std::ptrdiff_t step) { return static_cast<double>(step) * spacing(); };
    std::vector<double> values(size());
    for (std::ptrdiff_t k = 1; k <= planes; ++k) {
      for (std::ptrdiff_t j = 1; j < row - 1; ++j) {
        for (std::ptrdiff_t i = 1; i < row - 1; ++i) {
          values[static_cast<std::size_t>(k * plane + j * row + i)] =
              f(at(i), at(j), at(first_plane + k));
        }
      }
    }
    return values;
  }

  std::vector<double> solution() const {
    return sample([](double x, double y, double z) { return bump(x) * bump(y) * bump(z); });
  }

  /// `f`, scaled like the stencil.
  std::vector<double> right_side() const {
    return sample([h = spacing()](double x, double y, double z) {
      return 2 * h * h * (bump(y) * bump(z) + bump(x) * bump(z) + bump(x) * bump(y));
    });
  }

  std::vector<double> is_unknown() const {
    return sample([](double, double, double) { return 1.0; });
  }

  std::ptrdiff_t row;
  std::ptrdiff_t plane;
  std::ptrdiff_t first_plane;
  std::ptrdiff_t planes;
};
