#include "execution/turns.h"

#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

// NOLINTNEXTLINE(bugprone-exception-escape): releasing an event that it holds cannot fail
struct LastLaunch {
  ::cl::Event event;
  TurnTaker by;
};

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
    const auto found = launches_.find(key);
    return found == launches_.end() ? ::cl::Event() : found->second.event;
  }

  void set(const Key& key, const ::cl::Event& launch, TurnTaker by) {
    {
      const std::scoped_lock lock(mutex_);
      launches_[key] = {launch, by};
    }
    clSetEventCallback(launch(), CL_COMPLETE, &on_end, nullptr);
  }

  void forget_if(const auto& has_ended) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(launches_, [&](const auto& entry) { return has_ended(entry.second); });
  }

  /// Held from `of` to `set`. The driver's callbacks never wait for it.
  std::mutex turn;

 private:
  static void CL_CALLBACK on_end(cl_event ended, cl_int /*status*/, void* /*data*/) {
    all().forget_if([&](const LastLaunch& launch) { return launch.event() == ended; });
  }

  std::mutex mutex_;
  std::map<Key, LastLaunch> launches_;
};

}  // namespace

cl_int launch_in_turn(TurnTaker by, const Kernel& kernel, std::span<const std::size_t> global,
                      const std::size_t* local, cl_uint waits, const cl_event* wait_list,
                      cl_event* done) {
  const LastLaunches::Key key{
      query<cl_program>(clGetKernelInfo, kernel.handle(), CL_KERNEL_PROGRAM), kernel.name};
  LastLaunches& launches = LastLaunches::all();
  const std::scoped_lock lock(launches.turn);
  const ::cl::Event last = launches.of(key);
  std::vector<cl_event> before(wait_list, wait_list + waits);
  // Mesa flushes the queues that a command waits for.
  if (last() != nullptr) before.push_back(last());

  ::cl::Event launch;
  const cl_int status = clEnqueueNDRangeKernel(
      by.queue, kernel.handle(), static_cast<cl_uint>(global.size()), nullptr, global.data(), local,
      static_cast<cl_uint>(before.size()), before.empty() ? nullptr : before.data(), &launch());
  if (status != CL_SUCCESS) return status;
  launches.set(key, launch, by);
  if (done != nullptr) *done = std::exchange(launch(), nullptr);
  return CL_SUCCESS;
}

void forget_turns(TurnTaker by) {
  LastLaunches::all().forget_if([&](const LastLaunch& launch) { return launch.by == by; });
}

}  // namespace bolt::cl::detail
