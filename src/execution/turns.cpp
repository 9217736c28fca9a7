#include "execution/turns.h"

#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

/// The last launch of each kernel, until it ends. A longer hold would keep its context alive.
class LastLaunches {
 public:
  /// Several `cl_kernel`s may stand for one compiled kernel.
  using Key = std::pair<cl_program, std::string>;

  /// Never destroyed, because the driver's threads may call back while the process exits.
  static LastLaunches& all() {
    static LastLaunches& launches = *new LastLaunches;
    return launches;
  }

  ::cl::Event of(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = events_.find(key);
    return found == events_.end() ? ::cl::Event() : found->second;
  }

  void set(const Key& key, const ::cl::Event& launch) {
    {
      const std::scoped_lock lock(mutex_);
      events_[key] = launch;
    }
    clSetEventCallback(launch(), CL_COMPLETE, &forget, nullptr);
  }

  /// Held from `of` to `set`. The driver's callbacks never wait for it.
  std::mutex turn;

 private:
  static void CL_CALLBACK forget(cl_event ended, cl_int /*status*/, void* /*data*/) {
    const std::scoped_lock lock(all().mutex_);
    std::erase_if(all().events_, [&](const auto& entry) { return entry.second() == ended; });
  }

  std::mutex mutex_;
  std::map<Key, ::cl::Event> events_;
};

}  // namespace

cl_int launch_in_turn(cl_command_queue queue, const Kernel& kernel,
                      std::span<const std::size_t> global, const std::size_t* local, cl_uint waits,
                      const cl_event* wait_list, cl_event* done) {
  const LastLaunches::Key key{
      query<cl_program>(clGetKernelInfo, kernel.handle(), CL_KERNEL_PROGRAM), kernel.name};
  LastLaunches& launches = LastLaunches::all();
  const std::scoped_lock lock(launches.turn);
  const ::cl::Event last = launches.of(key);
  std::vector<cl_event> before(wait_list, wait_list + waits);
  if (last() != nullptr) before.push_back(last());

  ::cl::Event launch;
  const cl_int status = clEnqueueNDRangeKernel(
      queue, kernel.handle(), static_cast<cl_uint>(global.size()), nullptr, global.data(), local,
      static_cast<cl_uint>(before.size()), before.empty() ? nullptr : before.data(), &launch());
  if (status != CL_SUCCESS) return status;
  launches.set(key, launch);
  if (done != nullptr) *done = std::exchange(launch(), nullptr);
  // Another queue may wait only for a command that has been submitted.
  return clFlush(queue);
}

}  // namespace bolt::cl::detail
