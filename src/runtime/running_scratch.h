// The scratch of calls that have returned while their commands still run.
#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "bolt/cl/control.h"

namespace bolt::cl::detail {

/// Keeps each buffer from the pool until its commands end. Safe to use from several threads.
class RunningScratch {
 public:
  RunningScratch();
  RunningScratch(const RunningScratch&) = delete;
  RunningScratch& operator=(const RunningScratch&) = delete;
  ~RunningScratch();

  /// `queue` is in order, and `last_use` is one of its commands.
  void hold(control::buffPointer buffer, const ::cl::CommandQueue& queue, ::cl::Event last_use);

  /// The smallest held buffer with room for `bytes`, or null. Commands enqueued on `queue` from now
  /// on may use it, so a chain of calls needs no more scratch than its hungriest.
  control::buffPointer take(const ::cl::CommandQueue& queue, std::size_t bytes);

  void release_finished();
  static void release_finished_everywhere();

  /// Only for buffers that the pool will free, which OpenCL puts off until their commands end.
  void release_all();

 private:
  // NOLINTNEXTLINE(bugprone-exception-escape): cl::Event's move throws only for a broken handle
  struct Held {
    control::buffPointer buffer;
    std::size_t bytes;
    ::cl::CommandQueue queue;
    ::cl::Event last_use;
  };

  std::mutex mutex_;
  std::vector<Held> held_;
};

}  // namespace bolt::cl::detail
