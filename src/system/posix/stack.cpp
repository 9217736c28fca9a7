#include "system/stack.h"

#include <pthread.h>

namespace bolt::cl::detail::os {

bool run_with_stack(std::size_t bytes, std::function<void()> work) {
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_t thread;
  const bool has_started = pthread_attr_setstacksize(&attributes, bytes) == 0 &&
                           pthread_create(&thread, &attributes, run, &work) == 0;
  pthread_attr_destroy(&attributes);
  if (!has_started) return false;
  // A caller that is cancelled must not leave while the thread uses its variables.
  int cancelling = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
  pthread_join(thread, nullptr);
  pthread_setcancelstate(cancelling, &cancelling);
  return true;
}

}  // namespace bolt::cl::detail::os
