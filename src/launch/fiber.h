// A function with a stack of its own, which can pause. A work-item waits at a barrier in one.
#pragma once

#include <ucontext.h>

#include <exception>
#include <functional>

namespace bolt::cl::detail {

class Fiber {
 public:
  Fiber();
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  /// A paused function is abandoned: device code has no destructors to run.
  ~Fiber();

  /// The next `resume` starts `work`, which must outlive its run.
  void reset(const std::function<void()>& work);

  /// Runs until the function pauses or ends. Its exception passes to the caller.
  void resume();

  /// For the function to call.
  void pause();

 private:
  static void enter();

  void* stack_;
  ucontext_t own_{};
  ucontext_t caller_{};
  const std::function<void()>* work_ = nullptr;
  std::exception_ptr failure_;
};

}  // namespace bolt::cl::detail
