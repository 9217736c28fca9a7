// A whole buffer at a host address that stays put while the device uses the buffer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "bolt/cl/detail/opencl.h"
#include "runtime/byte_range.h"

namespace bolt::cl::detail {

class HostView {
 public:
  enum class Kind : std::uint8_t {
    /// The buffer's own memory, mapped, on a device that has no second copy to keep in step.
    alias,
    /// A copy, in the memory that the buffer wraps if it wraps any. The driver's map would be a
    /// copy too, but one that cannot be brought up to date without moving it.
    copy,
  };

  /// `wrapped` is the host's array that the buffer was made over, or null.
  static Kind best_kind(const ::cl::CommandQueue& queue, const std::byte* wrapped);

  /// Covers the first `bytes` of `buffer`. A copy shows them after `refresh`.
  HostView(::cl::CommandQueue queue, ::cl::Buffer buffer, std::size_t bytes, std::byte* wrapped);
  HostView(const HostView&) = delete;
  HostView& operator=(const HostView&) = delete;
  /// Does not publish.
  ~HostView();

  std::byte* data() const { return data_; }
  Kind kind() const { return kind_; }

  /// From now on `publish` has something to do.
  void allow_writes();
  void forbid_writes() { written_ = false; }
  bool allows_writes() const { return written_; }
  /// Brings the host's writes to the buffer.
  void publish(ByteRange range);
  /// Brings the device's writes to the host.
  void refresh(ByteRange range);

  /// While one thread's kernel may write anywhere and another thread writes to a copy, only a
  /// baseline of what both sides had can tell whose bytes are whose. Wrapped memory gets none.
  void keep_baseline();
  void drop_baseline() { baseline_ = std::vector<std::byte>(); }
  bool has_baseline() const { return !baseline_.empty(); }
  /// Publishes only what differs from the baseline.
  void publish_changes(ByteRange range);

 private:
  struct FreeAligned {
    void operator()(std::byte* memory) const;
  };

  ::cl::CommandQueue queue_;
  ::cl::Buffer buffer_;
  std::size_t bytes_;
  Kind kind_;
  bool written_ = false;
  std::unique_ptr<std::byte, FreeAligned> owned_;
  std::byte* data_ = nullptr;
  std::vector<std::byte> baseline_;
};

}  // namespace bolt::cl::detail
