// A device buffer and the host's copies of it, kept in step.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "bolt/cl/detail/container/access.h"
#include "bolt/cl/detail/container/device_storage.h"
#include "bolt/cl/detail/container/viewed_memory.h"
#include "bolt/cl/detail/opencl.h"
#include "runtime/byte_range.h"
#include "runtime/host_view.h"
#include "runtime/known_devices.h"
#include "runtime/page_cache.h"
#include "runtime/process.h"

namespace bolt::cl::detail {

class BufferPool;

/// An element's value at one moment, which is fetched only if someone asks for it.
struct LateRead {
  std::shared_ptr<CoherentBuffer> buffer;
  ByteRange place;
  /// Empty until fetched.
  std::vector<std::byte> value;
};

/// The newest bytes are in the live map or loan if there is one; else in the page cache, while only
/// the library holds the buffer; else in the buffer. Bytes that device commands are writing
/// are in the buffer in any case. Members that keep the buffer may run concurrently.
// NOLINTNEXTLINE(misc-multiple-inheritance): the second base only holds a weak pointer
class CoherentBuffer final : public ViewedMemory,
                             public std::enable_shared_from_this<CoherentBuffer> {
 public:
  /// Starts without a buffer. `flags` are for those to come.
  CoherentBuffer(DeviceHold device, ::cl::CommandQueue queue, cl_mem_flags flags,
                 std::weak_ptr<BufferPool> pool);
  CoherentBuffer(const CoherentBuffer&) = delete;
  CoherentBuffer& operator=(const CoherentBuffer&) = delete;
  /// Leaves the buffer to the pool, unless code outside the library may have it.
  ~CoherentBuffer();

  const DeviceHold& device() const { return device_; }
  const ::cl::CommandQueue& queue() const { return queue_; }
  const std::weak_ptr<BufferPool>& pool() const { return pool_; }
  cl_mem_flags flags() const { return flags_; }
  std::size_t bytes() const { return bytes_; }
  /// Whether the buffer is the caller's own memory, which cannot be replaced.
  bool wraps_host_memory() const { return wraps_host_memory_; }
  /// That memory, if it is an ordinary array.
  std::span<const std::byte> host_array() const {
    return {host_array_, host_array_ != nullptr ? bytes_ : 0};
  }

  /// A handle may come back for a new buffer, but not with the same stamp. Zero unless `buffer` is
  /// this one's, as `begin_use` gave it.
  std::uint64_t stamp_of(cl_mem buffer) const { return buffer == buffer_() ? stamp_.load() : 0; }

  bool is_in_context_of(const ::cl::CommandQueue& queue) const;
  bool is_buffer_of(const CoherentBuffer& other) const { return buffer_() == other.buffer_(); }

  /// A buffer of exactly `bytes` for `reset`, from the pool if that has one.
  ::cl::Buffer allocate(std::size_t bytes) const;

  /// Drops the buffer for `buffer`, which may be null. Live maps stay valid but lose their link.
  void reset(::cl::Buffer buffer, std::size_t bytes);

  /// `reset` with a buffer just made over the caller's memory. Until the buffer is shared, that
  /// memory counts as a live map: a device may keep a copy of its own, and never say so.
  void wrap(::cl::Buffer buffer, std::size_t bytes);

  void read(std::size_t offset, std::size_t bytes, void* to);
  void write(std::size_t offset, std::size_t bytes, const void* from);

  /// These two are for `BufferUse`. A use that only reads needs no end.
  const ::cl::Buffer& begin_use(const ::cl::CommandQueue& queue, Access access, ByteRange range);
  void end_write(ByteRange range) noexcept;

  /// These four serve their namesakes beside `DeviceStorage`, without its checks.
  std::shared_ptr<LateRead> read_now_or_later(std::size_t offset, std::size_t bytes, void* to);
  bool finish_read(LateRead& read, void* to);
  std::shared_ptr<std::byte> map(Access access);
  ::cl::Buffer& share();

  /// Whether the program can reach the bytes without asking, and so without waiting for commands.
  bool is_open_to_host();

  /// Whether a map is the buffer's own memory, which the host may read and write.
  bool is_host_memory();

  /// Leaves a live map's view open until the device changes the buffer, if that costs nothing.
  void keep_view();

  /// Commands outlive their `BufferUse`, so any use but by `queue` must first wait for it.
  void commands_running(const ::cl::CommandQueue& queue);

  /// Waits for those commands, and shows their results in live maps.
  void await_commands();

 protected:
  std::byte* lend(Access access) override;

 private:
  std::unique_lock<std::mutex> enter() {
    require_driver();
    return std::unique_lock(mutex_);
  }
  bool is_settled() const { return running_on_() == nullptr && !cache_is_stale_; }
  void load(std::size_t offset, std::size_t bytes, void* to);
  void fetch(LateRead& read);
  void fetch_late_reads(ByteRange about_to_change);
  void end_loan();
  bool is_written_anywhere() const;
  bool caches() const;
  bool view_is_mapped() const { return maps_ > 0 || view_is_pinned_; }
  void open_view(Access access);
  void publish_view(ByteRange range = {});
  void close_view();
  void await_running_commands();
  void identify(const ::cl::Buffer& buffer);
  bool queue_is_out_of_order() const;
  void settle();
  void await_other_owners(const ::cl::CommandQueue& next_queue) const;
  void unmap(const HostView* view) noexcept;

  DeviceHold device_;
  ::cl::CommandQueue queue_;
  cl_mem_flags flags_;
  std::weak_ptr<BufferPool> pool_;
  ::cl::Buffer buffer_;
  std::size_t bytes_ = 0;
  bool wraps_host_memory_ = false;
  /// That memory, unless it is shared virtual memory, which the host may not simply touch.
  std::byte* host_array_ = nullptr;
  std::atomic<std::uint64_t> stamp_ = 0;
  /// The buffer with that stamp, once users can replace `buffer_`. It keeps the handle from reuse.
  ::cl::Buffer stamped_;
  mutable std::optional<bool> queue_is_out_of_order_;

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
  /// One for each `BufferUse` that writes.
  std::vector<ByteRange> being_written_;
  /// What such uses have left out of date since the host last looked.
  std::vector<ByteRange> stale_in_view_;
  bool cache_is_stale_ = false;
  std::vector<std::weak_ptr<LateRead>> late_reads_;
  ::cl::CommandQueue running_on_;
};

}  // namespace bolt::cl::detail
