// Which bytes a radix sort must go by, judged from how often each has each digit.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/plans.h"

namespace bolt::cl::detail {

using DigitCounts = std::array<std::uint64_t, views::byte_values>;

struct RadixPlan {
  /// From the least significant up.
  std::vector<unsigned> bytes;
  /// Whether lower bytes are left out, in the hope that few keys agree in all of these.
  bool leaves_short_runs = false;
};

/// Leaves out the bytes that are the same in all keys.
RadixPlan full_radix_plan(std::span<const DigitCounts> counts);

/// Also leaves out lower bytes, where that is likely to pay.
RadixPlan hopeful_radix_plan(std::span<const DigitCounts> counts);

}  // namespace bolt::cl::detail
