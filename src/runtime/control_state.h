// The parts of a control that its public header leaves out.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "bolt/cl/control.h"
#include "runtime/buffer_pool.h"
#include "runtime/known_devices.h"
#include "runtime/target.h"
#include "runtime/workspace.h"

namespace bolt::cl::detail {

class ControlState {
 public:
  ControlState() = default;
  /// Takes the queue, or the wait for one, the overrides and the pool's limit; the pool starts
  /// empty.
  ControlState(const ControlState& other);
  ControlState& operator=(const ControlState&) = delete;
  ~ControlState();

  static ControlState& of(const control& ctl) { return *ctl.state_; }

  /// Until one is set, the process's default queue, which is made on first need: starting the
  /// driver can take longer than all the host calls of a program.
  ::cl::CommandQueue& queue();
  bool is_queue_ready() const;
  void set_queue(::cl::CommandQueue queue, DeviceHold device);

  struct QueueFacts {
    const Device* device = nullptr;
    bool out_of_order = false;
  };
  /// Asks the driver only if `queue()` has changed, as a program can assign to it. Throws if null.
  QueueFacts facts_of_queue();

  BufferPool& pool() const { return *pool_; }
  /// The buffers of dropped vectors. They are apart, so that `totalBufferSize` counts only scratch.
  const std::shared_ptr<BufferPool>& vector_pool() const { return vector_pool_; }

  /// An idle one of the present queue, or else an empty one.
  Workspace take_workspace();
  /// Drops it if `queue` is no longer the control's.
  void keep_workspace(Workspace workspace, const ::cl::CommandQueue& queue);
  void free_workspaces();

  Overrides overrides;

 private:
  /// Of the queue as it was set, or last asked about. It is first, so that it is dropped last.
  DeviceHold device_;
  std::mutex choosing_queue_;
  std::atomic<bool> has_queue_ = false;
  ::cl::CommandQueue queue_;
  mutable std::mutex asking_driver_;
  /// Held, so that no new queue can have its handle.
  ::cl::CommandQueue known_queue_;
  /// The same, for a look without the lock.
  std::atomic<cl_command_queue> known_handle_ = nullptr;
  QueueFacts known_facts_;
  std::vector<Workspace> workspaces_;
  std::shared_ptr<BufferPool> pool_ = std::make_shared<BufferPool>();
  std::shared_ptr<BufferPool> vector_pool_ = std::make_shared<BufferPool>();
};

}  // namespace bolt::cl::detail
