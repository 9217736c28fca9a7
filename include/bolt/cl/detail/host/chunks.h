// The host paths' one parallel loop. It is no template, which keeps oneTBB out of users' builds.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "bolt/cl/detail/call/dispatch.h"
#include "bolt/cl/detail/compiler.h"

namespace bolt::cl::detail::on_host {

/// Who runs the tasks of a loop. That changes no result.
enum class Sharing : std::uint8_t {
  always,
  /// The calling thread times the first task, which tells what no estimate can: the cost of a
  /// user's functor on this machine.
  if_it_pays
};

/// `count` positions, cut into pieces of `length`.
struct Chunks {
  Index count;
  Index length;
  Sharing sharing = Sharing::always;

  /// Depends on no thread count, so floating-point results are the same on every machine.
  static Chunks for_path(Path path, Index count) {
    constexpr Index most_chunks = 256;
    if (path == Path::serial) return {count, count};
    // A chunk costs as much as a few hundred cheap items, but a short range needs several too.
    const Index least_length = std::clamp<Index>(count / 32, 1024, 4096);
    return {count, std::max(least_length, (count + most_chunks - 1) / most_chunks),
            path == Path::measured ? Sharing::if_it_pays : Sharing::always};
  }

  /// At most so many `parts`, or one.
  static Chunks evenly(Index count, Index parts) {
    return {count, std::max<Index>(count - 1, 0) / std::max<Index>(parts, 1) + 1};
  }

  std::size_t size() const { return static_cast<std::size_t>((count + length - 1) / length); }
  Index first(std::size_t chunk) const {
    return std::min(count, static_cast<Index>(chunk) * length);
  }
  Index last(std::size_t chunk) const { return first(chunk + 1); }
};

void run_tasks(Sharing sharing, std::size_t count, void (*task)(const void* body, std::size_t),
               const void* body);

/// Calls `body(i)` for each i below `count`, in parallel. An exception reaches the caller.
template <class Body>
void parallel_for(std::size_t count, const Body& body, Sharing sharing = Sharing::always) {
  if (count == 1) return body(0);
  run_tasks(
      sharing, count,
      [](const void* erased, std::size_t i) { (*static_cast<const Body*>(erased))(i); }, &body);
}

/// Tasks of three legs, of which only the middle one waits for that of the task before. A thread
/// runs the last leg of one task together with the first leg of its next.
struct Relay {
  static constexpr std::size_t none = SIZE_MAX;

  /// Either task may be `none`.
  virtual void finish_and_start(std::size_t finished, std::size_t started) = 0;
  virtual void take_turn(std::size_t task) = 0;

  /// Runs the tasks below `count`. An exception reaches the caller.
  void run(std::size_t count);

 protected:
  ~Relay() = default;
};

/// Calls `body(chunk, accessors...)` for each chunk, likewise. `body` should take the accessors by
/// value, as a functor may change its state.
template <class Body, class... Accessors>
void for_each_chunk(Chunks chunks, const Body& body, const Accessors&... accessors) {
  on_host::parallel_for(
      chunks.size(), [&](std::size_t chunk) { body(chunk, accessors...); }, chunks.sharing);
}

}  // namespace bolt::cl::detail::on_host
