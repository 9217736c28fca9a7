// The only file that sees oneTBB.
#include "host/tasks.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <bit>
#include <cstring>
#include <thread>
#include <utility>

#include "bolt/cl/assertion.h"
#include "bolt/cl/detail/call/observation.h"

namespace bolt::cl::detail::on_host {

namespace {

using Clock = std::chrono::steady_clock;

/// Whether sharing `left` more tasks, like the one that began at `start`, will save time.
bool is_worth_sharing(Clock::time_point start, std::size_t left) {
  const auto alone = (Clock::now() - start) * static_cast<Clock::rep>(left);
  if (alone < time_to_share(2)) return false;
  const int threads = thread_count();
  return alone / threads + time_to_share(threads) < alone;
}

}  // namespace

void run_tasks(Sharing sharing, std::size_t count, void (*task)(const void* body, std::size_t),
               const void* body) {
  Observation* const call = Observation::current();
  const auto run = [=](std::size_t i) {
    const work_item item{.global_id = {i}, .group_id = {i}};
    const RunningAs role(call, &item);
    task(body, i);
  };
  std::size_t next = 0;
  if (sharing == Sharing::if_it_pays && count > 0) {
    const Clock::time_point start = Clock::now();
    run(next++);
    if (!is_worth_sharing(start, count - next)) {
      while (next < count) run(next++);
      return;
    }
  }
  tbb::parallel_for(next, count, run);
}

// Tasks are taken in order, so the one that a thread waits for is always running.
void Relay::run(std::size_t count) {
  constexpr std::size_t abandoned = none;
  std::atomic<std::size_t> turn = 0;
  const auto work = [&](Jobs& jobs) {
    for (std::size_t task = none;;) {
      const std::size_t finished = std::exchange(task, jobs.next().value_or(none));
      finish_and_start(finished, task);
      if (task == none) return;
      for (int polls = 0; turn < task; polls += polls < 1000 ? 1 : 0) {
        if (polls == 1000) std::this_thread::yield();
      }
      if (turn == abandoned) return;
      take_turn(task);
      std::size_t own = task;
      turn.compare_exchange_strong(own, task + 1);
    }
  };
  share_out(count, thread_count(), [&](Jobs& jobs) {
    try {
      // A functor that waits for a loop of its own must not take up a later task of this one.
      tbb::this_task_arena::isolate([&] { work(jobs); });
    } catch (...) {
      turn = abandoned;
      throw;
    }
  });
}

// Work spreads by halving, and each step may have to wake a sleeping thread.
std::chrono::nanoseconds time_to_share(int threads) {
  return std::chrono::microseconds(4 * std::bit_width(static_cast<unsigned>(threads)) - 3);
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

}  // namespace bolt::cl::detail::on_host
