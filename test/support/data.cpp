#include "support/data.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace support {
namespace {

std::mt19937 generator(std::size_t count, unsigned sequence) {
  return std::mt19937(static_cast<unsigned>(count * 8 + sequence));
}

Ints uniform(std::size_t count, unsigned sequence, int least, int most) {
  std::mt19937 random = generator(count, sequence);
  std::uniform_int_distribution<int> between(least, most);
  Ints items(count);
  for (int& item : items) item = between(random);
  return items;
}

}  // namespace

Ints random_ints(std::size_t count) { return uniform(count, 0, -1000, 1000); }
Ints other_ints(std::size_t count) { return uniform(count, 1, -1000, 1000); }
Ints sorted_ints(std::size_t count) { return in_order(random_ints(count)); }
Ints other_sorted_ints(std::size_t count) { return in_order(other_ints(count)); }
Ints random_stencil(std::size_t count) { return uniform(count, 2, -1, 2); }

Ints indices(std::size_t count) {
  Ints items(count);
  std::iota(items.begin(), items.end(), 0);
  return items;
}

Ints shuffled_indices(std::size_t count) {
  Ints items = indices(count);
  std::ranges::shuffle(items, generator(count, 3));
  return items;
}

Ints keys_in_runs(std::size_t count) {
  std::mt19937 random = generator(count, 4);
  Ints keys;
  for (int key = 0; keys.size() < count; key = (key + 1 + static_cast<int>(random() % 3)) % 7) {
    const std::size_t longest = random() % 256 == 0 ? count / 4 : 1U << (random() % 7);
    keys.insert(keys.end(), 1 + random() % (longest + 1), key);
  }
  keys.resize(count);
  return keys;
}

Ints in_order(Ints items) {
  std::ranges::sort(items);
  return items;
}

Ints uneven_offsets(std::size_t count) {
  std::mt19937 engine = generator(count, 5);
  const int last = static_cast<int>(count - count % 3);
  Ints offsets{std::min(static_cast<int>(count % 5), last)};
  while (offsets.back() < last) {
    const auto bits = engine() % 4 == 0 ? engine() % 17 : engine() % 8;
    offsets.push_back(std::min(offsets.back() + static_cast<int>(engine() % (1U << bits)), last));
  }
  offsets.insert(offsets.end(), count % 2, last);
  return offsets;
}

void fill_randomly(std::span<std::byte> bytes) {
  std::mt19937 random = generator(bytes.size(), 5);
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(random());
}

Order stable_order(std::ptrdiff_t count,
                   const std::function<bool(std::ptrdiff_t, std::ptrdiff_t)>& less) {
  Order order(static_cast<std::size_t>(count));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::cref(less));
  return order;
}

}  // namespace support
