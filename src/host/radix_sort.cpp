// Stable radix sort of built-in keys on the host.
//
// Keys are split by their leading bits until a bucket fits the cache. There, only as many further
// bits are sorted as tell most keys apart, and the few ties are mended afterwards. So wide keys
// take no more passes than narrow ones.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "bolt/cl/detail/host/sort.h"
#include "host/float_keys.h"
#include "host/keys.h"
#include "host/radix_orders.h"
#include "host/spare_memory.h"
#include "host/tasks.h"

namespace bolt::cl::detail::on_host {
namespace {

constexpr int most_digit_bits = 11;
constexpr Index most_inserted = 20;
/// With their spare copy, so many bytes of keys stay in a core's own cache.
constexpr Index cached_bytes = 256 << 10;
/// Fewer keys are not worth a task.
constexpr Index least_shared = 8 << 10;

int width_of(auto number) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(number)));
}

Chunks shares_of(Index count, Index threads) {
  const Index tasks = std::clamp<Index>(count / least_shared, 1, threads);
  return {count, (count + tasks - 1) / tasks};
}

/// Functions take their arguments by value: a store of bytes could otherwise alias them all.
template <class Bits>
class Sorter {
  using Order = accessors::IntegerOrder<Bits>;
  using Array = Keys<Bits>;

 public:
  /// Keys, and as much room again. The sorted keys belong in one of the two.
  struct Bucket {
    Array keys;
    Array spare;
    Index count;
    bool ends_in_spare;

    Bucket part(Index first, Index last) const {
      return {keys.from(first), spare.from(first), last - first, ends_in_spare};
    }
    /// The same bucket after its keys have moved across.
    Bucket flipped() const { return {spare, keys, count, !ends_in_spare}; }
    std::size_t bytes() const { return static_cast<std::size_t>(count) * sizeof(Bits); }
    Bucket copied() const {
      std::memcpy(spare.at(0), keys.at(0), bytes());
      return flipped();
    }
  };

  Sorter(Order order, Index threads) : order_(order), threads_(threads) {}

  void sort(Bucket bucket, bool shared) const {
    if (bucket.count <= most_inserted) {
      return insert_each(order_, (bucket.ends_in_spare ? bucket.copied() : bucket).keys,
                         bucket.count);
    }
    const Chunks chunks = shares_of(bucket.count, shared ? threads_ : 1);
    const std::size_t tasks = chunks.size();
    const Survey survey = survey_of(bucket.keys, chunks);
    if (survey.is_sorted) {
      if (bucket.ends_in_spare) copy_across(bucket, tasks > 1);
    } else if (tasks > 1 || bucket.count > cached_keys) {
      split(bucket, survey, chunks);
    } else {
      sort_in_cache(bucket, survey);
    }
  }

 private:
  static constexpr Index cached_keys = cached_bytes / Index{sizeof(Bits)};

  struct Survey {
    Bits least;
    Bits greatest;
    bool is_sorted;

    int bits() const { return width_of(greatest - least); }
  };

  /// Some bits of a key's rank, counted from the least rank.
  struct Digit {
    Order order;
    Bits least;
    int shift;
    int bits;

    std::size_t values() const { return std::size_t{1} << bits; }
    Bits and_above(Bits key) const { return static_cast<Bits>((order.rank(key) - least) >> shift); }
    std::size_t operator()(Bits key) const { return and_above(key) & (values() - 1); }
  };

  static void copy_across(Bucket bucket, bool shared) {
    if (shared) return copy_bytes(bucket.spare.at(0), bucket.keys.at(0), bucket.bytes());
    bucket.copied();
  }

  static void insert_each(Order order, Array keys, Index count) {
    for (Index i = 1; i < count; ++i) {
      const Bits key = keys.load(i);
      Index place = i;
      for (; place > 0 && order.rank(key) < order.rank(keys.load(place - 1)); --place) {
        keys.store(place, keys.load(place - 1));
      }
      keys.store(place, key);
    }
  }

  static Survey survey_between(Order order, Array keys, Index first, Index last) {
    Bits least = order.rank(keys.load(first));
    Bits greatest = least;
    for (Index i = first + 1; i < last; ++i) {
      const Bits rank = order.rank(keys.load(i));
      least = std::min(least, rank);
      greatest = std::max(greatest, rank);
    }
    Index next = first + 1;
    while (next < last && order.rank(keys.load(next - 1)) <= order.rank(keys.load(next))) ++next;
    return {least, greatest, next == last};
  }

  Survey survey_of(Array keys, Chunks chunks) const {
    if (chunks.size() == 1) return survey_between(order_, keys, 0, chunks.count);
    std::vector<Survey> parts(chunks.size());
    parallel_for(chunks.size(), [&](std::size_t i) {
      parts[i] = survey_between(order_, keys, chunks.first(i), chunks.last(i));
    });
    Survey all = parts.front();
    for (const Survey& next : std::span(parts).subspan(1)) {
      all = {std::min(all.least, next.least), std::max(all.greatest, next.greatest),
             all.is_sorted && next.is_sorted && all.greatest <= next.least};
    }
    return all;
  }

  template <class Count>
  static void count_digits(Digit digit, Array keys, Index count, Count* counts) {
    for (Index i = 0; i < count; ++i) ++counts[digit(keys.load(i))];
  }

  template <class Count>
  static void scatter(Digit digit, Array from, Index count, Count* places, Array to) {
    for (Index i = 0; i < count; ++i) {
      const Bits key = from.load(i);
      to.store(places[digit(key)]++, key);
    }
  }

  /// One pass over memory, by the leading digit.
  void split(Bucket bucket, Survey survey, Chunks chunks) const {
    const auto tasks = static_cast<Index>(chunks.size());
    const Index wanted_parts = std::max(2 * bucket.count / cached_keys, 16 * tasks);
    const int bits = std::min({width_of(wanted_parts - 1), most_digit_bits, survey.bits()});
    const Digit digit{order_, survey.least, survey.bits() - bits, bits};

    std::vector<std::vector<Index>> places(chunks.size());
    const auto keys_of = [&](std::size_t i) {
      return bucket.part(chunks.first(i), chunks.last(i));
    };
    parallel_for(chunks.size(), [&](std::size_t i) {
      places[i].resize(digit.values());
      count_digits(digit, keys_of(i).keys, keys_of(i).count, places[i].data());
    });
    Index next = 0;
    for (std::size_t value = 0; value < digit.values(); ++value) {
      for (std::vector<Index>& counts : places) next += std::exchange(counts[value], next);
    }
    parallel_for(chunks.size(), [&](std::size_t i) {
      scatter(digit, keys_of(i).keys, keys_of(i).count, places[i].data(), bucket.spare);
    });

    const std::vector<Index>& ends = places.back();
    const auto sort_part = [&](std::size_t value) {
      const Bucket part = bucket.flipped().part(value == 0 ? 0 : ends[value - 1], ends[value]);
      // Only a part that would keep one thread busy long after the others is shared again.
      sort(part, tasks > 1 && part.count > bucket.count / (2 * tasks));
    };
    if (tasks > 1) return parallel_for(digit.values(), sort_part);
    for (std::size_t value = 0; value < digit.values(); ++value) sort_part(value);
  }

  static Bucket pass(Digit digit, Bucket bucket) {
    std::array<std::uint32_t, 1U << most_digit_bits> room;  // NOLINT(*-member-init): filled below
    const std::span places(room.data(), digit.values());
    std::ranges::fill(places, 0);
    count_digits(digit, bucket.keys, bucket.count, places.data());
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    scatter(digit, bucket.keys, bucket.count, places.data(), bucket.spare);
    return bucket.flipped();
  }

  void sort_in_cache(Bucket bucket, Survey survey) const {
    // A pass has a cost for each digit value too, so few keys get narrow digits.
    const int count_bits = width_of(bucket.count);
    const int widest = std::min(count_bits, most_digit_bits);
    const int telling_bits = count_bits <= 6 ? count_bits : count_bits + 5;
    const int passes = (std::min(telling_bits, survey.bits()) + widest - 1) / widest;
    const int bits =
        std::min(survey.bits() <= passes * widest ? survey.bits() : telling_bits, passes * widest);
    const int digit_bits = (bits + passes - 1) / passes;
    const int unsorted_bits = survey.bits() - bits;

    // A copy that is due goes first, where it brings the other side into the cache.
    if (bucket.ends_in_spare != (passes % 2 == 1)) bucket = bucket.copied();
    for (int i = 0; i < passes; ++i) {
      bucket = pass({order_, survey.least, unsorted_bits + i * digit_bits, digit_bits}, bucket);
    }
    if (unsorted_bits > 0) sort_ties({order_, survey.least, unsorted_bits, bits}, bucket);
  }

  /// Sorts each run of keys that agree in `digit` and are out of order.
  void sort_ties(Digit digit, Bucket bucket) const {
    const Array keys = bucket.keys;
    Bits previous = digit.order.rank(keys.load(0));
    for (Index i = 1; i < bucket.count; ++i) {
      const Bits rank = digit.order.rank(keys.load(i));
      if (std::exchange(previous, rank) <= rank) continue;
      const auto ties = [&, tie = digit.and_above(keys.load(i))](Index j) {
        return digit.and_above(keys.load(j)) == tie;
      };
      Index first = i - 1;
      while (first > 0 && ties(first - 1)) --first;
      while (i + 1 < bucket.count && ties(i + 1)) ++i;
      sort(bucket.part(first, i + 1), false);
    }
  }

  Order order_;
  Index threads_;
};

struct SortInOrder {
  void* keys;
  void* spare;
  Index count;
  Index threads;

  template <class Bits>
  void operator()(accessors::IntegerOrder<Bits> order) const {
    Sorter<Bits>(order, threads).sort({Keys<Bits>(keys), Keys<Bits>(spare), count, false}, true);
  }

  template <class Bits>
  void operator()(accessors::FloatOrder<Bits> order) const {
    const FloatKeys<Bits> recoded(order, Keys<Bits>(keys), shares_of(count, threads));
    (*this)(accessors::IntegerOrder<Bits>{0});
    recoded.restore();
  }
};

}  // namespace

void radix_sort(Path path, RadixKey key, void* keys, Index count) {
  const SpareMemory spare(static_cast<std::size_t>(count) * key.bytes);
  with_radix_order(
      key, SortInOrder{keys, spare.data(), count, path == Path::serial ? 1 : thread_count()});
}

}  // namespace bolt::cl::detail::on_host
