#include "launch/fiber.h"

#include <sys/mman.h>

#include <cstddef>
#include <utility>

#include "bolt/cl/detail/error.h"

namespace bolt::cl::detail {
namespace {

/// Only the pages that a work-item touches take memory.
constexpr std::size_t stack_bytes = std::size_t{1} << 20;
/// At the low end, so that an overflow faults.
constexpr std::size_t guard_bytes = std::size_t{1} << 16;

/// `makecontext` passes no pointer.
thread_local Fiber* resumed = nullptr;

}  // namespace

Fiber::Fiber()
    : stack_(mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
  if (stack_ != MAP_FAILED && mprotect(stack_, guard_bytes, PROT_NONE) == 0) return;
  if (stack_ != MAP_FAILED) munmap(stack_, stack_bytes);
  throw Error(CL_OUT_OF_HOST_MEMORY, "there is no memory for a work-item's stack");
}

Fiber::~Fiber() { munmap(stack_, stack_bytes); }

void Fiber::reset(const std::function<void()>& work) {
  work_ = &work;
  getcontext(&own_);
  own_.uc_stack.ss_sp = stack_;
  own_.uc_stack.ss_size = stack_bytes;
  own_.uc_link = &caller_;
  makecontext(&own_, enter, 0);
}

void Fiber::resume() {
  resumed = this;
  swapcontext(&caller_, &own_);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Fiber::pause() { swapcontext(&own_, &caller_); }

void Fiber::enter() {
  Fiber& self = *resumed;
  try {
    (*self.work_)();
  } catch (...) {
    self.failure_ = std::current_exception();
  }
}

}  // namespace bolt::cl::detail
