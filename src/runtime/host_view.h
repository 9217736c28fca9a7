// A whole buffer at a host address that stays put while the device uses the buffer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "bolt/cl/detail/opencl.h"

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

  static Kind best_kind(const ::cl::CommandQueue& queue, const ::cl::Buffer& buffer);

  /// Covers the first `bytes` of `buffer`. A copy shows them after `refresh`.
  HostView(::cl::CommandQueue queue, ::cl::Buffer buffer, std::size_t bytes, Kind kind);
  HostView(const HostView&) = delete;
  HostView& operator=(const HostView&) = delete;
  /// Does not publish.
  ~HostView();

  std::byte* data() const { return data_; }

  /// From now on `publish` has something to do.
  void allow_writes();
  void forbid_writes() { written_ = false; }
  bool allows_writes() const { return written_; }
  /// Brings the host's writes to the buffer.
  void publish() const;
  /// Brings the device's writes to the host.
  void refresh() const;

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
};

}  // namespace bolt::cl::detail
