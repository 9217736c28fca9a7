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

/// An engine's device path. It refers to a callable, which must outlive it.
class DeviceStep {
 public:
  template <std::invocable Step>
  DeviceStep(const Step& step) : step_(&step), run_(run<Step>) {}

  void operator()() const { run_(step_); }

 private:
  template <class Step>
  static void run(const void* step) {
    (*static_cast<const Step*>(step))();
  }

  const void* step_;
  void (*run_)(const void*);
};

/// Checks the ranges in `terms` and chooses the path for `count` items. If that is the device, it
/// has run `on_device`. Otherwise nothing has been written, and the caller takes the host path.
Path dispatch(const Request& request, Work work, Index count,
              std::initializer_list<const Term*> terms, DeviceStep on_device);

/// Whether an output among `terms` may lie on an input other than item for item.
bool may_overwrite_input(std::initializer_list<const Term*> terms);

}  // namespace bolt::cl::detail
