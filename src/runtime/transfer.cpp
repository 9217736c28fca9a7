#include "runtime/transfer.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "observe/span.h"
#include "runtime/device.h"
#include "runtime/known_devices.h"
#include "runtime/pinned_transfer.h"
#include "runtime/process.h"
#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

/// Calls `enqueue` with a place for its event, and waits for that.
template <class Enqueue>
void run_command(std::size_t bytes, std::string_view action, Enqueue enqueue) {
  if (bytes == 0) return;
  Span span({activity_kind::copy, action, bytes});
  ::cl::Event event;
  check(enqueue(&event()), action);
  await(event, action);
  span.take_times_from(event);
}

/// If so, also waits for the commands that a plain transfer would have followed.
bool goes_pinned(const ::cl::CommandQueue& queue, std::size_t bytes) {
  if (bytes < bulk_bytes || memory_of(device_id_of(queue)).is_the_hosts) return false;
  check(clFinish(queue()), "waiting for the device");
  return true;
}

/// The patterns that clEnqueueFillBuffer takes.
bool driver_can_repeat(std::span<const std::byte> pattern) {
  return std::has_single_bit(pattern.size()) && pattern.size() <= 128;
}

/// Writes the start from the host, then doubles it on the device.
void fill_by_doubling(const ::cl::CommandQueue& queue, std::span<const std::byte> pattern,
                      std::size_t bytes, BufferAt to) {
  constexpr std::size_t seed_bytes = 1 << 18;
  std::vector<std::byte> seed;
  while (seed.size() < std::min(bytes, seed_bytes)) {
    seed.insert(seed.end(), pattern.begin(), pattern.end());
  }
  write_buffer(queue, seed.data(), seed.size(), to);
  for (std::size_t done = seed.size(); done < bytes; done *= 2) {
    copy_buffer(queue, to, std::min(done, bytes - done), {to.buffer, to.offset + done});
  }
}

}  // namespace

cl_int status_of(const ::cl::Event& event) {
  require_driver();
  return query<cl_int>(clGetEventInfo, event(), CL_EVENT_COMMAND_EXECUTION_STATUS);
}

cl_command_queue flush_queue_of(const ::cl::Event& event) {
  require_driver();
  auto* queue = query<cl_command_queue>(clGetEventInfo, event(), CL_EVENT_COMMAND_QUEUE);
  if (queue != nullptr) check(clFlush(queue), "flushing the queue");
  return queue;
}

void await(const ::cl::Event& event, std::string_view action) {
  require_driver();
  const cl_int waited = clWaitForEvents(1, &event());
  check(std::min(status_of(event), CL_COMPLETE), action);
  check(waited, action);
}

void read_buffer(const ::cl::CommandQueue& queue, BufferAt from, std::size_t bytes, void* to) {
  constexpr std::string_view action = "reading from the device";
  if (goes_pinned(queue, bytes)) {
    const Span span({activity_kind::copy, action, bytes});
    download_pinned(*hold_device_of(queue), {static_cast<std::byte*>(to), bytes}, from.buffer(),
                    from.offset);
    return;
  }
  run_command(bytes, action, [&](cl_event* event) {
    return clEnqueueReadBuffer(queue(), from.buffer(), CL_TRUE, from.offset, bytes, to, 0, nullptr,
                               event);
  });
}

// A blocking write promises only that the host memory is free again, so the event still matters.
void write_buffer(const ::cl::CommandQueue& queue, const void* from, std::size_t bytes,
                  BufferAt to) {
  constexpr std::string_view action = "writing to the device";
  if (goes_pinned(queue, bytes)) {
    const Span span({activity_kind::copy, action, bytes});
    upload_pinned(*hold_device_of(queue), {static_cast<const std::byte*>(from), bytes}, to.buffer(),
                  to.offset);
    return;
  }
  run_command(bytes, action, [&](cl_event* event) {
    return clEnqueueWriteBuffer(queue(), to.buffer(), CL_TRUE, to.offset, bytes, from, 0, nullptr,
                                event);
  });
}

void copy_buffer(const ::cl::CommandQueue& queue, BufferAt from, std::size_t bytes, BufferAt to) {
  run_command(bytes, "copying on the device", [&](cl_event* event) {
    return clEnqueueCopyBuffer(queue(), from.buffer(), to.buffer(), from.offset, to.offset, bytes,
                               0, nullptr, event);
  });
}

void fill_buffer(const ::cl::CommandQueue& queue, std::span<const std::byte> pattern,
                 std::size_t bytes, BufferAt to) {
  if (!driver_can_repeat(pattern) || (to.offset + bytes) / pattern.size() > most_patterns_filled) {
    fill_by_doubling(queue, pattern, bytes, to);
    return;
  }
  run_command(bytes, "filling device memory", [&](cl_event* event) {
    return clEnqueueFillBuffer(queue(), to.buffer(), pattern.data(), pattern.size(), to.offset,
                               bytes, 0, nullptr, event);
  });
}

}  // namespace bolt::cl::detail
