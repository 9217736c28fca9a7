#include "launch/fiber.h"

#include <boost/context/protected_fixedsize_stack.hpp>
#include <memory>
#include <new>
#include <utility>

#include "bolt/cl/detail/error.h"

namespace bolt::cl::detail {
namespace {

/// Only the pages that a work-item touches take memory.
constexpr std::size_t stack_bytes = std::size_t{1} << 20;

}  // namespace

Fiber::Fiber(const std::function<void()>& work) {
  const auto run_each_time = [this,
                              &work](boost::context::fiber&& caller) -> boost::context::fiber {
    caller_ = std::move(caller);
    for (;; pause()) {
      try {
        work();
      } catch (const boost::context::detail::forced_unwind&) {
        throw;
      } catch (...) {
        failure_ = std::current_exception();
      }
    }
  };
  try {
    own_ = {std::allocator_arg, boost::context::protected_fixedsize_stack(stack_bytes),
            run_each_time};
  } catch (const std::bad_alloc&) {
    throw Error(CL_OUT_OF_HOST_MEMORY, "there is no memory for a work-item's stack");
  }
}

void Fiber::resume() {
  own_ = std::move(own_).resume();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Fiber::pause() { caller_ = std::move(caller_).resume(); }

}  // namespace bolt::cl::detail
