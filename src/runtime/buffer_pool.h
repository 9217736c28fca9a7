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

  /// These three are `control::acquireBuffer`, `totalBufferSize` and `freeBuffers`. A buffer that
  /// only commands on `next_on` will use may be one that is still running there.
  control::buffPointer acquire(const Device& device, std::size_t bytes, cl_mem_flags flags,
                               const void* host, cl_command_queue next_on = nullptr);
  std::size_t total_bytes() const;
  void free_buffers();

  /// `buffer` stays busy after its handle is dropped, until `last_use` on the in-order `queue`
  /// ends.
  void runs_until(cl_mem buffer, const ::cl::CommandQueue& queue, const ::cl::Event& last_use);
  /// Lets go of the queues and events of the commands that have ended.
  void forget_finished();

  /// A pool for vectors uses these two in the place of `acquire`, and knows of no busy buffer.
  /// `take_out` gives null unless an idle one has exactly `bytes`, since a program can see the
  /// size. Commands may use an adopted one as `runs_until` says; otherwise `queue` is null.
  ::cl::Buffer take_out(const Device& device, std::size_t bytes, cl_mem_flags flags);
  void adopt(const Device& device, ::cl::Buffer buffer, std::size_t bytes, cl_mem_flags flags,
             const ::cl::CommandQueue& queue, const ::cl::Event& last_use);

  /// `control::getBufferLimit` and `setBufferLimit`.
  std::optional<std::size_t> limit() const;
  void set_limit(std::optional<std::size_t> bytes);

  /// All pools draw on the same devices, so one that runs out needs the others' idle memory too.
  static void free_idle_buffers_everywhere();

 private:
  /// Idle buffers outlast a change of the control's queue, but keep no context alive.
  struct IdleBuffers;

  // NOLINTNEXTLINE(bugprone-exception-escape): cl::Event's move throws only for a broken handle
  struct Entry {
    std::shared_ptr<const Device> device;
    ::cl::Buffer buffer;
    /// The buffer as it was handed out; a program may assign another through its handle.
    cl_mem original;
    cl_mem_flags flags;
    std::size_t bytes;
    bool is_held;
    bool keep_when_idle;
    /// Null unless commands may still be using the buffer.
    ::cl::CommandQueue running_on{};
    ::cl::Event last_use{};

    bool is_idle() const { return !is_held && running_on() == nullptr; }
  };
  /// A list, because handles point into it. Idle entries are in the order of their last use.
  using Entries = std::list<Entry>;

  std::optional<Entries::iterator> claim_idle(cl_context context, std::size_t bytes,
                                              cl_mem_flags flags, cl_command_queue next_on);
  control::buffPointer hand_out(Entries::iterator entry);
  void take_back(Entries::iterator entry) noexcept;
  /// The caller holds the lock.
  void erase_entries_over_limit();

  mutable std::mutex mutex_;
  Entries entries_;
  std::optional<std::size_t> limit_;
  /// For the device of the latest allocation.
  std::size_t default_limit_ = 0;
};

}  // namespace bolt::cl::detail
