#include "user_kernels/host_groups.h"

#include <algorithm>
#include <boost/align/aligned_allocator.hpp>
#include <deque>
#include <functional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "bolt/cl/detail/call/observation.h"
#include "bolt/cl/detail/error.h"
#include "bolt/cl/detail/host/chunks.h"
#include "user_kernels/fiber.h"

namespace bolt::cl::detail {
namespace {

std::size_t product(const Extents& sizes) { return sizes[0] * sizes[1] * sizes[2]; }

Extents coordinates(std::size_t linear, const Extents& sizes) {
  return {linear % sizes[0], linear / sizes[0] % sizes[1], linear / sizes[0] / sizes[1]};
}

std::string text_of(const Extents& id, unsigned dimensions) {
  std::string text;
  for (unsigned d = 0; d < dimensions; ++d) text += (d > 0 ? ", " : "") + std::to_string(id[d]);
  return "(" + text + ")";
}

Position first_position(const nd_range& range) {
  Position position{};
  position.dimensions = range.global().dimensions;
  position.global_size = range.global().sizes;
  position.local_size = range.group().sizes;
  if (range.group().dimensions == 0)
    position.local_size[0] = default_group_width(range, largest_host_group);
  for (std::size_t d = 0; d < 3; ++d) {
    position.group_count[d] = position.global_size[d] / position.local_size[d];
  }
  return position;
}

/// One thread's arguments: its `local_view`s have memory.
class GroupArguments {
 public:
  GroupArguments(const std::vector<ParameterType>& signature, Arguments given)
      : arguments_(given.begin(), given.end()) {
    for (std::size_t i = 0; i < signature.size(); ++i) {
      if (signature[i].kind != ParameterType::Kind::local_view) continue;
      Local& local = locals_.emplace_back(*static_cast<const LocalItems*>(given[i]));
      local.memory.resize(checked_bytes(local.items.count, signature[i].item->size));
      local.items.bytes = local.memory.data();
      arguments_[i] = & local.items;
    }
  }

  /// What is read before it is written is then -1 or NaN, and not the last group's value.
  void spoil_local_memory() {
    for (Local& local : locals_) std::ranges::fill(local.memory, std::byte{0xFF});
  }

  Arguments get() const { return arguments_; }

 private:
  struct Local {
    LocalItems items;
    std::vector<std::byte, boost::alignment::aligned_allocator<std::byte, 128>> memory{};
  };

  std::deque<Local> locals_;
  std::vector<const void*> arguments_;
};

class GroupRunner;
thread_local GroupRunner* running = nullptr;

/// Runs groups one after another on one thread. A group's first work-item runs on the thread's own
/// stack, and at each of its barriers brings the others up to it, each in a fiber. So a kernel
/// without barriers is a plain loop.
class GroupRunner {
 public:
  GroupRunner(const KernelDefinition& kernel, const Position& position, Arguments arguments)
      : kernel_(kernel),
        position_(position),
        size_(product(position.local_size)),
        arguments_(kernel.signature, arguments),
        outer_(std::exchange(running, this)) {}
  GroupRunner(const GroupRunner&) = delete;
  GroupRunner& operator=(const GroupRunner&) = delete;
  ~GroupRunner() { running = outer_; }

  const Position& position() const { return position_; }

  void run(std::size_t group) {
    position_.item.group_id = coordinates(group, position_.group_count);
    arguments_.spoil_local_memory();
    has_fibers_ = false;
    become(0);
    body_();
    if (has_fibers_) return bring_others_to(nullptr);
    for (std::size_t item = 1; item < size_; ++item) {
      become(item);
      body_();
    }
  }

  void barrier(const void* site) {
    if (item_ == 0) return bring_others_to(site);
    if (!has_fibers_) diverge();
    reached_ = site;
    fibers_[item_ - 1].pause();
  }

  /// Throws an error that names the kernel and the work-item.
  [[noreturn]] void fail(cl_int code, const std::string& problem) const {
    throw Error(code, "the kernel " + kernel_.name + ", in work-item " +
                          text_of(position_.item.global_id, position_.dimensions) + ": " + problem);
  }

 private:
  void become(std::size_t item) {
    item_ = item;
    position_.item.local_id = coordinates(item, position_.local_size);
    for (std::size_t d = 0; d < 3; ++d) {
      position_.item.global_id[d] =
          position_.item.group_id[d] * position_.local_size[d] + position_.item.local_id[d];
    }
  }

  /// Null stands for the kernel's end.
  void bring_others_to(const void* site) {
    has_fibers_ = true;
    while (fibers_.size() < size_ - 1) fibers_.emplace_back(body_);
    for (std::size_t item = 1; item < size_; ++item) {
      become(item);
      reached_ = nullptr;
      fibers_[item - 1].resume();
      if (reached_ != site) diverge();
    }
    become(0);
  }

  [[noreturn]] void diverge() const {
    fail(CL_INVALID_OPERATION, "it does not reach the same barriers as the first of its group");
  }

  const KernelDefinition& kernel_;
  Position position_;
  std::size_t size_;
  GroupArguments arguments_;
  std::function<void()> body_ = [this] { kernel_.host_body(arguments_.get()); };
  std::deque<Fiber> fibers_;
  bool has_fibers_ = false;
  std::size_t item_ = 0;
  const void* reached_ = nullptr;
  RunningAs role_{Observation::current(), &position_.item};
  GroupRunner* outer_;
};

GroupRunner& current_runner() {
  if (running != nullptr) return *running;
  throw Error(CL_INVALID_OPERATION,
              "on the host, a work-item function or a barrier works only inside a kernel");
}

}  // namespace

void run_on_host(Path path, const KernelDefinition& kernel, const nd_range& range,
                 Arguments arguments) {
  const Position first = first_position(range);
  const auto groups = static_cast<Index>(product(first.group_count));
  // Each task makes its own stacks, so there are few.
  const Index tasks =
      path == Path::serial ? 1 : 4 * std::max(1U, std::thread::hardware_concurrency());
  const on_host::Chunks chunks{groups, (groups - 1) / tasks + 1};
  on_host::parallel_for(chunks.size(), [&](std::size_t chunk) {
    GroupRunner runner(kernel, first, arguments);
    for (Index group = chunks.first(chunk); group < chunks.last(chunk); ++group) {
      runner.run(static_cast<std::size_t>(group));
    }
  });
}

const Position& current_position() { return current_runner().position(); }

void await_group(const void* site) { current_runner().barrier(site); }

void require_group_size(int size, int capacity) {
  if (size <= capacity) return;
  current_runner().fail(CL_INVALID_WORK_GROUP_SIZE,
                        "a group_scratch for " + std::to_string(capacity) +
                            " work-items cannot serve a group of " + std::to_string(size));
}

void throw_outside_view(std::size_t first, std::size_t wanted, std::size_t size) {
  const auto text = [](std::size_t n) { return std::to_string(static_cast<std::ptrdiff_t>(n)); };
  const std::string problem =
      (wanted == 1 ? "index " + text(first) + " is"
                   : text(wanted) + " items from index " + text(first) + " are") +
      " out of range for a view of " + text(size) + " items";
  if (running != nullptr) running->fail(CL_INVALID_VALUE, problem);
  throw Error(CL_INVALID_VALUE, problem);
}

}  // namespace bolt::cl::detail
