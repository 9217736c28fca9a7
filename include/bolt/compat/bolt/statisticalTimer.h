// `statTimer`: repeated timings of named events, and their statistics.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "bolt/unicode.h"

namespace bolt {

/// Samples are in ticks of one nanosecond. The statistics of an event without samples are 0. An id
/// that neither `Reserve` nor `getUniqueID` has made throws `std::out_of_range`. Not thread-safe.
class statTimer {
 public:
  statTimer(const statTimer&) = delete;
  statTimer& operator=(const statTimer&) = delete;

  static statTimer& getInstance();

  /// Clears the timer, then makes room so that no measurement includes an allocation.
  void Reserve(std::size_t nEvents, std::size_t nSamples);

  /// The same label and group give the same id. Ids count from 0.
  std::size_t getUniqueID(const std::string& label, unsigned group);
  std::size_t getUniqueID(const std::wstring& label, unsigned group);

  void Start(std::size_t id);
  /// Adds the time since `Start` as a sample. Throws `std::logic_error` if there was no `Start`.
  void Stop(std::size_t id);
  void AddSample(std::size_t id, double ticks);

  /// Forgets events and samples.
  void Clear();
  /// Forgets the samples and keeps the ids.
  void Reset();

  /// Whether the two `get...Time` members give seconds, as they do at first, or ticks.
  void convert2seconds(bool seconds) { in_seconds_ = seconds; }

  double getMean(std::size_t id) const;
  double getVariance(std::size_t id) const;
  double getStdDev(std::size_t id) const;
  double getAverageTime(std::size_t id) const;
  double getMinimumTime(std::size_t id) const;

  /// Drops the samples over `multiple` standard deviations from the mean, and returns how many.
  std::size_t pruneOutliers(std::size_t id, double multiple);
  std::size_t pruneOutliers(double multiple);

  /// One line for each event.
  friend std::ostream& operator<<(std::ostream& out, const statTimer& timer);
  friend std::wostream& operator<<(std::wostream& out, const statTimer& timer);

 private:
  struct Event {
    /// Holds a narrow label byte by byte.
    std::wstring label;
    unsigned group = 0;
    std::optional<std::chrono::steady_clock::time_point> started;
    std::vector<double> samples;
  };

  statTimer() = default;

  double to_time(double ticks) const { return in_seconds_ ? ticks * 1e-9 : ticks; }

  template <class Char>
  std::basic_ostream<Char>& print(std::basic_ostream<Char>& out) const;

  /// The first `labelled_` have labels; the rest are reserved.
  std::vector<Event> events_;
  std::size_t labelled_ = 0;
  bool in_seconds_ = true;
};

}  // namespace bolt
