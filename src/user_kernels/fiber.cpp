#include "user_kernels/fiber.h"

#include <boost/context/protected_fixedsize_stack.hpp>
#include <memory>
#include <new>
#include <utility>

#include "bolt/cl/detail/error.h"
#include "system/system.h"

namespace bolt::cl::detail {
namespace {

namespace context = boost::context;

/// Only the pages that a work-item touches take memory.
context::protected_fixedsize_stack stacks() { return {std::size_t{1} << 20}; }

context::stack_context new_stack() {
  try {
    return stacks().allocate();
  } catch (const std::bad_alloc&) {
    throw Error(CL_OUT_OF_HOST_MEMORY, "there is no memory for a work-item's stack");
  }
}

}  // namespace

Fiber::Fiber(const std::function<void()>& work) : stack_(new_stack()) {
  const auto run_each_time = [this, &work](context::fiber&& caller) -> context::fiber {
    caller_ = std::move(caller);
    for (;; pause()) {
      try {
        work();
      } catch (...) {
        failure_ = std::current_exception();
      }
    }
  };
  own_ = {std::allocator_arg, context::preallocated(stack_.sp, stack_.size, stack_), stacks(),
          run_each_time};
}

Fiber::~Fiber() { stacks().deallocate(stack_); }

void Fiber::resume() {
  os::on_other_stack([this] { own_ = std::move(own_).resume(); });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Fiber::pause() { caller_ = std::move(caller_).resume(); }

}  // namespace bolt::cl::detail
