#include "execution/call.h"

#include <algorithm>
#include <bit>
#include <boost/container/small_vector.hpp>
#include <cstring>
#include <memory_resource>
#include <string>
#include <utility>

#include "execution/shift.h"
#include "execution/terms.h"
#include "execution/turns.h"
#include "kernels/grid/plans.h"
#include "observe/device_log.h"
#include "runtime/allocation.h"
#include "runtime/coherent_buffer.h"
#include "runtime/control_state.h"
#include "runtime/query.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {

namespace {

/// An event costs several microseconds a command on NVIDIA's driver, whose `clFinish` polls anyway.
bool needs_events(const control& ctl, const Target& target) {
  const bool finish_polls = target.device->compute_capability > 0;
  const control::e_WaitMode mode = ctl.getWaitMode();
  const bool finishes = mode == control::ClFinish || (mode == control::BusyWait && finish_polls);
  return target.out_of_order || !finishes;
}

void blame_if_too_long(const Kernel& kernel, const NdRange& range, cl_int status) {
  const std::size_t longest = std::ranges::max(std::span(range.global).first(range.dimensions));
  if (std::cmp_less(longest, too_many_work_items)) return;
  throw Error(status, kernel.name + " needs " + std::to_string(longest) +
                          " work-items, and this driver launches fewer than 2^32; divide the "
                          "range among several calls");
}

using Supplier = frontend::Parameter::Source;

}  // namespace

Call::Call(const Request& request)
    : request_(request),
      target_(target_of(request.ctl)),
      is_profiled_(is_profiled(request.ctl.getDebugMode())),
      has_device_times_(is_profiled_ && has_device_times(target_.queue())),
      uses_events_(has_device_times_ || !may_wait() || needs_events(request.ctl, target_)) {
  if (!target_.out_of_order || is_rehearsal()) return;
  chain("enqueuing a barrier",
        [&](auto... events) { return clEnqueueBarrierWithWaitList(target_.queue(), events...); });
}

Call::~Call() {
  // An exception is passing. Commands may still be using the scratch and the caller's memory.
  if (pending_) clFinish(target_.queue());
  // After a failure, its counters may not be zero.
  if (workspace_ && std::uncaught_exceptions() == exceptions_)
    ControlState::of(request_.ctl).keep_workspace(std::move(*workspace_), target_.queue);
}

Workspace& Call::workspace() {
  if (!workspace_) workspace_ = ControlState::of(request_.ctl).take_workspace();
  return *workspace_;
}

GridState Call::grid_state(Index counters, Index slots) {
  if (is_rehearsal()) return {};
  const Index first_slot = counters + accessors::group_counter_words;
  if (std::cmp_greater(first_slot, Workspace::counter_words) ||
      std::cmp_greater(slots, Workspace::words - Workspace::counter_words)) {
    return {zeroed_scratch(first_slot + slots, sizeof(cl_uint)), first_slot, 1};
  }
  constexpr std::size_t bytes = Workspace::words * sizeof(cl_uint);
  Workspace& kept = workspace();
  if (kept.state() == nullptr) kept.state = allocate(*target_.device, bytes, CL_MEM_READ_WRITE);
  if (kept.epoch == Workspace::last_epoch) {
    zero(kept.state(), bytes);
    kept.epoch = 0;
  }
  return {kept.state(), Workspace::counter_words, ++kept.epoch};
}

cl_mem Call::result_buffer(std::size_t bytes) {
  if (has_result_ || bytes > ResultBuffers::bytes || uses_events_ || is_rehearsal() ||
      !target_.writes_to_host()) {
    return nullptr;
  }
  Workspace& kept = workspace();
  if (!kept.results) kept.results = std::make_unique<ResultBuffers>(*target_.device, target_.queue);
  has_result_ = true;
  return kept.results->open();
}

void Call::map_result(std::span<std::byte> to, std::size_t offset) {
  enqueue({activity_kind::copy, "mapping the result", to.size()},
          [&](auto... /*no events*/) { return workspace().results->read(offset, to); });
  has_result_ = false;
  commands_finished();
}

const Program& Call::program(std::initializer_list<KernelName> names, const Trial& trial) {
  const Program& found = *programs_.emplace_back(find_program(request_, target_, names, trial));
  if (is_rehearsal()) rehearsal_->names(found);
  return found;
}

void Call::require_built(std::span<const std::shared_ptr<Kernel>> kernels) {
  if (std::ranges::all_of(kernels, [](const auto& each) { return each->is_built.load(); })) return;
  if (!is_rehearsal())
    return Rehearsal::build_with_forecast(*target_.device, {kernels.begin(), kernels.end()});
  for (const std::shared_ptr<Kernel>& kernel : kernels) rehearsal_->needs(kernel);
}

cl_mem Call::scratch(Index count, std::size_t item_bytes) {
  if (is_rehearsal()) return rehearsal_->stand_in_buffer();
  const std::size_t bytes = checked_bytes(static_cast<std::size_t>(count), item_bytes);
  // A chain of calls that do not wait needs no more scratch than its hungriest.
  scratch_.push_back(
      {acquire_scratch(request_.ctl, bytes, may_wait() ? nullptr : target_.queue()), bytes});
  return (*scratch_.back().buffer)();
}

cl_mem Call::zeroed_scratch(Index count, std::size_t item_bytes) {
  cl_mem buffer = scratch(count, item_bytes);
  zero(buffer, static_cast<std::size_t>(count) * item_bytes);
  return buffer;
}

cl_mem Call::scratch_holding(std::span<const std::byte> start, std::size_t bytes) {
  cl_mem buffer = scratch(1, bytes);
  upload(start, buffer);
  return buffer;
}

NdRange Call::range_for(const Kernel& kernel, Grid grid) {
  auto group_size = static_cast<std::size_t>(grid.group_size);
  const std::size_t work_items = static_cast<std::size_t>(grid.groups) * group_size;
  // Both are then powers of two, so the smaller divides the work-items too.
  if (grid.may_split) group_size = std::min(group_size, std::bit_floor(kernel.largest_group));
  return {1, {work_items}, {group_size}};
}

void Call::add_argument(const Term& term) {
  for_each_term(term, [this](const Term& leaf) {
    if (leaf.kind == Term::Kind::value) {
      next_argument() = {.value = leaf.value, .size = leaf.type->size, .type = leaf.type};
    } else if (leaf.kind == Term::Kind::range) {
      Argument& buffer = next_argument() = Argument::of(leaf.range.buffer);
      buffer.type = leaf.type;
      buffer.stamp = stamp_of(leaf.range);
      buffer.used_bytes = static_cast<std::size_t>(leaf.range.use.count) * leaf.type->size;
      add_argument(leaf.range.first);
    }
  });
}

cl_mem Call::bind(ViewedMemory* memory, Access access) {
  if (memory == nullptr || memory->storage->size() == 0) {
    // After a failed assert, an empty view's item is the start of its buffer.
    constexpr std::size_t stand_in_bytes = std::size_t{1} << 20;
    if (request_.ctl.getDebugMode() & control::debug::Assert) return scratch(1, stand_in_bytes);
  }
  if (memory == nullptr) return nullptr;
  if (!memory->storage->allows_kernels(access)) {
    refuse(request_, "the flags of a viewed device_vector forbid the kernel's access");
  }
  if (viewed_.empty()) viewed_.reserve(8);
  return viewed_.emplace_back(*memory, target_.queue, access).buffer()();
}

cl_mem Call::bind_held(const frontend::Parameter& parameter, const Argument& holder) {
  ViewedMemory* memory = nullptr;
  std::memcpy(static_cast<void*>(&memory),
              static_cast<const std::byte*>(holder.value) + parameter.offset, sizeof(void*));
  return bind(memory, parameter.is_const ? Access::read : Access::read_write);
}

std::size_t Call::bytes_given(const Kernel& kernel, std::span<const Argument> arguments) const {
  std::size_t bytes = 0;
  for (auto argument = arguments.begin(); const auto& parameter : kernel.parameters) {
    const Argument& given = *argument++;
    if (parameter.kind != frontend::Parameter::Kind::buffer || parameter.source == Supplier::log) {
      continue;
    }
    cl_mem buffer = *static_cast<const cl_mem*>(given.value);
    if (buffer == nullptr) continue;
    // The pool may have lent a larger buffer than was asked for.
    const auto lent =
        std::ranges::find(scratch_, buffer, [](const Scratch& each) { return (*each.buffer)(); });
    const std::size_t whole = lent != scratch_.end()
                                  ? lent->bytes
                                  : query<std::size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE);
    bytes += given.used_bytes == 0 ? whole : std::min(whole, given.used_bytes);
  }
  return bytes;
}

void Call::launch(Kernel& kernel, const NdRange& range, std::span<const Argument> arguments) {
  check_arguments(kernel, arguments);
  launch_checked(kernel, range, arguments);
}

void Call::launch_checked(Kernel& kernel, const NdRange& range,
                          std::span<const Argument> arguments) {
  if (kernel.log_sites.empty()) return run_kernel(kernel, range, arguments, nullptr);

  Observation* call = Observation::current();
  if (call == nullptr)
    throw Error(CL_INVALID_OPERATION, kernel.name + " has asserts, and runs outside any call");
  const DeviceLog log(kernel.log_sites);
  cl_mem buffer = scratch_holding(log.header(), log.buffer_bytes());
  // The header is a local, so the upload must end before anything can throw.
  wait();
  run_kernel(kernel, range, arguments, buffer);
  log.collect([&](std::size_t offset, std::span<std::byte> to) { download(buffer, to, offset); },
              kernel.name, call->open_log());
}

void Call::run_kernel(Kernel& kernel, const NdRange& range, std::span<const Argument> arguments,
                      cl_mem log) {
  if (kernel.has_plain_parameters) return enqueue_kernel(kernel, range, arguments);

  std::array<std::byte, 1024> room;
  std::pmr::monotonic_buffer_resource stack(room.data(), room.size());
  std::pmr::vector<Argument> all(&stack);
  all.reserve(kernel.parameters.size());
  std::pmr::vector<cl_mem> supplied(kernel.parameters.size(), &stack);
  const Argument* given = nullptr;
  for (const frontend::Parameter& parameter : kernel.parameters) {
    cl_mem& buffer = supplied[all.size()];
    Argument& argument = all.emplace_back(Argument::of(buffer));
    if (parameter.source == Supplier::log) {
      buffer = log;
    } else if (parameter.source == Supplier::held) {
      buffer = bind_held(parameter, *given);
    } else {
      given = given == nullptr ? arguments.data() : given + 1;
      if (parameter.kind != frontend::Parameter::Kind::value_in_buffer) {
        argument = *given;
      } else {
        buffer = scratch_holding({static_cast<const std::byte*>(given->value), given->size},
                                 given->size);
      }
    }
  }
  enqueue_kernel(kernel, range, all);
}

void Call::enqueue_kernel(Kernel& kernel, const NdRange& range, std::span<const Argument> all) {
  ++progress.kernels;
  launched_views_ = viewed_.size();
  const std::size_t bytes = is_profiled_ ? bytes_given(kernel, all) : 0;
  enqueue({activity_kind::kernel, kernel.name, bytes}, [&](auto... events) {
    const std::scoped_lock lock(kernel.launch_mutex);
    set_arguments(kernel, all);
    const std::size_t* local = range.local[0] != 0 ? range.local.data() : nullptr;
    const cl_int status =
        is_llvmpipe(*target_.device)
            ? launch_in_turn({this, target_.queue()}, kernel,
                             {range.global.data(), range.dimensions}, local, events...)
            : clEnqueueNDRangeKernel(target_.queue(), kernel.handle(), range.dimensions, nullptr,
                                     range.global.data(), local, events...);
    if (status != CL_SUCCESS) blame_if_too_long(kernel, range, status);
    return status;
  });
}

void Call::zero(cl_mem buffer, std::size_t bytes) {
  if (bytes == 0) return;
  const std::size_t filled = std::min(bytes, most_patterns_filled * sizeof(cl_uint));
  enqueue({activity_kind::copy, "clearing scratch", filled}, [&](auto... events) {
    const cl_uint zero = 0;
    return clEnqueueFillBuffer(target_.queue(), buffer, &zero, sizeof zero, 0, filled, events...);
  });
  for (std::size_t done = filled; done < bytes; done += filled) {
    copy({buffer, 0, buffer, done, std::min(filled, bytes - done)});
  }
}

void Call::copy(const BufferCopy& copy) {
  if (copy.bytes == 0) return;
  enqueue({activity_kind::copy, "copying on the device", copy.bytes}, [&](auto... events) {
    return clEnqueueCopyBuffer(target_.queue(), copy.from, copy.to, copy.from_offset,
                               copy.to_offset, copy.bytes, events...);
  });
}

void Call::upload(std::span<const std::byte> from, cl_mem to) {
  if (from.empty()) return;
  reads_host_memory_ = true;
  enqueue({activity_kind::copy, "copying to the device", from.size()}, [&](auto... events) {
    return clEnqueueWriteBuffer(target_.queue(), to, CL_FALSE, 0, from.size(), from.data(),
                                events...);
  });
}

void Call::download(cl_mem from, std::span<std::byte> to, std::size_t offset) {
  if (is_rehearsal()) return rehearsal_->reads(to);
  if (to.empty()) return wait();
  if (is_result_buffer(from)) return map_result(to, offset);
  enqueue({activity_kind::copy, "copying from the device", to.size()}, [&](auto... events) {
    return clEnqueueReadBuffer(target_.queue(), from, CL_TRUE, offset, to.size(), to.data(),
                               events...);
  });
  commands_finished();
}

void Call::wait() {
  if (!pending_) return;
  finishing_on_failure([&] {
    if (uses_events_) return wait_for(request_.ctl, last_);
    check(clFinish(target_.queue()), "waiting for the device");
  });
  commands_finished();
}

void Call::leave_running(std::vector<std::shared_ptr<CoherentBuffer>>& in_use) {
  if (target_.out_of_order || is_profiled_ || !scratch_.empty()) wait();
  for (const BufferUse& use : viewed_) {
    CoherentBuffer* const buffer = &use.memory();
    buffer->commands_running(target_.queue);
    const auto is_it = [buffer](const auto& known) { return known.get() == buffer; };
    if (std::ranges::none_of(in_use, is_it)) in_use.push_back(buffer->shared_from_this());
  }
  pending_ = false;
}

bool Call::defer(std::span<const BufferUse> used) {
  if (may_wait() || !pending_ || target_.out_of_order || is_profiled_ || reads_host_memory_) {
    return false;
  }
  boost::container::small_vector<CoherentBuffer*, 16> buffers;
  for (const BufferUse& use : used) buffers.push_back(&use.memory());
  for (const BufferUse& use : viewed_) buffers.push_back(&use.memory());
  if (std::ranges::any_of(buffers, &CoherentBuffer::is_open_to_host)) return false;

  check(clFlush(target_.queue()), "starting the kernels");
  for (CoherentBuffer* buffer : buffers) buffer->commands_running(target_.queue);
  for (const Scratch& each : scratch_) {
    ControlState::of(request_.ctl).pool().runs_until((*each.buffer)(), target_.queue, last_);
  }
  request_.deferral->ends_with(last_);
  pending_ = false;
  return true;
}

void Call::measure(Span span) {
  if (has_device_times_) {
    timed_.push_back({std::move(span), last_});
  } else {
    wait();
  }
}

void Call::commands_finished() {
  pending_ = false;
  if (is_llvmpipe(*target_.device)) forget_turns({this, target_.queue()});
  for (Timed& command : timed_) command.span.take_times_from(command.event);
  timed_.clear();
  const auto launched = std::span(viewed_).first(std::exchange(launched_views_, 0));
  for (BufferUse& use : launched) use.finish();
  viewed_.erase(viewed_.begin(), viewed_.begin() + std::ssize(launched));
}

}  // namespace bolt::cl::detail
