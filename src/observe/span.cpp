#include "observe/span.h"

#include <array>
#include <atomic>
#include <iostream>

#include "observe/reports.h"

namespace bolt::cl::detail {
namespace {

unsigned thread_number() {
  static std::atomic<unsigned> threads = 0;
  thread_local const unsigned number = ++threads;
  return number;
}

activity starting_now(const Subject& subject) {
  activity fresh{.kind = subject.kind,
                 .name = std::string(subject.name),
                 .thread = thread_number(),
                 .bytes = subject.bytes};
  if (const Observation* call = Observation::current()) {
    fresh.call = call->name();
    fresh.call_number = call->number();
  }
  fresh.queued = fresh.submitted = fresh.started = fresh.ended = activity::clock::now();
  return fresh;
}

void report(const activity& ended, bool prints) {
  if (prints) std::cerr << "bolt: " + one_line(ended) + '\n';
  record(ended);
}

}  // namespace

bool is_profiled(unsigned debug_mode) {
  return (debug_mode & control::debug::Profile) || is_recording();
}

unsigned ambient_debug_mode() {
  const Observation* call = Observation::current();
  return call != nullptr ? call->debug_mode() : control::getDefault().getDebugMode();
}

void Span::start(const Subject& subject, unsigned debug_mode) {
  activity_ = std::make_unique<activity>(starting_now(subject));
  debug_mode_ = debug_mode;
}

void Span::take_times_from(const ::cl::Event& event) {
  if (!activity_) return;
  std::array<cl_ulong, 4> ticks{};
  for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; cl_ulong& tick : ticks) {
    if (clGetEventProfilingInfo(event(), name++, sizeof tick, &tick, nullptr) != CL_SUCCESS) return;
  }
  // The device's clock has its own origin. Both clocks saw the command being queued.
  const auto on_host = [&](cl_ulong tick) {
    return activity_->queued + std::chrono::nanoseconds(static_cast<cl_long>(tick - ticks[0]));
  };
  activity_->submitted = on_host(ticks[1]);
  activity_->started = on_host(ticks[2]);
  activity_->ended = on_host(ticks[3]);
  activity_->device_times = true;
}

void Span::end() {
  if (!activity_->device_times) activity_->ended = activity::clock::now();
  report(*activity_, debug_mode_ & control::debug::Profile);
}

bool reports_choices(unsigned debug_mode) {
  return (debug_mode & control::debug::DebugKernelRun) || is_recording();
}

void note_choice(activity_kind kind, std::string_view name, std::size_t items,
                 std::string_view reason, unsigned debug_mode) {
  if (!reports_choices(debug_mode)) return;
  activity choice = starting_now({kind, name});
  choice.reason = reason;
  choice.items = items;
  report(choice, debug_mode & control::debug::DebugKernelRun);
}

}  // namespace bolt::cl::detail
