// Waiting for a program's own events, on the host or in a queue.
#pragma once

#include "bolt/cl/event.h"

namespace bolt::cl::detail {

/// Throws if one of them has failed, now or meanwhile. They may belong to any contexts.
void await_all(const Events& events);

void require_none_failed(const Events& events);

/// Makes later commands of `queue` follow `events`, and returns the barrier that does so, or null
/// if none was needed. The host waits for those of another context, which no queue can wait for.
::cl::Event hold_back(const ::cl::CommandQueue& queue, const Events& events);

/// What this thread's call has left to its queue to wait for, or null.
inline constinit thread_local const Events* events_of_call = nullptr;

/// Must precede the host's use of any data that a program's own commands can reach.
inline void await_events_of_call() {
  if (events_of_call == nullptr) return;
  await_all(*events_of_call);
  events_of_call = nullptr;
}

}  // namespace bolt::cl::detail
