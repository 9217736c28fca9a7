// The benchmark's arrays. Every input item is a function of its index, so a check needs no
// reference array and every contender sees the same data.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace bench {

using Byte = std::uint8_t;
using Word = std::uint32_t;
using Wide = std::uint64_t;

/// The vector math's scalar, and how many vectors its `_many` cases take besides the shared two.
constexpr double math_scalar = 3;
constexpr int math_batch = 8;

/// harness/columns.h gives the inputs' items. The outputs come last.
// NOLINTNEXTLINE(readability-enum-initial-value): `reals` are several columns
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
  doubles,
  small_keys,
  ascending,
  descending,
  equal,
  few_valued,
  zipf,
  normal,
  multisets,
  short_offsets,
  medium_offsets,
  long_offsets,
  uneven_offsets,
  steps,
  text,
  shares,
  timestamps,
  clusters,
  edges,
  orders,
  short_runs,
  long_runs,
  picks,
  haystack,
  needles,
  reals,
  last_reals = reals + math_batch + 1,
  out,
  second_out,
  wide_out,
  records_out,
  spare,
};

constexpr std::size_t column_count = static_cast<std::size_t>(Column::spare) + 1;

constexpr Column real_column(int k) {
  return static_cast<Column>(static_cast<int>(Column::reals) + k);
}

constexpr bool is_real(Column column) {
  return column >= Column::reals && column <= Column::last_reals;
}

constexpr std::size_t item_bytes(Column column) {
  switch (column) {
    case Column::text:
      return 1;
    case Column::wide:
    case Column::doubles:
    case Column::timestamps:
    case Column::clusters:
    case Column::wide_out:
    case Column::spare:
      return 8;
    case Column::edges:
      return 12;
    case Column::orders:
    case Column::records_out:
      return 16;
    default:
      return is_real(column) ? 8 : 4;
  }
}

/// A struct of `N` words, of which the first is its place in the input.
template <std::size_t N>
using Record = std::array<Word, N>;

/// A 16-byte item. A column of words holds a quarter as many of these.
struct Summary {
  Word sum, least, greatest, parity;
};

/// The sorts of 32-bit keys that are not uniform: the case's name, and its input.
struct Distribution {
  const char* name;
  Column keys;
};

constexpr Distribution distributions[] = {  // NOLINT(modernize-avoid-c-arrays): counts itself
    {"sort_small_keys", Column::small_keys}, {"sort_sorted", Column::ascending},
    {"sort_reversed", Column::descending},   {"sort_equal", Column::equal},
    {"sort_few_valued", Column::few_valued}, {"sort_zipf", Column::zipf},
    {"sort_normal", Column::normal}};

struct Segmentation {
  const char* reduce;
  const char* sort;
  const char* scan;
  Column offsets;
};

constexpr Segmentation segmentations[] = {  // NOLINT(modernize-avoid-c-arrays): counts itself
    {"segmented_reduce_short", "segmented_sort_short", "segmented_scan_short",
     Column::short_offsets},
    {"segmented_reduce_medium", "segmented_sort_medium", "segmented_scan_medium",
     Column::medium_offsets},
    {"segmented_reduce_long", "segmented_sort_long", "segmented_scan_long", Column::long_offsets},
    {"segmented_reduce_uneven", "segmented_sort_uneven", "segmented_scan_uneven",
     Column::uneven_offsets}};

/// A search for the least items: a fixed number, or one in so many.
struct TopK {
  const char* name;
  std::size_t fixed, one_in;

  std::size_t count(std::size_t items) const { return fixed != 0 ? fixed : items / one_in; }
};

constexpr std::array<TopK, 2> top_ks{{{"top_100", 100, 0}, {"top_percent", 0, 100}}};

/// For the cases whose segments have one length, and the top-k cases that leave their input alone.
constexpr std::size_t even_length = 1000;
constexpr std::size_t least_of_segment = 4;
constexpr std::size_t least_of_all = 100;
/// `expand` takes one count, which is below this, for so many items.
constexpr Word items_per_count = 8;

constexpr int histogram_bins = 256;
/// The searches for many values look for one for every so many items.
constexpr std::size_t items_per_needle = 16;

/// What the cases that need a value fill with or start from.
constexpr Word constant = 0x01234567;
constexpr std::size_t run_length = 37;

/// A bijection in which every bit of `x` stirs every bit of the result.
constexpr Wide mix(Wide x) {
  x = (x ^ (x >> 32)) * 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 29)) * 0xbf58476d1ce4e5b9;
  return x ^ (x >> 32);
}

/// Runs of equal keys, from 1 to twice `mean` long. A run's key is its number.
struct Runs {
  std::size_t mean;

  std::size_t start(std::size_t run) const { return run * mean + mix(run) % mean; }
  Word key(std::size_t i) const {
    return static_cast<Word>(i / mean - (i < start(i / mean) ? 1 : 0));
  }
};

constexpr Runs short_run_keys{3};
constexpr Runs long_run_keys{10007};

/// The width of the matrix whose row numbers are computed keys.
constexpr Word row_length = 1001;
constexpr std::size_t items_per_sorted_needle = 4;

/// Members that use `log2_size`, and the segments, need a size that is a power of two.
class Data {
 public:
  static constexpr int min_log2_size = 2;
  static constexpr int max_log2_size = 30;
  /// The least size of the application group, whose outputs must hold a histogram.
  static constexpr int min_items = histogram_bins;

  explicit Data(std::size_t size)
      : size_(size), log2_size_(std::ilogb(static_cast<double>(size))) {}

  int log2_size() const { return log2_size_; }
  std::size_t size() const { return size_; }
  std::size_t run_count() const { return (size() + run_length - 1) / run_length; }

  std::size_t bytes(Column column) const { return size() * item_bytes(column); }

  static Wide wide(std::size_t i) { return mix(i + 0x5851f42d4c957f2d); }
  static Word words(std::size_t i) { return static_cast<Word>(wide(i)); }
  static Word other(std::size_t i) { return static_cast<Word>(wide(i) >> 32); }
  static Word indices(std::size_t i) { return static_cast<Word>(i); }
  static Word runs(std::size_t i) { return static_cast<Word>(i / run_length); }

  /// Uniform in [-1, 1].
  static float floats(std::size_t i) {
    return static_cast<float>(static_cast<std::int32_t>(words(i))) * 0x1p-31F;
  }

  static double doubles(std::size_t i) {
    return static_cast<double>(static_cast<std::int64_t>(wide(i))) * 0x1p-63;
  }

  /// Whole numbers from 1 to 8, so that sums are exact in any order.
  static double reals(int k, std::size_t i) {
    return static_cast<double>((wide(i) >> 3 * k) % 8 + 1);
  }

  static Word small_keys(std::size_t i) { return words(i) >> 16; }

  /// -1, 0 or 1, so that sums stay small, and are exact in any order.
  static float steps(std::size_t i) { return static_cast<float>(words(i) % 3) - 1; }

  /// A space for one in six, and otherwise letters, of which the first are the commonest.
  static Byte text(std::size_t i) {
    return static_cast<Byte>(words(i) % 6 == 0 ? ' ' : 'a' + other(i) % 27 * (words(i) >> 27) / 32);
  }

  /// Uniform in [0, 1).
  static float shares(std::size_t i) { return static_cast<float>(words(i) >> 8) * 0x1p-24F; }

  /// Nanoseconds since 1970, within one day.
  static Wide timestamps(std::size_t i) {
    return 1'700'000'000'000'000'000 + wide(i) % 86'400'000'000'000;
  }

  /// A thousand clusters, whose keys share their upper five bytes.
  static Wide clusters(std::size_t i) { return wide(other(i) % 1000) << 24 | words(i) >> 8; }

  static Record<3> edges(std::size_t i) { return {indices(i), words(i), other(i)}; }
  static Record<4> orders(std::size_t i) {
    return {indices(i), small_keys(i), other(i) % 365, other(i) >> 20};
  }

  /// Indices at random.
  Word picks(std::size_t i) const { return static_cast<Word>(words(i) * Wide{size()} >> 32); }

  /// Both ascend, and the needles that are used span the haystack.
  static Word haystack(std::size_t i) { return static_cast<Word>(3 * i) + words(i) % 3; }
  static Word needles(std::size_t i) {
    constexpr std::size_t gap = 3 * items_per_sorted_needle;
    return static_cast<Word>(gap * i + other(i) % gap);
  }

  /// Sixteen values, which differ in every byte.
  static Word few_valued(std::size_t i) { return other(words(i) % 16); }

  /// The sum of eight uniform numbers, which is close to a normal one.
  static Word normal(std::size_t i) {
    Word sum = 0;
    for (std::size_t j = 4 * i; j < 4 * i + 4; ++j) sum += words(j) / 8 + other(j) / 8;
    return sum;
  }

  /// The key k, from 1 to the size, has a probability in proportion to about 1 / k.
  Word zipf(std::size_t i) const {
    return static_cast<Word>(std::exp2(words(i) * 0x1p-32 * log2_size_));
  }

  /// Distinct keys that span the whole range of a word.
  Word ascending(std::size_t i) const {
    return static_cast<Word>(i << (32 - log2_size_)) | (words(i) >> log2_size_);
  }
  Word descending(std::size_t i) const { return ascending(size() - 1 - i); }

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

  /// Each half is sorted, and has one of every two numbers at random.
  Word multisets(std::size_t i) const {
    return static_cast<Word>(2 * (i % (size() / 2))) + words(i) % 2;
  }

  /// The mean length of the segments that a column of offsets bounds.
  std::size_t segment_length(Column offsets) const {
    int bits = 8;
    if (offsets == Column::short_offsets) bits = 4;
    if (offsets == Column::medium_offsets) bits = 10;
    if (offsets == Column::long_offsets) bits = 16;
    return std::size_t{1} << (bits < log2_size_ ? bits : log2_size_);
  }
  std::size_t segment_count(Column offsets) const { return size() / segment_length(offsets); }

  /// The k-th uneven segment is about 1 / k as long as the first. The others' lengths are from 1 to
  /// twice the mean.
  Word offset(Column offsets, std::size_t s) const {
    const std::size_t count = segment_count(offsets);
    if (s == 0 || s >= count) return s == 0 ? 0 : static_cast<Word>(size());
    if (offsets != Column::uneven_offsets) {
      return static_cast<Word>(s * segment_length(offsets) +
                               (other(s) & (segment_length(offsets) - 1)));
    }
    return static_cast<Word>(static_cast<double>(size()) * std::log(static_cast<double>(s + 1)) /
                             std::log(static_cast<double>(count + 1)));
  }

  std::size_t segment_of(Column offsets, std::size_t i) const {
    std::size_t s = i / segment_length(offsets);
    if (offsets == Column::uneven_offsets) {
      s = static_cast<std::size_t>(
          std::pow(static_cast<double>(segment_count(offsets) + 1),
                   static_cast<double>(i + 1) / static_cast<double>(size())));
    }
    while (offset(offsets, s) > i) --s;
    return s;
  }

 private:
  std::size_t size_;
  int log2_size_;
};

}  // namespace bench
