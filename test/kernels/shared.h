// Device code that two translation units hold.
#pragma once

#include "bolt/cl/kernel.h"

// clang-format off
namespace shared::math {
BOLT_DEVICE_CODE(
  constexpr int base = 10;
  inline int digits(int high, int low) { return high * base + low; }
)

// Defined in other_unit.cpp.
BOLT_DEVICE_CODE(int promised(int v);)
int promised_to_the_host(int v);

BOLT_KERNEL(in_header, (bolt::cl::view<int> out) { out[0] = digits(4, 2); })
}  // namespace shared::math
// clang-format on
