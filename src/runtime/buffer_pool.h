// A control's buffers, kept between calls so that a warm call allocates no device memory.
#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

#include "bolt/cl/control.h"
#include "runtime/device.h"

namespace bolt::cl::detail {

/// Safe to use from several threads. Lives in a `shared_ptr`, which its handles share.
class BufferPool : public std::enable_shared_from_this<BufferPool> {
 public:
  BufferPool();
  BufferPool(const BufferPool&) = delete;
  BufferPool& operator=(const BufferPool&) = delete;
  ~BufferPool();

  /// These three are `control::acquireBuffer`, `totalBufferSize` and `freeBuffers`.
  control::buffPointer acquire(const Device& device, std::size_t bytes, cl_mem_flags flags,
                               const void* host);
  std::size_t total_bytes() const;
  void free_buffers();

  /// `control::getBufferLimit` and `setBufferLimit`.
  std::optional<std::size_t> limit() const;
  void set_limit(std::optional<std::size_t> bytes);

  /// All pools draw on the same devices, so one that runs out needs the others' idle memory too.
  static void free_idle_buffers_everywhere();

 private:
  /// Idle buffers outlast a change of the control's queue, but keep no context alive.
  struct IdleBuffers;

  struct Entry {
    std::shared_ptr<const Device> device;
    ::cl::Buffer buffer;
    /// The buffer as it was handed out; a program may assign another through its handle.
    cl_mem original;
    cl_mem_flags flags;
    std::size_t bytes;
    bool busy;
    bool keep_when_idle;
  };
  /// A list, because handles point into it. Idle entries are in the order of their last use.
  using Entries = std::list<Entry>;

  std::optional<Entries::iterator> claim_idle(cl_context context, std::size_t bytes,
                                              cl_mem_flags flags);
  control::buffPointer hand_out(Entries::iterator entry);
  void take_back(Entries::iterator entry) noexcept;
  // The caller of these two holds the lock.
  void erase_idle_entries();
  void erase_entries_over_limit();

  mutable std::mutex mutex_;
  Entries entries_;
  std::optional<std::size_t> limit_;
  /// For the device of the latest allocation.
  std::size_t default_limit_ = 0;
};

}  // namespace bolt::cl::detail
