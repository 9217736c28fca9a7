// The benchmark's arrays. Every input item is a function of its index, so a check needs no
// reference array and every contender sees the same data.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bench {

using Word = std::uint32_t;
using Wide = std::uint64_t;

/// The inputs are named after the members of `Data` that define them.
enum class Column : std::uint8_t {
  words,
  other,
  floats,
  wide,
  indices,
  permutation,
  stencil,
  runs,
  halves,
  out,
  second_out,
  wide_out,
};

constexpr std::size_t column_count = static_cast<std::size_t>(Column::wide_out) + 1;

/// What the cases that need a value fill with or start from.
constexpr Word constant = 0x01234567;
constexpr std::size_t run_length = 37;

/// A bijection in which every bit of `x` stirs every bit of the result.
constexpr Wide mix(Wide x) {
  x = (x ^ (x >> 32)) * 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 29)) * 0xbf58476d1ce4e5b9;
  return x ^ (x >> 32);
}

class Data {
 public:
  static constexpr int min_log2_size = 2;
  static constexpr int max_log2_size = 30;

  explicit Data(int log2_size) : log2_size_(log2_size) {}

  int log2_size() const { return log2_size_; }
  std::size_t size() const { return std::size_t{1} << log2_size_; }
  std::size_t run_count() const { return (size() + run_length - 1) / run_length; }

  std::size_t bytes(Column column) const {
    const bool is_wide = column == Column::wide || column == Column::wide_out;
    return size() * (is_wide ? sizeof(Wide) : sizeof(Word));
  }

  static Wide wide(std::size_t i) { return mix(i + 0x5851f42d4c957f2d); }
  static Word words(std::size_t i) { return static_cast<Word>(wide(i)); }
  static Word other(std::size_t i) { return static_cast<Word>(wide(i) >> 32); }
  static Word indices(std::size_t i) { return static_cast<Word>(i); }
  static Word runs(std::size_t i) { return static_cast<Word>(i / run_length); }

  /// Uniform in [-1, 1].
  static float floats(std::size_t i) {
    return static_cast<float>(static_cast<std::int32_t>(words(i))) * 0x1p-31F;
  }

  /// Each step is a bijection of the indices.
  Word permutation(std::size_t i) const {
    for (int round = 0; round < 3; ++round) {
      i = (i * 0x9e3779b1 + 1) & (size() - 1);
      i ^= i >> (log2_size_ / 2);
    }
    return static_cast<Word>(i);
  }

  /// Zero or one at random. It follows from the place that `permutation` sends item `i` to, so
  /// that a scatter can be checked without the inverse.
  Word stencil(std::size_t i) const { return other(permutation(i)) % 2; }

  /// Each half is sorted and spans the whole range of a word.
  Word halves(std::size_t i) const {
    const int jitter_bits = 33 - log2_size_;
    return static_cast<Word>(i << jitter_bits) | (words(i) >> (32 - jitter_bits));
  }

  /// An item of the first half of `halves`.
  Word needle() const { return halves(size() / 3); }

 private:
  int log2_size_;
};

}  // namespace bench
