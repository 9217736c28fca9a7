// The only file that sees oneTBB.
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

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

Chunks sort_runs(Path path, Index count) {
  constexpr Index least_length = 2048;
  if (path == Path::serial) return {count, count};
  const Index threads = tbb::this_task_arena::max_concurrency();
  return {count, std::max(least_length, (count + threads - 1) / threads)};
}

}  // namespace bolt::cl::detail::on_host
