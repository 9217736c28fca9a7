#include "runtime/events.h"

#include <algorithm>

#include "runtime/query.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {
namespace {

constexpr std::string_view awaiting = "an event that the call was to wait for has failed";

}  // namespace

void await_all(const Events& events) {
  // One may depend on another, which its queue has not yet issued.
  for (const ::cl::Event& event : events) flush_queue_of(event);
  for (const ::cl::Event& event : events) await(event, awaiting);
}

void require_none_failed(const Events& events) {
  for (const ::cl::Event& event : events) check(std::min(status_of(event), CL_COMPLETE), awaiting);
}

::cl::Event hold_back(const ::cl::CommandQueue& queue, const Events& events) {
  require_none_failed(events);
  std::vector<cl_event> own;
  Events foreign;
  for (const ::cl::Event& event : events) {
    flush_queue_of(event);
    if (queue() != nullptr &&
        query<cl_context>(clGetEventInfo, event(), CL_EVENT_CONTEXT) == context_of(queue)) {
      own.push_back(event());
    } else {
      foreign.push_back(event);
    }
  }
  await_all(foreign);
  ::cl::Event barrier;
  if (own.empty()) return barrier;
  check(clEnqueueBarrierWithWaitList(queue(), static_cast<cl_uint>(own.size()), own.data(),
                                     &barrier()),
        "making the queue wait for events");
  flush_queue_of(barrier);
  return barrier;
}

}  // namespace bolt::cl::detail
