#include <utility>

#include "bolt/cl/control.h"
#include "runtime/control_state.h"
#include "runtime/discovery.h"
#include "runtime/environment.h"
#include "runtime/process.h"
#include "runtime/query.h"

namespace bolt::cl {

namespace detail {
namespace {
constinit std::atomic<bool> has_default_queue = false;
}

ControlState::ControlState(const ControlState& other) : overrides(other.overrides) {
  if (other.has_queue_) {
    const std::scoped_lock lock(other.asking_driver_);
    set_queue(other.queue_, other.device_);
  }
  pool_->set_limit(other.pool_->limit());
  vector_pool_->set_limit(other.pool_->limit());
}

// Handles keep the pool alive, but nobody can ask it for a buffer again.
ControlState::~ControlState() { pool_->free_buffers(); }

::cl::CommandQueue& ControlState::queue() {
  if (has_queue_) return queue_;
  static const auto& default_queue = *new ::cl::CommandQueue(control::getDefaultCommandQueue());
  static const auto& default_device = *new DeviceHold(hold_device_of(default_queue));
  has_default_queue = true;
  const std::scoped_lock lock(choosing_queue_);
  if (!has_queue_) set_queue(default_queue, default_device);
  return queue_;
}

bool ControlState::is_queue_ready() const { return has_queue_ || has_default_queue; }

void ControlState::set_queue(::cl::CommandQueue queue, DeviceHold device) {
  queue_ = std::move(queue);
  known_handle_ = nullptr;
  known_queue_ = ::cl::CommandQueue();
  workspaces_.clear();
  if (!is_forked()) pool_->forget_finished();
  vector_pool_->free_buffers();
  device_ = std::move(device);
  has_queue_ = true;
}

Workspace ControlState::take_workspace() {
  const std::scoped_lock lock(asking_driver_);
  if (workspaces_.empty()) return {};
  Workspace workspace = std::move(workspaces_.back());
  workspaces_.pop_back();
  return workspace;
}

void ControlState::keep_workspace(Workspace workspace, const ::cl::CommandQueue& queue) {
  const std::scoped_lock lock(asking_driver_);
  if (queue() == known_queue_()) workspaces_.push_back(std::move(workspace));
}

void ControlState::free_workspaces() {
  const std::scoped_lock lock(asking_driver_);
  workspaces_.clear();
}

}  // namespace detail

control::control(Settings settings)
    : settings_(std::move(settings)), state_(std::make_unique<detail::ControlState>()) {}

control::control() : control(getDefault()) {}

control::control(const ::cl::CommandQueue& queue, e_UseHostMode useHost, unsigned debugMode)
    : control() {
  setCommandQueue(queue);
  settings_.run_mode = OpenCL;
  settings_.made_from_queue = true;
  settings_.use_host = useHost;
  settings_.debug_mode = debugMode;
}

control::control(cl_command_queue queue, e_UseHostMode useHost, unsigned debugMode)
    : control(::cl::CommandQueue(queue, true), useHost, debugMode) {}

control::control(const control& other)
    : settings_(other.settings_), state_(std::make_unique<detail::ControlState>(*other.state_)) {}

control::~control() = default;

control& control::getDefault() {
  static control& instance = *[] {
    Settings settings;
    settings.run_mode = detail::environment().run_mode;
    settings.debug_mode = detail::environment().debug_mode;
    return new control(std::move(settings));
  }();
  return instance;
}

::cl::CommandQueue control::getDefaultCommandQueue() {
  const auto choice =
      detail::choose_device(detail::list_candidates(), detail::environment().device);
  return choice ? detail::make_queue(choice->device.id) : ::cl::CommandQueue();
}

::cl::CommandQueue& control::getCommandQueue() { return state_->queue(); }

const ::cl::CommandQueue& control::getCommandQueue() const { return state_->queue(); }

void control::setCommandQueue(::cl::CommandQueue queue) {
  detail::DeviceHold device = detail::hold_device_of(queue);
  state_->set_queue(std::move(queue), std::move(device));
}

::cl::Context control::getContext() const {
  detail::require_device(getCommandQueue());
  return ::cl::Context(detail::context_of(getCommandQueue()), true);
}

::cl::Device control::getDevice() const {
  detail::require_device(getCommandQueue());
  return ::cl::Device(detail::device_id_of(getCommandQueue()), true);
}

control::e_RunMode control::getDefaultPathToRun() const {
  if (settings_.made_from_queue) return OpenCL;
  const bool on_gpu =
      detail::has_device(*this) && detail::runs_on(getCommandQueue(), CL_DEVICE_TYPE_GPU);
  return on_gpu ? OpenCL : MultiCoreCpu;
}

control::buffPointer control::acquireBuffer(std::size_t bytes, cl_mem_flags flags,
                                            const void* host) const {
  return state_->pool().acquire(*state_->facts_of_queue().device, bytes, flags, host);
}

std::size_t control::totalBufferSize() const { return state_->pool().total_bytes(); }

void control::freeBuffers() {
  state_->pool().free_buffers();
  state_->free_workspaces();
  state_->vector_pool()->free_buffers();
}

std::optional<std::size_t> control::getBufferLimit() const { return state_->pool().limit(); }

void control::setBufferLimit(std::optional<std::size_t> bytes) {
  state_->pool().set_limit(bytes);
  state_->vector_pool()->set_limit(bytes);
}

}  // namespace bolt::cl
