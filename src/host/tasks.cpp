// The only file that sees oneTBB.
#include "host/tasks.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <cstring>

#include "bolt/cl/assertion.h"
#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/sort.h"
#include "bolt/cl/detail/observation.h"

namespace bolt::cl::detail::on_host {

void run_tasks(std::size_t count, void (*task)(const void* body, std::size_t), const void* body) {
  Observation* const call = Observation::current();
  tbb::parallel_for(std::size_t{0}, count, [=](std::size_t i) {
    const work_item item{.global_id = {i}, .group_id = {i}};
    const RunningAs role(call, &item);
    task(body, i);
  });
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

void copy_bytes(void* to, const void* from, std::size_t bytes) {
  using Range = tbb::blocked_range<std::size_t>;
  constexpr std::size_t grain = std::size_t{128} << 10;
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(Range(0, bytes, grain), [&](const Range& part) {
      std::memcpy(static_cast<std::byte*>(to) + part.begin(),
                  static_cast<const std::byte*>(from) + part.begin(), part.size());
    });
  });
}

Chunks sort_runs(Path path, Index count) {
  constexpr Index least_length = 2048;
  if (path == Path::serial) return {count, count};
  const Index threads = thread_count();
  return {count, std::max(least_length, (count + threads - 1) / threads)};
}

}  // namespace bolt::cl::detail::on_host
