// The sizes and offsets at which an engine changes what it does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bolt/cl/control.h"

namespace support {

enum class Engine : std::uint8_t {
  map,
  reduce,
  scan,
  scan_by_key,
  reduce_by_key,
  radix_sort,
  merge,
  find,
  select,
  sets,
  segments
};

struct Workload {
  Engine engine;
  /// Of the items that the engine holds in a tile; for an engine by key, of the values.
  std::size_t item_bytes = sizeof(int);
  /// The size that stands for "many tiles". From 100,000 on, a single-pass engine also gets the
  /// sizes at which its short tiles end.
  std::size_t many = 200'003;
};

struct Round {
  std::size_t size;
  /// A call's k-th range starts at `k * offset_step % 17`, counting from 1. So 17 steps give each
  /// range every offset, and only step 0 gives two ranges the same one.
  std::ptrdiff_t offset_step;
};

/// `many`, or fewer if `BOLT_TEST_ITEMS` says so: a simulator has time for few items.
std::size_t affordable(std::size_t many);

/// Each edge of `workload` where `ctl` runs it, at -1, +0 and +1, both aligned and not.
std::vector<Round> rounds_for(const bolt::cl::control& ctl, const Workload& workload);

}  // namespace support
