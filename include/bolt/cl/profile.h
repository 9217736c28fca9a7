// What the library did, and how long it took. See docs/debugging.md.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace bolt::cl {

enum class activity_kind : std::uint8_t {
  /// An algorithm or a launch, from entry to return.
  call,
  /// The choice of where a call runs. It takes no time.
  path,
  build,
  /// A transfer, a copy on the device or a fill.
  copy,
  kernel,
  /// The choice of how a long range is sorted with a comparator. It takes no time.
  method,
};

struct activity {
  using clock = std::chrono::steady_clock;

  activity_kind kind = activity_kind::call;
  /// For a path: `serial`, `multicore` or `opencl`. For a method: `radix sort` or `merge sort`.
  std::string name;
  /// Why a path or a method was chosen.
  std::string reason{};
  /// The call that this is, or is part of. Calls are numbered from 1; outside any, 0 and no name.
  std::string call{};
  std::uint64_t call_number = 0;
  /// The host thread that asked for it, numbered from 1.
  unsigned thread = 0;
  /// What a path or a method was chosen for.
  std::size_t items = 0;
  /// What a copy moved, the memory that a kernel was given, or the OpenCL C of a build.
  std::size_t bytes = 0;
  /// Whether the device measured the times. If not, the first three are equal.
  bool device_times = false;
  clock::time_point queued{};
  clock::time_point submitted{};
  clock::time_point started{};
  clock::time_point ended{};

  std::chrono::nanoseconds duration() const { return ended - started; }
};

/// Records the activities of all threads and controls for as long as it lives. Profiles may
/// overlap, and every member may run while others record.
class profile {
 public:
  profile();
  profile(const profile&) = delete;
  profile& operator=(const profile&) = delete;
  ~profile();

  /// Those that have ended, in the order in which they were queued.
  std::vector<activity> activities() const;

  /// A table with a row for each kind and name, within a kind the most time first.
  std::string summary() const;

  /// Writes a Chrome trace, which Perfetto opens. Throws if the file cannot be written.
  void write_trace(const std::filesystem::path& file) const;
};

}  // namespace bolt::cl
