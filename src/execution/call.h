// The command recorder: the commands of one algorithm call, and the scratch that they use.
#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/error.h"
#include "execution/arguments.h"
#include "execution/rehearsal.h"
#include "observe/span.h"
#include "programs/program.h"
#include "runtime/buffer_use.h"
#include "runtime/workspace.h"

namespace bolt::cl::detail {

/// How often this thread has done what a second start on the host could not undo.
struct Progress {
  std::uint64_t kernels = 0;
  std::uint64_t host_writes = 0;
};

inline constinit thread_local Progress progress;

/// The work-items of a launch.
struct NdRange {
  cl_uint dimensions = 1;
  std::array<std::size_t, 3> global{};
  /// Zeros leave the choice to the driver.
  std::array<std::size_t, 3> local{};
};

struct Grid {
  Index groups;
  Index group_size = 1;
  /// Whether the kernel takes groups of any size.
  bool may_split = false;

  static Grid covering(Index work_items, Index group_size) {
    return {(work_items + group_size - 1) / group_size, group_size, true};
  }
};

struct BufferCopy {
  cl_mem from;
  std::size_t from_offset;
  cl_mem to;
  std::size_t to_offset;
  std::size_t bytes;
};

/// The members of the kernels' `GridState`.
struct GridState {
  cl_mem words = nullptr;
  Index first_slot = 0;
  cl_uint epoch = 0;

  auto members() const { return std::tie(words, first_slot, epoch); }
};

/// Commands run in the order in which they are enqueued, whatever the queue. Only `download` and
/// `wait` block. Scratch goes back to the pool when the call is destroyed, which waits if need be.
class Call {
 public:
  explicit Call(const Request& request);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  const Target& target() const { return target_; }
  const Request& request() const { return request_; }

  /// False if the caller asked not to wait. A launcher should then do without `download` and
  /// `wait`.
  bool may_wait() const { return request_.deferral == nullptr; }

  /// Whether the launcher runs only to show which kernels it needs.
  bool is_rehearsal() const { return rehearsal_ != nullptr; }

  /// Kernels that have a tile policy come through a `TileFitter`.
  const Program& program(std::initializer_list<KernelName> names, const Trial& trial = {});

  /// Has them built now, and not at their launch. A rehearsal only takes note.
  void require_built(std::span<const std::shared_ptr<Kernel>> kernels);

  cl_mem scratch(Index count, std::size_t item_bytes);
  /// The items are a multiple of four bytes.
  cl_mem zeroed_scratch(Index count, std::size_t item_bytes);

  std::size_t scratch_count() const { return scratch_.size(); }
  /// Gives back all but the first `kept` of them. No command may be pending.
  void return_scratch(std::size_t kept) { scratch_.resize(kept); }

  /// For one kernel: `counters` words that it must leave zero, and `slots` that are not of its
  /// epoch. Only a long one takes a command to clear it.
  GridState grid_state(Index counters, Index slots);

  /// Null, or a buffer that `download` reads with no copy, and that is slow for kernels to read.
  /// A call has one at a time, until it downloads it.
  cl_mem result_buffer(std::size_t bytes);
  bool is_result_buffer(cl_mem buffer) const {
    return workspace_ && has_result_ && buffer == workspace_->results->open();
  }

  /// An argument is a `Term`, which stands for its leaves, a struct whose `members()`
  /// the kernel takes one by one, or a plain value or `cl_mem`.
  template <class... Arguments>
  void launch(const std::shared_ptr<Kernel>& which, Grid grid, const Arguments&... arguments) {
    if (!which->is_built) require_built({&which, 1});
    if (is_rehearsal()) return;
    arguments_.clear();
    (add_argument(arguments), ...);
    const std::span<const Argument> given(arguments_.data(), arguments_.size());
    // A launcher always gives one kernel the same types.
    if (!which->has_checked_names) check_arguments(*which, given);
    launch_checked(*which, range_for(*which, grid), given);
  }

  /// Takes an argument for each parameter that is the caller's, and supplies the others. A kernel
  /// that logs has finished when this returns, and its records are in the current `Observation`.
  void launch(Kernel& kernel, const NdRange& range, std::span<const Argument> arguments);

  /// The buffer of a view, or null, ready for this call's kernels.
  cl_mem bind(ViewedMemory* memory, Access access);

  /// Enqueues any command: `command(wait count, wait list, event)` is an OpenCL call less its first
  /// arguments. `done`, if given, gets the command's event.
  template <class Command>
  void enqueue(const Subject& subject, const Command& command, ::cl::Event* done = nullptr) {
    if (is_rehearsal()) return;
    Span span = is_profiled_ ? Span(subject, request_.ctl.getDebugMode()) : Span();
    chain(subject.name, command, done);
    if (span) measure(std::move(span));
  }

  /// None of these four enqueues a command for 0 bytes, which AMD's driver refuses.
  void zero(cl_mem buffer, std::size_t bytes);
  void copy(const BufferCopy& copy);
  /// `from` must outlive the call.
  void upload(std::span<const std::byte> from, cl_mem to);
  void download(cl_mem from, std::span<std::byte> to, std::size_t offset = 0);

  void wait();
  /// Lets the commands outlive the call, where nothing depends on their end; otherwise waits.
  /// `in_use` gains the viewed buffers, whose other users will wait for the commands.
  void leave_running(std::vector<std::shared_ptr<CoherentBuffer>>& in_use);
  /// For a call that may not wait: the same, with its scratch, and with `used` as further buffers.
  /// Returns false, having done nothing, if something does depend on the commands' end.
  bool defer(std::span<const BufferUse> used);

 private:
  struct Scratch {
    control::buffPointer buffer;
    std::size_t bytes;
  };

  /// A command that the device is timing.
  struct Timed {
    Span span;
    ::cl::Event event;
  };

  static NdRange range_for(const Kernel& kernel, Grid grid);

  Workspace& workspace();
  void map_result(std::span<std::byte> to, std::size_t offset);

  void add_argument(const Term& term);
  /// Filled where it lies: copying a struct that was just written stalls the processor.
  Argument& next_argument() { return arguments_.emplace_back(); }

  template <class T>
    requires std::is_trivially_copyable_v<T>
  void add_argument(const T& value) {
    if constexpr (requires { value.members(); }) {
      std::apply([this](const auto&... member) { (this->add_argument(member), ...); },
                 value.members());
    } else {
      Argument& added = next_argument() = Argument::of(value);
      if constexpr (std::is_arithmetic_v<T>) added.type = &device_type<T>();
    }
  }

  void launch_checked(Kernel& kernel, const NdRange& range, std::span<const Argument> arguments);
  void run_kernel(Kernel& kernel, const NdRange& range, std::span<const Argument> arguments,
                  cl_mem log);
  void enqueue_kernel(Kernel& kernel, const NdRange& range, std::span<const Argument> all);
  /// The buffer for a pointer that `holder` has among its bytes.
  cl_mem bind_held(const frontend::Parameter& parameter, const Argument& holder);
  /// For the profile. A buffer that the kernel gets twice counts twice.
  std::size_t bytes_given(const Kernel& kernel, std::span<const Argument> arguments) const;
  /// New scratch that starts with `start`.
  cl_mem scratch_holding(std::span<const std::byte> start, std::size_t bytes);

  /// Commands may use host memory that the exception would free before it reaches the destructor.
  void finishing_on_failure(const std::invocable auto& step) {
    try {
      step();
    } catch (...) {
      clFinish(target_.queue());
      throw;
    }
  }

  template <class Command>
  void chain(std::string_view action, const Command& command, ::cl::Event* done = nullptr) {
    const bool follows = target_.out_of_order && last_() != nullptr;
    cl_event event = nullptr;
    finishing_on_failure([&] {
      check(command(follows ? 1U : 0U, follows ? &last_() : nullptr,
                    uses_events_ || done != nullptr ? &event : nullptr),
            action);
    });
    last_ = ::cl::Event(event);
    pending_ = true;
    if (done != nullptr) *done = last_;
  }

  /// Ends the span of the last command, now or when that has finished.
  void measure(Span span);
  /// Does what had to wait for the commands so far.
  void commands_finished();

  const Request& request_;
  Target target_;
  Rehearsal* rehearsal_ = Rehearsal::current();
  boost::container::small_vector<std::shared_ptr<const Program>, 4> programs_;
  std::vector<Scratch> scratch_;
  std::optional<Workspace> workspace_;
  bool has_result_ = false;
  int exceptions_ = std::uncaught_exceptions();
  boost::container::small_vector<Argument, 24> arguments_;
  std::vector<BufferUse> viewed_;
  /// How many of them an enqueued kernel uses. The rest are bound for the next.
  std::size_t launched_views_ = 0;
  bool is_profiled_;
  bool has_device_times_;
  bool uses_events_;
  std::vector<Timed> timed_;
  ::cl::Event last_;
  bool pending_ = false;
  bool reads_host_memory_ = false;
};

}  // namespace bolt::cl::detail
