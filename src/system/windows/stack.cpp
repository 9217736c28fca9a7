#include "system/stack.h"

#include <process.h>
#include <windows.h>

namespace bolt::cl::detail::os {

bool run_with_stack(std::size_t bytes, std::function<void()> work) {
  const auto run = [](void* function) -> unsigned {
    (*static_cast<std::function<void()>*>(function))();
    return 0;
  };
  auto* thread =
      reinterpret_cast<HANDLE>(_beginthreadex(nullptr, static_cast<unsigned>(bytes), run, &work,
                                              STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (thread == nullptr) return false;
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
  return true;
}

}  // namespace bolt::cl::detail::os
