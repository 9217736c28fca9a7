#include "runtime/known_devices.h"

#include <mutex>
#include <utility>
#include <vector>

#include "runtime/process.h"
#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

cl_uint references_to(cl_context context) {
  return query<cl_uint>(clGetContextInfo, context, CL_CONTEXT_REFERENCE_COUNT);
}

struct KnownDevice : Device {
  KnownDevice(cl_context in, cl_device_id id) {
    check(clRetainContext(in), "the queue's context must live until a control has the queue");
    context = ::cl::Context(in);
    describe_device(id, *this);
    const cl_uint before = references_to(in);
    side_queue = create_queue(in, id, "creating a queue");
    objects_are_references = references_to(in) > before;
  }

  /// Whether the driver counts a context's objects among the references to it.
  bool objects_are_references = false;
  std::size_t holds = 0;
  /// That of the last hold, until the program drops it.
  ::cl::CommandQueue last_queue;
  /// A queue does not keep its context's handle valid, and Intel's driver refuses one that nobody
  /// holds. So the device keeps itself for a program that has only the queue.
  std::shared_ptr<KnownDevice> self;
};

struct KnownDevices {
  /// Also guards the members that `KnownDevice` adds.
  std::mutex mutex;
  std::vector<std::weak_ptr<KnownDevice>> all;
};

KnownDevices& known_devices() { return immortal<KnownDevices>(); }

bool program_has_queue(const KnownDevice& device) {
  return device.last_queue() != nullptr &&
         query<cl_uint>(clGetCommandQueueInfo, device.last_queue(), CL_QUEUE_REFERENCE_COUNT) > 1;
}

bool program_has_context(const KnownDevice& device) {
  ContextUses own{.handles = 1, .objects = device.last_queue() != nullptr ? 2U : 1U};
  device.belongings.for_each([&](Belonging& each) { each.count_uses(device, own); });
  return references_to(device.context()) >
         own.handles + (device.objects_are_references ? own.objects : 0);
}

void review(const std::shared_ptr<KnownDevice>& device) {
  if (program_has_queue(*device)) {
    if (!program_has_context(*device)) device->self = device;
    return;
  }
  device->last_queue = ::cl::CommandQueue();
  device->self.reset();
  if (program_has_context(*device)) return;
  device->belongings.for_each([&](Belonging& each) { each.let_go(*device); });
}

class Hold {
 public:
  /// The caller has the lock.
  Hold(std::shared_ptr<KnownDevice> device, ::cl::CommandQueue queue)
      : device_(std::move(device)), queue_(std::move(queue)) {
    ++device_->holds;
    device_->last_queue = ::cl::CommandQueue();
  }
  Hold(const Hold&) = delete;
  Hold& operator=(const Hold&) = delete;

  ~Hold() {
    // Releasing a context needs the driver's threads and its compiler.
    if (is_forked() || is_exiting()) {
      device_->self = device_;
      return;
    }
    {
      const std::scoped_lock lock(known_devices().mutex);
      if (--device_->holds > 0) return;
      std::swap(device_->last_queue(), queue_());
    }
    release_abandoned_contexts();
  }

 private:
  std::shared_ptr<KnownDevice> device_;
  ::cl::CommandQueue queue_;
};

}  // namespace

DeviceHold hold_device_of(const ::cl::CommandQueue& queue) {
  if (queue() == nullptr) return nullptr;
  require_driver();
  cl_context context = context_of(queue);
  cl_device_id id = device_id_of(queue);
  const auto hold = [&](const std::shared_ptr<KnownDevice>& device) {
    return DeviceHold(std::make_shared<Hold>(device, queue), device.get());
  };

  KnownDevices& known = known_devices();
  std::unique_lock lock(known.mutex);
  for (const auto& each : known.all) {
    const auto device = each.lock();
    if (device && device->context() == context && device->handle() == id) return hold(device);
  }
  const auto device = std::make_shared<KnownDevice>(context, id);
  note_driver_use();
  known.all.push_back(device);
  DeviceHold first = hold(device);
  lock.unlock();
  release_abandoned_contexts();
  return first;
}

void release_abandoned_contexts() noexcept {
  if (is_forked() || is_exiting()) return;
  KnownDevices& known = known_devices();
  const std::scoped_lock lock(known.mutex);
  try {
    for (const auto& each : known.all) {
      if (const auto device = each.lock(); device && device->holds == 0) review(device);
    }
  } catch (const ::cl::Error&) {  // NOLINT(bugprone-empty-catch): the next look tries again
  }
  std::erase_if(known.all, [](const auto& each) { return each.expired(); });
}

}  // namespace bolt::cl::detail
