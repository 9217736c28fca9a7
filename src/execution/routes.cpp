#include "execution/routes.h"

#include <cstring>

#include "runtime/pinned_transfer.h"

namespace bolt::cl::detail {
namespace {

Span span_for(const Call& call, std::string_view action, std::size_t bytes) {
  return Span({activity_kind::copy, action, bytes}, call.request().ctl.getDebugMode());
}

/// A read into pinned memory joins the kernels in the queue, so that one wait serves for all.
void download_in_queue(Call& call, cl_mem from, std::span<std::byte> to) {
  const ::cl::CommandQueue& queue = call.target().queue;
  with_pinned_memory(*call.target().device, [&](std::byte* pinned) {
    call.enqueue({activity_kind::copy, "copying from the device", to.size()}, [&](auto... events) {
      return clEnqueueReadBuffer(queue(), from, CL_FALSE, 0, to.size(), pinned, events...);
    });
    call.wait();
    std::memcpy(to.data(), pinned, to.size());
  });
}

}  // namespace

void upload(Call& call, std::span<const std::byte> from, cl_mem to) {
  // The scratch of a call that may not wait can be busy until its turn in the queue.
  if (call.target().memory.is_the_hosts || from.size() < bulk_bytes || !call.may_wait())
    return call.upload(from, to);
  const Span span = span_for(call, "copying to the device", from.size());
  upload_pinned(*call.target().device, from, to);
}

void download(Call& call, cl_mem from, std::span<std::byte> to) {
  if (call.target().memory.is_the_hosts || call.is_result_buffer(from) || call.is_rehearsal())
    return call.download(from, to);
  if (to.size() < bulk_bytes) return download_in_queue(call, from, to);
  call.wait();
  const Span span = span_for(call, "copying from the device", to.size());
  download_pinned(*call.target().device, to, from);
}

}  // namespace bolt::cl::detail
