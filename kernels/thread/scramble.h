// Pseudo-random bits for choosing samples. Compiled by the host compiler and by the front end.
#pragma once

#include <cstdint>

namespace bolt::cl::detail::accessors {

/// The upper bits are the better ones.
inline std::uint32_t scrambled(std::uint32_t number) {
  const std::uint32_t spread = (number + 1) * 0x9E3779B1U;
  return (spread ^ spread >> 15) * 0x85EBCA6BU;
}

}  // namespace bolt::cl::detail::accessors
