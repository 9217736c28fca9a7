// The scope of one public call, to which its asserts, prints and activities belong.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "bolt/cl/control.h"

namespace bolt::cl {
struct work_item;
}

namespace bolt::cl::detail {

class Log;
class Observation;
class Span;

/// For whom a thread is running users' code. Either may be null.
struct Role {
  Observation* observation = nullptr;
  const work_item* item = nullptr;
};

/// Sets the calling thread's role, and returns the one that it had.
Role run_as(Observation* observation, const work_item* item);

/// The same for a scope.
class RunningAs {
 public:
  RunningAs(Observation* observation, const work_item* item) : outer_(run_as(observation, item)) {}
  RunningAs(const RunningAs&) = delete;
  RunningAs& operator=(const RunningAs&) = delete;
  ~RunningAs() { run_as(outer_.observation, outer_.item); }

 private:
  Role outer_;
};

/// The calling thread's current one while it lives.
class Observation {
 public:
  Observation(const control& ctl, std::string_view name);
  Observation(const Observation&) = delete;
  Observation& operator=(const Observation&) = delete;
  /// Delivers the prints, even if the call failed.
  ~Observation();

  /// Throws `assertion_error` if an assert has failed since the last time.
  void finish();

  /// Null outside a call.
  static Observation* current();

  std::string_view name() const { return name_; }
  unsigned debug_mode() const { return debug_mode_; }
  /// 0 unless the call is profiled.
  std::uint64_t number() const { return number_; }
  /// Null unless asserts are on, or a kernel has asked for it.
  Log* log() const { return log_.get(); }
  /// For a kernel with a plain `assert`, which acts in every debug mode.
  Log& open_log();

 private:
  std::string_view name_;
  unsigned debug_mode_;
  std::uint64_t number_ = 0;
  std::unique_ptr<Log> log_;
  RunningAs role_;
  std::unique_ptr<Span> span_;
};

}  // namespace bolt::cl::detail
