#include "runtime/target.h"

#include <algorithm>

#include "runtime/control_state.h"
#include "runtime/discovery.h"
#include "runtime/environment.h"
#include "runtime/process.h"
#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

[[noreturn]] void refuse_strategy(const Device& device, Strategy refused) {
  using enum Strategy;
  std::string usable;
  for (const Strategy strategy : {nvidia, subgroup, gpu, cpu}) {
    if (can_run(device, strategy))
      usable.append(usable.empty() ? "" : ", ").append(strategy_name(strategy));
  }
  const std::string cause =
      refused == nvidia
          ? "the nvidia strategy needs an NVIDIA GPU of compute capability 7.0 or more"
          : "the subgroup strategy needs Khronos's or Intel's sub-groups, with shuffles";
  throw Error(CL_INVALID_DEVICE, cause + "; on " + device.name + " BOLT_STRATEGY takes " + usable);
}

Strategy strategy_for(const Device& device, const Overrides& overrides) {
  const Strategy chosen =
      overrides.strategy.value_or(environment().strategy.value_or(default_strategy(device)));
  if (!can_run(device, chosen)) refuse_strategy(device, chosen);
  return chosen;
}

DeviceLimits limits_for(const Device& device, const Overrides& overrides) {
  const DeviceLimits& own = device.limits;
  const DeviceLimits asked = overrides.limits.value_or(own);
  return {std::min(own.group_size, asked.group_size),
          std::min(own.local_memory_bytes, asked.local_memory_bytes),
          own.has_fp64 && asked.has_fp64};
}

}  // namespace

bool has_device(const control& ctl) { return !is_forked() && ctl.getCommandQueue()() != nullptr; }

bool has_started_driver(const control& ctl) { return ControlState::of(ctl).is_queue_ready(); }

ControlState::QueueFacts ControlState::facts_of_queue() {
  require_driver();
  const ::cl::CommandQueue& current = queue();
  require_device(current);
  if (known_handle_ == current()) return known_facts_;
  const std::scoped_lock lock(asking_driver_);
  if (known_queue_() != current()) {
    DeviceHold device = hold_device_of(current);
    known_facts_ = {device.get(), is_out_of_order(current)};
    known_queue_ = current;
    workspaces_.clear();
    device_ = std::move(device);
    known_handle_ = current();
  }
  return known_facts_;
}

Target target_of(const control& ctl) {
  ControlState& state = ControlState::of(ctl);
  const ControlState::QueueFacts facts = state.facts_of_queue();
  const Device& device = *facts.device;
  const Overrides& overrides = state.overrides;
  const Strategy strategy = strategy_for(device, overrides);
  return {
      &device,
      state.queue(),
      facts.out_of_order,
      strategy,
      limits_for(device, overrides),
      overrides.memory.value_or(device.memory),
      overrides.silent_tiles_every,
      strategy == Strategy::subgroup ? overrides.subgroups.value_or(device.subgroups) : Subgroups(),
      overrides.compute_units.value_or(device.compute_units),
      overrides.shortest_guessed_sort,
      overrides.tile_shapes ? &*overrides.tile_shapes : nullptr};
}

void set_overrides(control& ctl, const Overrides& overrides) {
  ControlState::of(ctl).overrides = overrides;
}

control::buffPointer acquire_scratch(const control& ctl, std::size_t bytes,
                                     cl_command_queue next_on) {
  ControlState& state = ControlState::of(ctl);
  return state.pool().acquire(*state.facts_of_queue().device, std::max<std::size_t>(bytes, 1),
                              CL_MEM_READ_WRITE, nullptr, next_on);
}

}  // namespace bolt::cl::detail
