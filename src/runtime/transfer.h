// Reads, writes, copies and fills of buffers. Each has finished when it returns, on an out-of-order
// queue too, and does nothing for zero bytes.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "bolt/cl/detail/opencl.h"

namespace bolt::cl::detail {

/// `CL_COMPLETE`, a positive state before it, or the negative code of a failure.
cl_int status_of(const ::cl::Event& event);

/// Returns that queue, or null for a user event.
cl_command_queue flush_queue_of(const ::cl::Event& event);

/// Sleeps until `event` ends. Throws, naming `action` and the event's own code, if it failed.
void await(const ::cl::Event& event, std::string_view action);

/// A place in a buffer.
struct BufferAt {
  const ::cl::Buffer& buffer;
  std::size_t offset = 0;
};

void read_buffer(const ::cl::CommandQueue& queue, BufferAt from, std::size_t bytes, void* to);

void write_buffer(const ::cl::CommandQueue& queue, const void* from, std::size_t bytes,
                  BufferAt to);

/// The two regions must not overlap.
void copy_buffer(const ::cl::CommandQueue& queue, BufferAt from, std::size_t bytes, BufferAt to);

/// NVIDIA's driver hangs or faults in a fill that passes a buffer's 2^31st pattern.
inline constexpr std::size_t most_patterns_filled = (std::size_t{1} << 31) - (1 << 24);

/// Repeats a pattern of any size, without a kernel. `bytes` and the offset are multiples of it.
void fill_buffer(const ::cl::CommandQueue& queue, std::span<const std::byte> pattern,
                 std::size_t bytes, BufferAt to);

}  // namespace bolt::cl::detail
