// A device buffer and the host's copies of it, kept in step.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>

#include "bolt/cl/detail/access.h"
#include "bolt/cl/detail/opencl.h"
#include "bolt/cl/detail/viewed_memory.h"
#include "runtime/host_view.h"
#include "runtime/page_cache.h"

namespace bolt::cl::detail {

/// The newest bytes are in the live map or loan if there is one; else in the page cache, while only
/// the library holds the buffer; else in the buffer. Members that keep the buffer may run
/// concurrently.
// NOLINTNEXTLINE(misc-multiple-inheritance): the second base only holds a weak pointer
class CoherentBuffer final : public ViewedMemory,
                             public std::enable_shared_from_this<CoherentBuffer> {
 public:
  /// Starts without a buffer. `flags` are for those to come.
  CoherentBuffer(::cl::CommandQueue queue, cl_mem_flags flags);

  const ::cl::CommandQueue& queue() const { return queue_; }
  cl_mem_flags flags() const { return flags_; }
  std::size_t bytes() const { return bytes_; }
  /// Whether the buffer is the caller's own memory, which cannot be replaced.
  bool wraps_host_memory() const { return wraps_host_memory_; }

  /// Drops the buffer for `buffer`, which may be null. Live maps stay valid but lose their link.
  void reset(::cl::Buffer buffer, std::size_t bytes);

  /// `reset` with a buffer just made over the caller's memory. Until the buffer is shared, that
  /// memory counts as a live map: a device may keep a copy of its own, and never say so.
  void wrap(::cl::Buffer buffer, std::size_t bytes);

  void read(std::size_t offset, std::size_t bytes, void* to);
  void write(std::size_t offset, std::size_t bytes, const void* from);

  /// These four are the members of `DeviceStorage`, without its checks.
  const ::cl::Buffer& buffer_for(const ::cl::CommandQueue& queue, Access access);
  void commands_finished();
  std::shared_ptr<std::byte> map(Access access);
  ::cl::Buffer& share();

  /// Whether the program can reach the bytes without asking, and so without waiting for commands.
  bool is_open_to_host();

  /// In the place of `commands_finished`: any use but by `queue` must first wait for it.
  void commands_running(const ::cl::CommandQueue& queue);

  /// Waits for those commands, and shows their results in live maps.
  void await_commands();

  copy_counts copies() override;

 protected:
  std::byte* lend(Access access) override;

 private:
  void end_loan();
  bool caches() const;
  bool view_is_mapped() const { return maps_ > 0 || view_is_pinned_; }
  void open_view(Access access);
  void publish_view();
  void refresh_view();
  void await_running_commands();
  void settle_view();
  void await_other_owners(const ::cl::CommandQueue& next_queue) const;
  void unmap(const HostView* view) noexcept;

  ::cl::CommandQueue queue_;
  cl_mem_flags flags_;
  ::cl::Buffer buffer_;
  std::size_t bytes_ = 0;
  bool wraps_host_memory_ = false;

  std::mutex mutex_;
  /// Never cleared: `share` gives out a reference, through which later buffers show too.
  bool shared_ = false;
  PageCache cache_;
  std::shared_ptr<HostView> view_;
  std::size_t maps_ = 0;
  /// Keeps the view open without a map.
  bool view_is_pinned_ = false;
  /// Keeps the view open until the device changes the buffer.
  bool view_is_lent_ = false;
  bool view_is_stale_ = false;
  ::cl::CommandQueue running_on_;
  copy_counts copies_;
};

}  // namespace bolt::cl::detail
