// A function with a stack of its own, which can pause. A work-item waits at a barrier in one.
#pragma once

#include <boost/context/fiber.hpp>
#include <exception>
#include <functional>

namespace bolt::cl::detail {

/// Runs its function again and again on one stack. Destroying it unwinds a paused run.
class Fiber {
 public:
  /// `work` must outlive the fiber.
  explicit Fiber(const std::function<void()>& work);
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  /// Runs until the function pauses or ends. Its exception passes to the caller.
  void resume();
  /// For the function to call.
  void pause();

 private:
  std::exception_ptr failure_;
  boost::context::fiber caller_;
  boost::context::fiber own_;
};

}  // namespace bolt::cl::detail
