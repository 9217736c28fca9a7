#include "runtime/running_scratch.h"

#include <utility>

#include "runtime/query.h"
#include "runtime/registry.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {

RunningScratch::RunningScratch() { Registry<RunningScratch>::get().add(*this); }

RunningScratch::~RunningScratch() { Registry<RunningScratch>::get().remove(*this); }

void RunningScratch::release_finished_everywhere() {
  Registry<RunningScratch>::get().for_each([](RunningScratch& each) { each.release_finished(); });
}

void RunningScratch::hold(control::buffPointer buffer, const ::cl::CommandQueue& queue,
                          ::cl::Event last_use) {
  const auto bytes = buffer_info<std::size_t>(*buffer, CL_MEM_SIZE);
  const std::scoped_lock lock(mutex_);
  held_.push_back({std::move(buffer), bytes, queue, std::move(last_use)});
}

control::buffPointer RunningScratch::take(const ::cl::CommandQueue& queue, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  auto best = held_.end();
  for (auto each = held_.begin(); each != held_.end(); ++each) {
    if (each->queue() != queue() || each->bytes < bytes) continue;
    if (best == held_.end() || each->bytes < best->bytes) best = each;
  }
  if (best == held_.end()) return {};
  control::buffPointer buffer = std::move(best->buffer);
  held_.erase(best);
  return buffer;
}

void RunningScratch::release_finished() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(held_, [](const Held& each) { return status_of(each.last_use) <= CL_COMPLETE; });
}

void RunningScratch::release_all() {
  const std::scoped_lock lock(mutex_);
  held_.clear();
}

}  // namespace bolt::cl::detail
