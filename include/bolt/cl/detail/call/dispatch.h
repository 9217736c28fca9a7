// The one place that decides where a call runs.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>

#include "bolt/cl/detail/call/request.h"
#include "bolt/cl/detail/erasure/term.h"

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
  /// Streaming from a generator, which the host calls in order.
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

/// The sizes that an engine gives its launcher: the call's own, unless it only builds ahead.
struct Sizes {
  Index pretended = 0;

  Index operator()(Index count) const { return pretended > 0 ? pretended : count; }
  /// For a number that is at most a length, such as a position.
  Index part(Index count) const { return pretended > 0 ? (pretended + 3) / 4 : count; }
};

/// Whether this thread runs for `build_ahead`, and so must leave every range alone.
bool only_builds();

/// An engine's device path. It refers to a callable, which must outlive it.
class DeviceStep {
 public:
  template <std::invocable<Sizes> Step>
  DeviceStep(const Step& step) : step_(&step), run_(run<Step>) {}

  void operator()(Sizes sizes) const { run_(step_, sizes); }

 private:
  template <class Step>
  static void run(const void* step, Sizes sizes) {
    (*static_cast<const Step*>(step))(sizes);
  }

  const void* step_;
  void (*run_)(const void*, Sizes);
};

/// Checks the ranges in `terms` and chooses the path for `count` items. If that is the device, it
/// has run `on_device`. Otherwise nothing has been written, and the caller takes the host path.
/// A call that only builds counts as one on the device.
Path dispatch(const Request& request, Work work, Index count,
              std::initializer_list<const Term*> terms, DeviceStep on_device);

/// Whether an output among `terms` may lie on an input other than item for item.
bool may_overwrite_input(std::initializer_list<const Term*> terms);

}  // namespace bolt::cl::detail
