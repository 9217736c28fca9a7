// The options that engines pass on to their launchers in the library.
#pragma once

#include <cstdint>
#include <optional>

#include "bolt/cl/detail/accessors/radix_key.h"
#include "bolt/cl/detail/erasure/term.h"

namespace bolt::cl::detail {

enum class ScanKind : std::uint8_t { inclusive, exclusive };

struct KeyOrder {
  Term less;
  /// Set if the keys can be sorted by their bits.
  std::optional<RadixKey> radix;
  /// The type that they are then moved as.
  const DeviceType* bits;
};

/// What a selection in place does with the rejected items.
enum class Rejects : std::uint8_t { dropped, follow_in_order, follow };

}  // namespace bolt::cl::detail
