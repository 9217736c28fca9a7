// Functors that give an item's bin in a histogram, or a number that is no bin. Compiled by the host
// compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/bounds.h"

namespace bolt::cl::detail::accessors {

/// The high half of `a * b`.
inline std::uint64_t high_product(std::uint64_t a, std::uint64_t b) {
#ifdef BOLT_ON_DEVICE
  return mul_hi(a, b);
#else
  constexpr std::uint64_t low = 0xFFFFFFFFU;
  const std::uint64_t cross = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
  return (a >> 32) * (b >> 32) + (cross >> 32) + (((a & low) * (b >> 32) + (cross & low)) >> 32);
#endif
}

/// `bins / width` in fixed point, rounded up.
struct BinScale {
  std::uint64_t bins;
  std::uint64_t width;
  std::uint64_t whole;
  std::uint64_t fraction;
};

/// Exactly `(item - lower) * bins / width`, without a division.
template <class T, class Lower, class Scale>
BOLT_DETAIL_ACCESSOR EvenIntegerBins {
  using item_type = T;
  Lower lower;
  Scale scale;
  T operator()(Lower item) const {
    const auto offset = static_cast<std::uint64_t>(item) - static_cast<std::uint64_t>(lower);
    if (item < lower || offset >= scale.width) return -1;
    std::uint64_t bin = offset * scale.whole + accessors::high_product(offset, scale.fraction);
    // The rounding shows only in wider ranges, and then by one bin at most.
    if (scale.width >> 32 != 0) {
      const std::uint64_t start = accessors::high_product(bin, scale.width);
      const std::uint64_t place = accessors::high_product(offset, scale.bins);
      if (start > place || (start == place && bin * scale.width > offset * scale.bins)) --bin;
    }
    return static_cast<T>(bin);
  }
};

/// Lengths are halved, so that none overflows, and then scaled by `unit`, a power of two.
template <class Real>
struct RealScale {
  Real unit;
  Real width;
  Real bins;
  Real bins_per_length;
};

template <class T, class Lower, class Upper, class Scale, class Bins>
BOLT_DETAIL_ACCESSOR EvenRealBins {
  using item_type = T;
  Lower lower;
  Upper upper;
  Scale scale;
  Bins bins;

  T operator()(Lower item) const {
    if (!(item >= lower && item < upper)) return -1;
    const Lower offset = (item / 2 - lower / 2) * scale.unit;
    auto bin = static_cast<T>(offset * scale.bins_per_length);
    // The rounded quotient may put an item that lies on an edge on its wrong side.
    const Lower place = offset * scale.bins;
    if (place < static_cast<Lower>(bin) * scale.width) {
      --bin;
    } else if (place >= static_cast<Lower>(bin + 1) * scale.width) {
      ++bin;
    }
    return bin < bins ? bin : bins - 1;
  }
};

template <class T, class Edges, class Count>
BOLT_DETAIL_ACCESSOR BinsByEdges {
  using item_type = T;
  Edges edges;
  Count count;
  template <class Item>
  T operator()(Item& item) {
    return Bisection()(count, [&](Index k) { return !(item < edges.load(k)); }) - 1;
  }
};

}  // namespace bolt::cl::detail::accessors
