// Solves a Poisson problem by conjugate gradients, on one rank or on several.
//
//   [mpiexec -n RANKS] conjugate_gradient [points along an edge]
#include <bolt/cl/algorithm.h>
#include <bolt/cl/math.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <utility>
#include <vector>

#include "ranks.h"
#include "slab.h"

struct Stencil {
  double operator()(double is_unknown, double centre, double west, double east, double south,
                    double north, double below, double above) const {
    return is_unknown * (6 * centre - west - east - south - north - below - above);
  }
};

namespace {

namespace bc = bolt::cl;
namespace math = bolt::cl::math;

using Vector = bc::device_vector<double>;
using Clock = std::chrono::steady_clock;

Vector on_device(const std::vector<double>& values) { return {values.begin(), values.end()}; }

double milliseconds_each(Clock::time_point start, int iterations) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count() / iterations;
}

class Solver {
 public:
  Solver(const Ranks& ranks, const Slab& slab) : ranks_(ranks), slab_(slab) {}

  /// Stops when the residual has shrunk by `reduction`. Returns the number of iterations.
  int solve(double reduction, int most_iterations) {
    math::rzero(later_, x_);
    math::copy(later_, r_, b_);
    math::copy(later_, p_, b_);
    double rr = ranks_.dot(r_, r_);
    const double enough = rr * reduction * reduction;
    int iterations = 0;
    for (; rr > enough && iterations < most_iterations; ++iterations) {
      apply_stencil();
      const double alpha = rr / ranks_.dot(p_, q_);
      math::add2s2(later_, x_, p_, alpha);
      math::add2s2(later_, r_, q_, -alpha);
      const double previous = std::exchange(rr, ranks_.dot(r_, r_));
      math::add2s1(later_, p_, r_, rr / previous);
    }
    return iterations;
  }

  /// The distance from the known solution, relative to its length.
  double error() {
    const Vector exact = on_device(slab_.solution());
    math::sub3(later_, r_, x_, exact);
    math::col2(later_, r_, is_unknown_);
    return std::sqrt(ranks_.dot(r_, r_) / ranks_.dot(exact, exact));
  }

 private:
  /// `q = A p`, as one kernel over shifted ranges.
  void apply_stencil() {
    if (ranks_.count() > 1) {
      pass_plane(slab_.planes, 0, 1);
      pass_plane(1, slab_.planes + 1, -1);
    }
    const auto mask = is_unknown_.begin() + slab_.plane;
    const auto p = p_.begin() + slab_.plane;
    bc::transform(later_, mask, mask + slab_.planes * slab_.plane, p, p - 1, p + 1, p - slab_.row,
                  p + slab_.row, p - slab_.plane, p + slab_.plane, q_.begin() + slab_.plane,
                  Stencil());
  }

  /// Copies plane `from` of p to plane `to` of the rank `step` further on.
  void pass_plane(std::ptrdiff_t from, std::ptrdiff_t to, int step) {
    bc::copy_n(p_.begin() + from * slab_.plane, slab_.plane, plane_.begin());
    if (ranks_.shift(plane_, step))
      bc::copy(plane_.begin(), plane_.end(), p_.begin() + to * slab_.plane);
  }

  const Ranks& ranks_;
  Slab slab_;
  bc::no_wait later_;
  Vector is_unknown_ = on_device(slab_.is_unknown());
  Vector b_ = on_device(slab_.right_side());
  Vector x_ = Vector(slab_.size());
  Vector r_ = Vector(slab_.size());
  Vector p_ = Vector(slab_.size());
  Vector q_ = Vector(slab_.size());
  std::vector<double> plane_ = std::vector<double>(static_cast<std::size_t>(slab_.plane));
};

/// The same iteration over the whole cube, on one core. Returns its time and its last residual.
std::pair<double, double> run_plain_loops(const Slab& cube, int iterations) {
  const std::vector<double> is_unknown = cube.is_unknown();
  std::vector<double> r = cube.right_side();
  std::vector<double> p = r;
  std::vector<double> x(r.size());
  std::vector<double> q(r.size());
  const auto dot = [](const auto& a, const auto& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  const auto row = static_cast<std::size_t>(cube.row);
  const auto plane = static_cast<std::size_t>(cube.plane);

  double rr = dot(r, r);
  const Clock::time_point start = Clock::now();
  for (int iteration = 0; iteration < iterations; ++iteration) {
    for (std::size_t i = plane; i < p.size() - plane; ++i) {
      q[i] = Stencil()(is_unknown[i], p[i], p[i - 1], p[i + 1], p[i - row], p[i + row],
                       p[i - plane], p[i + plane]);
    }
    const double alpha = rr / dot(p, q);
    for (std::size_t i = 0; i < p.size(); ++i) {
      x[i] += alpha * p[i];
      r[i] -= alpha * q[i];
    }
    const double previous = std::exchange(rr, dot(r, r));
    for (std::size_t i = 0; i < p.size(); ++i) p[i] = rr / previous * p[i] + r[i];
  }
  return {milliseconds_each(start, iterations), std::sqrt(rr)};
}

}  // namespace

int main(int argc, char** argv) {
  const Ranks ranks;
  bc::apply_command_line(argc, argv);
  const long n = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 64;
  if (n < ranks.count() || n > 4096) {
    if (ranks.own() == 0)
      std::fprintf(stderr, "The edge takes from %d to 4096 points.\n", ranks.count());
    return EXIT_FAILURE;
  }

  Solver solver(ranks, Slab(n, ranks.own(), ranks.count()));
  solver.solve(0, 1);  // Builds the kernels.
  const Clock::time_point start = Clock::now();
  const int iterations = solver.solve(1e-13, static_cast<int>(20 * n));
  const double time = milliseconds_each(start, iterations);
  const double error = solver.error();

  if (ranks.own() == 0) {
    const auto [plain_time, plain_residual] = run_plain_loops(Slab(n, 0, 1), iterations);
    std::printf("%ld^3 unknowns on %d rank(s): %d iterations, relative error %.1e\n", n,
                ranks.count(), iterations, error);
    std::printf("Bolt:         %8.3f ms an iteration\n", time);
    std::printf("plain loops:  %8.3f ms an iteration, on one core (residual %.1e)\n", plain_time,
                plain_residual);
  }
  return error < 1e-12 ? EXIT_SUCCESS : EXIT_FAILURE;
}
