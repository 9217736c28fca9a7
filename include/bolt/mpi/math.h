// The sums of bolt/cl/math.h over all ranks. Each rank gives its own part of the vectors, and gets
// the total. The ranks' sums are added as doubles.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <optional>
#include <vector>

#include "bolt/cl/math.h"
#include "bolt/mpi/detail/exchange.h"

namespace bolt::mpi {

namespace detail {

using bolt::cl::detail::math::RealOf;
using bolt::cl::detail::math::Vector;
using bolt::cl::detail::math::VectorLike;

template <class Sum, class... Vectors>
auto global_sum(const communicator& world, const Sum& sum, const Vectors&... vectors)
    -> decltype(sum(world.control(), vectors...)) {
  double total = 0;
  world.sum_together({&total, 1}, [&] { total = sum(world.control(), vectors...); });
  return static_cast<decltype(sum(world.control(), vectors...))>(total);
}

}  // namespace detail

template <detail::Vector A>
auto glsum(const communicator& world, const A& a) {
  return detail::global_sum(world, bolt::cl::math::glsum, a);
}

template <detail::Vector A, detail::VectorLike<A> B>
auto glsc2(const communicator& world, const A& a, const B& b) {
  return detail::global_sum(world, bolt::cl::math::glsc2, a, b);
}

template <detail::Vector A, detail::VectorLike<A> B, detail::VectorLike<A> C>
auto glsc3(const communicator& world, const A& a, const B& b, const C& c) {
  return detail::global_sum(world, bolt::cl::math::glsc3, a, b, c);
}

/// All ranks must use as many vectors.
template <class H, class W, class V, class Mult>
  requires std::invocable<decltype(bolt::cl::math::glsc3_many), H&, const W&, const V&, const Mult&>
void glsc3_many(const communicator& world, H&& h, const W& w, const V& v, const Mult& mult,
                std::optional<std::ptrdiff_t> j = {}) {
  const detail::Index count = j.value_or(std::end(h) - std::begin(h));
  std::array<detail::Index, 2> extremes{count, -count};
  detail::max_all(world, extremes);
  if (extremes[0] != -extremes[1]) detail::refuse("glsc3_many", "j differs between ranks");

  std::vector<detail::RealOf<H>> own(static_cast<std::size_t>(std::end(h) - std::begin(h)));
  std::vector<double> sums(static_cast<std::size_t>(std::max<detail::Index>(count, 0)));
  world.sum_together(sums, [&] {
    bolt::cl::math::glsc3_many(world.control(), own, w, v, mult, j);
    std::copy_n(own.begin(), sums.size(), sums.begin());
  });
  const auto narrowed = [](double sum) { return static_cast<detail::RealOf<H>>(sum); };
  world.together([&] { std::transform(sums.begin(), sums.end(), std::begin(h), narrowed); });
}

}  // namespace bolt::mpi
