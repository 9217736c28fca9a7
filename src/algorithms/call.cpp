#include "algorithms/call.h"

#include <chrono>
#include <iostream>
#include <string>

#include "bolt/cl/detail/error.h"

namespace bolt::cl::detail {

namespace {

/// An event costs several microseconds a command on NVIDIA's driver, whose `clFinish` polls anyway.
bool needs_events(const control& ctl, const Target& target) {
  const bool finish_polls = target.device->compute_capability > 0;
  const control::e_WaitMode mode = ctl.getWaitMode();
  const bool finishes = mode == control::ClFinish || (mode == control::BusyWait && finish_polls);
  return target.out_of_order || !finishes;
}

/// A kernel outlives the call and is shared by threads, so it must not go on naming buffers that
/// one of them may be freeing while another sets its arguments.
void forget_buffers(const Kernel& kernel) {
  using enum frontend::Parameter::Kind;
  cl_mem none = nullptr;
  for (cl_uint i = 0; i < kernel.parameters.size(); ++i) {
    const auto kind = kernel.parameters[i].kind;
    if (kind != buffer && kind != value_in_buffer) continue;
    check(clSetKernelArg(kernel.handle(), i, sizeof(cl_mem), static_cast<void*>(&none)),
          kernel.name);
  }
}

}  // namespace

Call::Call(const Request& request)
    : request_(request),
      target_(target_of(request.ctl)),
      uses_events_(needs_events(request.ctl, target_)) {
  if (!target_.out_of_order) return;
  chain("enqueuing a barrier",
        [&](auto... events) { return clEnqueueBarrierWithWaitList(target_.queue(), events...); });
}

Call::~Call() {
  // An exception is passing. Commands may still be using the scratch and the caller's memory.
  if (pending_) clFinish(target_.queue());
}

template <class Command>
void Call::chain(std::string_view action, const Command& command) {
  using Clock = std::chrono::steady_clock;
  const bool profiles = request_.ctl.getDebugMode() & control::debug::Profile;
  const Clock::time_point start = profiles ? Clock::now() : Clock::time_point();

  const bool follows = target_.out_of_order && last_() != nullptr;
  cl_event event = nullptr;
  check(command(follows ? 1U : 0U, follows ? &last_() : nullptr, uses_events_ ? &event : nullptr),
        action);
  last_ = ::cl::Event(event);
  pending_ = true;

  if (profiles) {
    wait();
    const auto time = std::chrono::round<std::chrono::microseconds>(Clock::now() - start);
    std::cerr << "bolt: " + std::string(action) + " took " + std::to_string(time.count()) + " us\n";
  }
}

const Program& Call::program(std::initializer_list<KernelName> names) {
  return *programs_.emplace_back(find_program(request_, target_, names));
}

cl_mem Call::scratch(Index count, std::size_t item_bytes) {
  const std::size_t bytes = checked_bytes(static_cast<std::size_t>(count), item_bytes);
  return (*scratch_.emplace_back(acquire_scratch(request_.ctl, bytes)))();
}

void Call::add_argument(const Term& term) {
  for_each_term(term, [this](const Term& leaf) {
    if (leaf.kind == Term::Kind::value) {
      arguments_.emplace_back(static_cast<const std::byte*>(leaf.value), leaf.type->size);
    } else if (leaf.kind == Term::Kind::range) {
      add_argument(leaf.range.buffer);
      add_argument(leaf.range.first);
    }
  });
}

void Call::enqueue(Kernel& kernel, Grid grid) {
  if (arguments_.size() != kernel.parameters.size()) {
    throw Error(CL_INVALID_KERNEL_ARGS, kernel.name + " was given the wrong number of arguments");
  }
  std::vector<cl_mem> large_values;
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    if (kernel.parameters[i].kind != frontend::Parameter::Kind::value_in_buffer) continue;
    large_values.reserve(arguments_.size());
    const cl_mem& buffer = large_values.emplace_back(scratch(1, arguments_[i].size()));
    upload(arguments_[i], buffer);
    arguments_[i] = std::as_bytes(std::span(&buffer, 1));
  }

  const auto group_size = static_cast<std::size_t>(grid.group_size);
  const std::size_t work_items = static_cast<std::size_t>(grid.groups) * group_size;
  chain(kernel.name, [&](auto... events) {
    const std::scoped_lock lock(kernel.launch_mutex);
    for (cl_uint i = 0; const std::span<const std::byte> bytes : arguments_) {
      check(clSetKernelArg(kernel.handle(), i++, bytes.size(), bytes.data()), kernel.name);
    }
    const cl_int status = clEnqueueNDRangeKernel(target_.queue(), kernel.handle(), 1, nullptr,
                                                 &work_items, &group_size, events...);
    forget_buffers(kernel);
    return status;
  });
}

void Call::zero(cl_mem buffer, std::size_t bytes) {
  chain("clearing scratch", [&](auto... events) {
    const cl_uint zero = 0;
    return clEnqueueFillBuffer(target_.queue(), buffer, &zero, sizeof zero, 0, bytes, events...);
  });
}

void Call::copy(const BufferCopy& copy) {
  chain("copying on the device", [&](auto... events) {
    return clEnqueueCopyBuffer(target_.queue(), copy.from, copy.to, copy.from_offset,
                               copy.to_offset, copy.bytes, events...);
  });
}

void Call::upload(std::span<const std::byte> from, cl_mem to) {
  chain("copying to the device", [&](auto... events) {
    return clEnqueueWriteBuffer(target_.queue(), to, CL_FALSE, 0, from.size(), from.data(),
                                events...);
  });
}

void Call::download(cl_mem from, std::span<std::byte> to) {
  chain("copying from the device", [&](auto... events) {
    return clEnqueueReadBuffer(target_.queue(), from, CL_TRUE, 0, to.size(), to.data(), events...);
  });
  pending_ = false;
}

void Call::wait() {
  if (!pending_) return;
  if (uses_events_) {
    wait_for(request_.ctl, last_);
  } else {
    check(clFinish(target_.queue()), "waiting for the device");
  }
  pending_ = false;
}

}  // namespace bolt::cl::detail
