// `bolt-info --tune`: a search for the fastest shapes of tiles on the default device.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace bolt::cl::info {

enum class Start : std::uint8_t {
  /// From Bolt's own shapes.
  usual,
  /// From the smallest of all, to try the search itself.
  poor
};

/// Prints its progress. False, with nothing stored, if the shapes give a wrong answer.
bool tune(std::span<const std::string> names, Start start);

}  // namespace bolt::cl::info
