// When `Automatic` gives the device up for the host, and what it then tells the user.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "bolt/cl/detail/call/dispatch.h"
#include "execution/terms.h"

namespace bolt::cl::detail {

/// Why a call is sent to the device, which says for which failures the host steps in.
enum class Motive : std::uint8_t {
  /// None: the user or the functor demands the device.
  demand,
  /// The device's lack of `double` or of a free operator, and unmarked code that it cannot take. A
  /// fault in code that is marked for the device is still reported.
  device_data,
  /// Any. The data is on the host, where no kernel touches it.
  speed
};

/// Whether bolt-cxx found some of the terms' code, which may then be meant for the host alone.
bool has_unmarked_code(const Request& request, Terms terms);

/// Why an earlier call with these types went back to the host, if one did for a lasting reason.
std::optional<std::string_view> known_obstacle(const Request& request, Motive motive, Terms terms);

/// Runs `step`. If that fails, and the host may take over, returns why.
std::optional<std::string_view> attempt(const Request& request, Motive motive, Work work,
                                        Terms terms, DeviceStep step);

/// Names the part of `type` that has no device code, and the cure.
std::string_view lack_of_code(const DeviceType& type);

/// Says on standard error that a call on device data runs on the host, once for each cause.
void announce_fallback(const Request& request, std::string_view cause);

}  // namespace bolt::cl::detail
