// The failures and prints of one call, from its kernels and its host threads.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <string_view>

#include "bolt/cl/assertion.h"

namespace bolt::cl::detail {

/// Each section has its own room, so that prints never push a failure out.
class Log {
 public:
  static constexpr std::size_t capacity(logging::Section section) {
    return section == logging::failures ? 1024 : 65536;
  }

  /// Counts `count` more records, and returns how many of them the caller may `add`.
  std::size_t claim(logging::Section section, std::uint64_t count);
  void add(logging::Section section, log_record record);

  /// Puts the records since the last such point in the order of their work-items.
  void end_kernel();

  /// Empties the section. No thread may be adding to the log.
  log_records take(logging::Section section);

 private:
  struct Contents {
    std::atomic<std::uint64_t> total = 0;
    std::vector<log_record> kept;
    std::ptrdiff_t sorted = 0;
  };

  std::mutex mutex_;
  std::array<Contents, 2> sections_;
};

log_record make_record(const logging::Site& site, std::string_view kernel, const work_item& item,
                       std::span<const logging::Value> values);

/// To the thread's innermost `print_capture`, or else to standard output.
void deliver_prints(log_records prints);

}  // namespace bolt::cl::detail
