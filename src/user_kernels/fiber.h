// A function with a stack of its own, which can pause. A work-item waits at a barrier in one.
#pragma once

#include <boost/config.hpp>
// Boost 1.74 takes every libc++ to lack `std::invoke`, and its stand-in is no C++20.
#undef BOOST_NO_CXX17_STD_INVOKE

#include <boost/context/fiber.hpp>
#include <boost/context/stack_context.hpp>
#include <exception>
#include <functional>

namespace bolt::cl::detail {

/// Runs its function again and again on one stack.
class Fiber {
 public:
  /// `work` must outlive the fiber.
  explicit Fiber(const std::function<void()>& work);
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  /// A paused run is abandoned. Device code has no destructors, and may be `noexcept`.
  ~Fiber();

  /// Runs until the function pauses or ends. Its exception passes to the caller.
  void resume();
  /// For the function to call.
  void pause();

 private:
  std::exception_ptr failure_;
  boost::context::stack_context stack_;
  // A member of a union is not destroyed, which would unwind its stack.
  union {
    boost::context::fiber own_{};
  };
  boost::context::fiber caller_;
};

}  // namespace bolt::cl::detail
