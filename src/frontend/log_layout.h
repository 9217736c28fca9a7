// The buffer in which a kernel logs. Compiled by the host compiler and by the front end.
#pragma once

#include <cstdint>

// NOLINTBEGIN(modernize-avoid-c-arrays): device code
namespace bolt::cl::detail::logging {

/// The records of one section: `capacity` slots of `record_bytes`, from byte `offset` on.
struct Slots {
  /// How many records asked for a slot. OpenCL 1.2 promises no wider atomics.
  std::uint32_t total_low;
  std::uint32_t total_high;
  std::uint32_t claimed;
  std::uint32_t capacity;
  std::uint64_t offset;
  std::uint64_t record_bytes;
};

struct Header {
  Slots sections[2];
};

/// The start of a record. The bytes of its values follow, unaligned.
struct Stamp {
  std::uint64_t site;
  /// Global, local and group, three of each.
  std::uint64_t ids[9];
};

}  // namespace bolt::cl::detail::logging
// NOLINTEND(modernize-avoid-c-arrays)
