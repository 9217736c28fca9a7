// Vectors for the tests of the math, on either side.
#pragma once

#include <cstddef>
#include <vector>

#include "bolt/cl/algorithm.h"
#include "bolt/cl/math.h"
#include "support/backends.h"
#include "support/data.h"

namespace support {

namespace bc = bolt::cl;
namespace math = bolt::cl::math;

using Doubles = std::vector<double>;
using DeviceDoubles = bc::device_vector<double>;

/// Whole numbers from 1 to 7 in size, so that sums are exact in any order.
template <class T = double>
std::vector<T> small_numbers(std::size_t count, std::size_t seed) {
  const Ints random = random_ints(count + seed);
  std::vector<T> items(count);
  for (std::size_t i = 0; i < count; ++i) {
    const int drawn = random[i + seed];
    items[i] = static_cast<T>(drawn % 7 + (drawn < 0 ? -1 : 1));
  }
  return items;
}

template <class T>
bc::device_vector<T> to_device(const std::vector<T>& items) {
  return {items.begin(), items.end()};
}

template <class T>
std::vector<T> to_host(const bc::device_vector<T>& items) {
  const auto mapped = items.data();
  return {mapped.get(), mapped.get() + items.size()};
}

template <class T>
std::vector<T> to_host(const std::vector<T>& items) {
  return items;
}

}  // namespace support
