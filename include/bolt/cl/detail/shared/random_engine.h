// The engine and the distributions of bolt/cl/random.h. Compiled by the host compiler and by the
// front end, and both give the same bits.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "bolt/cl/detail/shared/philox.h"

namespace bolt::cl {

/// C++26's engine of that name, with a seed of 64 bits and a choice of 2^64 independent streams. It
/// costs nothing to make, so each work-item can have its own.
class philox4x32 {
 public:
  using result_type = std::uint32_t;
  static constexpr result_type default_seed = 20111115;

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return 0xFFFFFFFFU; }

  philox4x32() = default;
  explicit philox4x32(std::uint64_t key, std::uint64_t stream = 0) : key_(key), stream_(stream) {}

  void seed(std::uint64_t key = default_seed, std::uint64_t stream = 0) {
    *this = philox4x32(key, stream);
  }

  /// The most significant word comes first, so the first two are the stream.
  void set_counter(const std::array<result_type, 4>& counter) {
    seed(key_, std::uint64_t{counter[0]} << 32 | counter[1]);
    block_ = std::uint64_t{counter[2]} << 32 | counter[3];
  }

  result_type operator()() {
    if (words_left_ == 0) {
      words_ = detail::accessors::philox(key_, block_, stream_);
      words_left_ = 4;
      skip_blocks(1);
    }
    // An index into the words would keep them out of registers.
    const auto word = static_cast<result_type>(words_.first);
    words_ = {words_.first >> 32 | words_.second << 32, words_.second >> 32};
    --words_left_;
    return word;
  }

  /// Takes constant time.
  void discard(std::uint64_t count) {
    for (; count > 0 && words_left_ > 0; --count) (*this)();
    skip_blocks(count / 4);
    for (count %= 4; count > 0; --count) (*this)();
  }

  friend bool operator==(const philox4x32& a, const philox4x32& b) {
    return a.key_ == b.key_ && a.stream_ == b.stream_ && a.block_ == b.block_ &&
           a.words_left_ == b.words_left_;
  }

 private:
  void skip_blocks(std::uint64_t count) {
    block_ += count;
    if (block_ < count) ++stream_;
  }

  std::uint64_t key_ = default_seed;
  std::uint64_t stream_ = 0;
  std::uint64_t block_ = 0;
  detail::accessors::RandomBits words_{};
  std::uint64_t words_left_ = 0;
};

namespace detail {

/// A fraction of 64 bits. A single word is repeated, since formulas read both ends.
template <int Words>
std::uint64_t draw_fraction(philox4x32& engine) {
  const std::uint64_t first = engine();
  if constexpr (Words == 1) {
    return first << 32 | first;
  } else {
    return std::uint64_t{engine()} << 32 | first;
  }
}

template <class T>
constexpr int words_in = sizeof(T) > 4 ? 2 : 1;

template <class T>
class Uniform {
 public:
  using result_type = T;

  Uniform(T low, T high) : formula_{low, high} { BOLT_ASSERT(low <= high, low, high); }

  T a() const { return formula_.low; }
  T b() const { return formula_.high; }
  T min() const { return a(); }
  T max() const { return b(); }

  T operator()(philox4x32& engine) const {
    // An integer takes twice its bits, so that all values are as likely.
    constexpr bool is_whole = std::is_integral_v<T>;
    accessors::RandomBits bits{detail::draw_fraction<is_whole ? 2 : words_in<T>>(engine), 0};
    if constexpr (is_whole && words_in<T> == 2) bits.second = detail::draw_fraction<2>(engine);
    return formula_(bits);
  }

 private:
  accessors::UniformDistribution<T, T, T> formula_;
};

}  // namespace detail

/// From `low` to `high`, with both.
template <class T = int>
class uniform_int_distribution : public detail::Uniform<T> {
  static_assert(std::is_integral_v<T>, "uniform_int_distribution gives integers");

 public:
  explicit uniform_int_distribution(T low = 0, T high = std::numeric_limits<T>::max())
      : detail::Uniform<T>(low, high) {}
};

/// From `low` up to, but without, `high`.
template <class T = double>
class uniform_real_distribution : public detail::Uniform<T> {
  static_assert(std::is_floating_point_v<T> && sizeof(T) <= 8,
                "uniform_real_distribution gives float or double");

 public:
  explicit uniform_real_distribution(T low = 0, T high = 1) : detail::Uniform<T>(low, high) {}
};

/// Unlike the standard's, it keeps nothing from one call to the next.
template <class T = double>
class normal_distribution {
  static_assert(std::is_floating_point_v<T> && sizeof(T) <= 8,
                "normal_distribution gives float or double");

 public:
  using result_type = T;

  explicit normal_distribution(T centre = 0, T deviation = 1) : formula_{centre, deviation} {}

  T mean() const { return formula_.mean; }
  T stddev() const { return formula_.deviation; }

  T operator()(philox4x32& engine) const {
    return formula_({detail::draw_fraction<detail::words_in<T>>(engine),
                     detail::draw_fraction<detail::words_in<T>>(engine)});
  }

 private:
  detail::accessors::NormalDistribution<T, T, T> formula_;
};

}  // namespace bolt::cl
