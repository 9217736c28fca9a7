// Compiled by the host compiler and by the front end.
#pragma once

#include <cstdint>

namespace bolt::cl::detail::accessors {

/// Stands for an item of 16 bytes, which then moves by one access.
struct alignas(16) WideWord {
#ifdef BOLT_ON_DEVICE
  ::uint4 bits;
#else
  std::uint32_t bits[4];  // NOLINT(modernize-avoid-c-arrays): only its size counts
#endif
};

}  // namespace bolt::cl::detail::accessors
