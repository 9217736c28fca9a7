// Least-significant-digit radix sort of built-in keys on the host.
#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

#include "algorithms/radix_orders.h"
#include "bolt/cl/detail/host/sort.h"

namespace bolt::cl::detail::on_host {
namespace {

constexpr int digit_bits = 8;
using DigitCounts = std::array<Index, 1 << digit_bits>;

/// The keys may be floats, so they are read and written as bytes.
template <class Bits>
class Keys {
 public:
  explicit Keys(void* keys) : bytes_(static_cast<std::byte*>(keys)) {}

  Bits load(Index i) const {
    Bits key = 0;
    std::memcpy(&key, at(i), sizeof key);
    return key;
  }
  void store(Index i, Bits key) const { std::memcpy(at(i), &key, sizeof key); }
  std::byte* at(Index i) const { return bytes_ + i * Index{sizeof(Bits)}; }

 private:
  std::byte* bytes_;
};

/// Turns each chunk's counts into where its keys go. False if all keys have the same digit.
bool place_digits(std::vector<DigitCounts>& chunks, Index count) {
  Index next = 0;
  for (std::size_t digit = 0; digit < DigitCounts().size(); ++digit) {
    const Index first = next;
    for (DigitCounts& counts : chunks) next += std::exchange(counts[digit], next);
    if (next - first == count) return false;
  }
  return true;
}

template <class Order, class Bits>
void sort_by_digits(Chunks chunks, Order order, Keys<Bits> keys) {
  const auto count = static_cast<std::size_t>(chunks.count);
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would spend a pass on zeroing it
  const auto spare = std::make_unique_for_overwrite<Bits[]>(count);
  Keys<Bits> from = keys;
  Keys<Bits> to(spare.get());
  std::vector<DigitCounts> places(chunks.size());

  for (unsigned shift = 0; shift < 8 * sizeof(Bits); shift += digit_bits) {
    const auto digit = [=](Bits key) { return views::digit_of<digit_bits>(order, key, shift); };
    parallel_for(chunks.size(), [&, from, digit](std::size_t chunk) {
      DigitCounts counts{};
      const Index last = chunks.last(chunk);
      for (Index i = chunks.first(chunk); i < last; ++i) ++counts[digit(from.load(i))];
      places[chunk] = counts;
    });
    if (!place_digits(places, chunks.count)) continue;
    parallel_for(chunks.size(), [&](std::size_t chunk) {
      // Local copies: a store of bytes could otherwise alias them all.
      const auto [source, target, digit_of] = std::tuple(from, to, digit);
      DigitCounts next = places[chunk];
      const Index last = chunks.last(chunk);
      for (Index i = chunks.first(chunk); i < last; ++i) {
        const Bits key = source.load(i);
        target.store(next[digit_of(key)]++, key);
      }
    });
    std::swap(from, to);
  }
  if (from.at(0) != keys.at(0)) std::memcpy(keys.at(0), from.at(0), count * sizeof(Bits));
}

template <class Order, class Bits>
void insertion_sort(Index count, Order order, Keys<Bits> keys) {
  for (Index i = 1; i < count; ++i) {
    const Bits key = keys.load(i);
    Index place = i;
    for (; place > 0 && order.rank(key) < order.rank(keys.load(place - 1)); --place) {
      keys.store(place, keys.load(place - 1));
    }
    keys.store(place, key);
  }
}

}  // namespace

void radix_sort(Path path, RadixKey key, void* keys, Index count) {
  with_radix_order(key, [&]<class Order>(Order order) {
    const Keys<typename Order::key_type> bits(keys);
    // A pass costs about as much as 256 keys, however few there are.
    if (std::cmp_less_equal(count, 16 * key.bytes)) return insertion_sort(count, order, bits);
    sort_by_digits(sort_runs(path, count), order, bits);
  });
}

}  // namespace bolt::cl::detail::on_host
