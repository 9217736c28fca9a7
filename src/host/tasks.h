// What the library itself asks of the host's cores.
#pragma once

#include <chrono>
#include <cstddef>

namespace bolt::cl::detail::on_host {

/// How many threads a parallel loop of this thread can have.
int thread_count();

/// About how long it takes to hand work to so many threads, and to wait for the last.
std::chrono::nanoseconds time_to_share(int threads);

/// `memcpy` on all cores. The caller may hold a lock: it takes up no other work while it waits.
void copy_bytes(void* to, const void* from, std::size_t bytes);

}  // namespace bolt::cl::detail::on_host
