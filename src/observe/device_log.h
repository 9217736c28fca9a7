// The buffer in which one launch logs, as the host sees it.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

#include "frontend/log_layout.h"
#include "frontend/logging.h"
#include "observe/log.h"

namespace bolt::cl::detail {

class DeviceLog {
 public:
  /// Fills `to` from the buffer, and has finished when it returns.
  using Read = std::function<void(std::size_t offset, std::span<std::byte> to)>;

  /// `sites` are those of the kernel's program.
  explicit DeviceLog(std::span<const frontend::LogSite> sites);

  std::size_t buffer_bytes() const { return buffer_bytes_; }
  /// What the buffer must start with before the launch.
  std::span<const std::byte> header() const { return std::as_bytes(std::span(&header_, 1)); }

  /// Adds what `kernel` logged to `log`.
  void collect(const Read& read, std::string_view kernel, Log& log) const;

 private:
  log_record decode(std::span<const std::byte> record, std::string_view kernel) const;

  std::span<const frontend::LogSite> sites_;
  logging::Header header_{};
  std::size_t buffer_bytes_ = sizeof header_;
};

}  // namespace bolt::cl::detail
