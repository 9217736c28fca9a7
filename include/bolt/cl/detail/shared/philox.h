// Counter-based random numbers. Compiled by the host compiler and by the front end.
//
// Both give the same bits: all that is rounded is a product or an explicit `fma`, which leaves a
// compiler nothing to contract and a driver nothing to approximate.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <type_traits>

#include "bolt/cl/detail/shared/bins.h"
#include "bolt/cl/detail/shared/exact_fma.h"

namespace bolt::cl::detail::accessors {

struct RandomBits {
  std::uint64_t first;
  std::uint64_t second;
};

/// Philox4x32-10, of Salmon, Moraes, Dror and Shaw. Each pair of its words has the low one first.
inline RandomBits philox(std::uint64_t key, std::uint64_t counter, std::uint64_t stream) {
  auto a = static_cast<std::uint32_t>(counter);
  auto b = static_cast<std::uint32_t>(counter >> 32);
  auto c = static_cast<std::uint32_t>(stream);
  auto d = static_cast<std::uint32_t>(stream >> 32);
  for (std::uint32_t round = 0; round < 10; ++round) {
    const std::uint64_t left = std::uint64_t{0xD2511F53U} * a;
    const std::uint64_t right = std::uint64_t{0xCD9E8D57U} * c;
    a = static_cast<std::uint32_t>(right >> 32) ^ b ^
        (static_cast<std::uint32_t>(key) + round * 0x9E3779B9U);
    b = static_cast<std::uint32_t>(right);
    c = static_cast<std::uint32_t>(left >> 32) ^ d ^
        (static_cast<std::uint32_t>(key >> 32) + round * 0xBB67AE85U);
    d = static_cast<std::uint32_t>(left);
  }
  return RandomBits{static_cast<std::uint64_t>(b) << 32 | a,
                    static_cast<std::uint64_t>(d) << 32 | c};
}

/// MinGW's `fma` rounds twice.
template <class T>
T fused(T a, T b, T c) {
#ifdef __MINGW32__
  return accessors::exact_fma(a, b, c);
#else
  return std::fma(a, b, c);
#endif
}

/// From 0 up to, but without, 1.
template <class T>
T unit_fraction(std::uint64_t bits) {
  constexpr T ulp = T(1) / static_cast<T>(std::uint64_t{1} << significand_bits<T>);
  return static_cast<T>(bits >> (64 - significand_bits<T>)) * ulp;
}

template <class T, class Low, class High>
BOLT_DETAIL_ACCESSOR UniformDistribution {
  using item_type = T;
  Low low;
  High high;

  T operator()(RandomBits bits) const {
    if constexpr (std::is_integral_v<T>) {
      const auto first = static_cast<std::uint64_t>(low);
      const std::uint64_t span = static_cast<std::uint64_t>(high) - first + 1;
      if (span == 0) return static_cast<T>(bits.first);
      // The second word's carry makes the bias at most 2^-64.
      const std::uint64_t fraction = bits.first * span;
      const bool carries = fraction + accessors::high_product(bits.second, span) < fraction;
      return static_cast<T>(first + accessors::high_product(bits.first, span) + (carries ? 1 : 0));
    } else {
      const T share = accessors::unit_fraction<T>(bits.first);
      const T value = accessors::fused(share, high, accessors::fused(-share, low, low));
      return value >= low && value < high ? value : low;
    }
  }
};

/// `1 / x` for x from 1.7 to 2.5, by Newton's method.
template <class T>
T reciprocal_near_half(T x) {
  T y = T(0.484375F);
  for (int step = 0; step < (sizeof(T) == 4 ? 4 : 5); ++step)
    y = accessors::fused(accessors::fused(-x, y, T(1)), y, y);
  return y;
}

/// The root of an `x` that is normal or zero, likewise.
template <class T>
T newton_root(T x) {
  T y = std::bit_cast<float>(0x5F400000U -
                             (std::bit_cast<std::uint32_t>(static_cast<float>(x)) >> 1));
  for (int step = 0; step < (sizeof(T) == 4 ? 4 : 5); ++step) {
    y = accessors::fused(accessors::fused(-(x * y), y, T(1)), T(0.5F) * y, y);
  }
  return x * y;
}

/// The sum of `x^k / (2k + 1)` from `K` on, divided by `x^K`.
template <int K, int Terms, class T>
T atanh_series(T x) {
  constexpr T coefficient = T(1) / T(2 * K + 1);
  if constexpr (K == Terms) {
    return coefficient;
  } else {
    return accessors::fused(accessors::atanh_series<K + 1, Terms>(x), x, coefficient);
  }
}

/// Taylor's series of the sine, divided by its first term, from the power `N` on.
template <int N, int Last, class T>
T sine_series(T square) {
  if constexpr (N > Last) {
    return T(1);
  } else {
    constexpr T factor = T(-1) / T(N * (N - 1));
    return accessors::fused(factor * square, accessors::sine_series<N + 2, Last>(square), T(1));
  }
}

/// By Box and Muller's transform.
template <class T, class Mean, class Deviation>
BOLT_DETAIL_ACCESSOR NormalDistribution {
  using item_type = T;
  Mean mean;
  Deviation deviation;

  /// `-ln(bits / 2^64)`, as a count of halvings and the logarithm of a number near 1.
  static T exponential(std::uint64_t bits) {
    const int zeros = std::countl_zero(bits | 1);
    const T fraction = accessors::unit_fraction<T>((bits | 1) << zeros);
    const bool doubles = fraction < T(0.70703125F);
    const T scale = doubles ? T(2) : T(1);
    const T ratio = accessors::fused(fraction, scale, T(-1)) *
                    accessors::reciprocal_near_half(accessors::fused(fraction, scale, T(1)));
    const T series = accessors::atanh_series<0, sizeof(T) == 4 ? 5 : 11>(ratio * ratio);
    return accessors::fused(static_cast<T>(zeros + (doubles ? 1 : 0)), std::numbers::ln2_v<T>,
                            T(-2) * ratio * series);
  }

  T operator()(RandomBits bits) const {
    constexpr T quarter_turn = std::numbers::pi_v<T> / 2;
    const T angle = accessors::unit_fraction<T>(bits.second) * quarter_turn;
    const T sine = angle * accessors::sine_series<3, sizeof(T) == 4 ? 13 : 23>(angle * angle);
    const T size = accessors::newton_root(T(2) * exponential(bits.first)) * sine;
    return accessors::fused(bits.second % 2 == 0 ? size : -size, deviation, mean);
  }
};

template <class T, class Distribution, class Seed, class Offset>
BOLT_DETAIL_ACCESSOR PhiloxItems {
  using item_type = T;
  Distribution distribution;
  Seed seed;
  Offset offset;
  T load(Index i) const {
    return distribution(accessors::philox(seed, static_cast<std::uint64_t>(offset + i), 0));
  }
};

}  // namespace bolt::cl::detail::accessors
