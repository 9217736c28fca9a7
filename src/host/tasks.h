// What the library itself asks of the host's cores.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <optional>

#include "bolt/cl/detail/host/chunks.h"

namespace bolt::cl::detail::on_host {

/// How many threads a parallel loop of this thread can have.
int thread_count();

inline Index threads_for(Path path) { return path == Path::serial ? 1 : thread_count(); }

/// About how long it takes to hand work to so many threads, and to wait for the last.
std::chrono::nanoseconds time_to_share(int threads);

/// `memcpy` on all cores. The caller may hold a lock: it takes up no other work while it waits.
void copy_bytes(void* to, const void* from, std::size_t bytes);

/// Hands out the numbers below a count, each once and in rising order.
class Jobs {
 public:
  explicit Jobs(std::size_t count) : count_(count) {}

  std::optional<std::size_t> next() {
    const std::size_t job = taken_++;
    return job < count_ ? std::optional(job) : std::nullopt;
  }

 private:
  std::size_t count_;
  std::atomic<std::size_t> taken_ = 0;
};

/// Lets up to `threads` threads each call `work(jobs)`, which takes jobs until none is left.
template <class Work>
void share_out(std::size_t count, Index threads, const Work& work) {
  Jobs jobs(count);
  parallel_for(std::min(count, static_cast<std::size_t>(threads)),
               [&](std::size_t) { work(jobs); });
}

/// Whether `holds(first, last)` for stretches that together have each two neighbours among `count`
/// positions. It stops soon after one fails.
template <class Test>
bool holds_for_neighbours(Index count, Index threads, const Test& holds) {
  // Most ranges fail at once, and wake no thread.
  constexpr Index glance = 32;
  if (!holds(0, std::min(count, glance))) return false;
  const Chunks stretches{count, 16 << 10};
  std::atomic<bool> failed = false;
  share_out(stretches.size(), threads, [&](Jobs& jobs) {
    for (auto i = jobs.next(); i && !failed; i = jobs.next()) {
      if (!holds(stretches.first(*i), std::min(count, stretches.last(*i) + 1))) failed = true;
    }
  });
  return !failed;
}

}  // namespace bolt::cl::detail::on_host
