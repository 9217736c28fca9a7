#pragma once

#include <cstdint>

namespace bolt::cl::detail {

/// What a call does to a range.
enum class Access : std::uint8_t {
  read,
  /// Sets every element, and reads none.
  write,
  /// Reads none either, but what it does not set must survive.
  write_some,
  read_write
};

}  // namespace bolt::cl::detail
