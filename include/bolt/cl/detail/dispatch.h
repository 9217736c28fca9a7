// The one place that decides where a call runs.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "bolt/cl/detail/request.h"
#include "bolt/cl/detail/term.h"

namespace bolt::cl::detail {

enum class Path : std::uint8_t {
  serial,
  multicore,
  /// `multicore` if the first chunk shows that there is enough work.
  measured,
  device
};

/// What `Automatic` must know of an algorithm.
enum class Work : std::uint8_t {
  /// A few operations an item, which never pay for a transfer.
  streaming,
  /// Streaming, with a functor that host programs expect to be called in order.
  generating,
  /// Streaming, but never in pieces.
  streaming_at_once,
  /// Streaming onto its own input, which on the host only one thread can do.
  shifting,
  /// Streaming, but more work in all when it is divided.
  scanning,
  sorting,
  /// Of built-in keys alone, which needs no comparisons on the host either.
  radix_sorting,
  /// Touches few of its items.
  searching
};

/// Checks the ranges in `terms` and chooses the path for `count` items.
Path choose_path(const Request& request, Work work, Index count,
                 std::initializer_list<const Term*> terms);

}  // namespace bolt::cl::detail
