// Stands in for oneTBB's loop under the thread sanitizer, which cannot see how a prebuilt oneTBB
// orders its threads. Suppressing those reports would hide the tasks' own races as well.
#pragma once

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cstddef>
#include <future>
#include <vector>

namespace tbb {

void parallel_for(std::size_t first, std::size_t last, const auto& task) {
  const auto threads = static_cast<std::size_t>(this_task_arena::max_concurrency());
  std::vector<std::future<void>> running;
  for (std::size_t start = first; start < std::min(first + threads, last); ++start) {
    running.push_back(std::async(std::launch::async, [=, &task] {
      for (std::size_t i = start; i < last; i += threads) task(i);
    }));
  }
  for (std::future<void>& thread : running) thread.get();
}

void parallel_for(const blocked_range<std::size_t>& range, const auto& task) {
  const std::size_t grain = range.grainsize();
  parallel_for(0, (range.size() + grain - 1) / grain, [&](std::size_t part) {
    const std::size_t first = range.begin() + part * grain;
    task(blocked_range<std::size_t>(first, std::min(first + grain, range.end())));
  });
}

}  // namespace tbb
