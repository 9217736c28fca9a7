#include "system/system.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

namespace bolt::cl::detail::os {

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

void set_variable_unless_set(const char* name, const char* value) { setenv(name, value, 0); }

bool is_private(const std::filesystem::path& folder) {
  struct stat status{};
  return stat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

void on_fork(void (*handler)()) { pthread_atfork(nullptr, nullptr, handler); }

void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  madvise(data, bytes, MADV_HUGEPAGE);
#endif
}

bool can_load_library(const char* name) { return dlopen(name, RTLD_LAZY) != nullptr; }

void on_other_stack(const std::function<void()>& away) { away(); }

}  // namespace bolt::cl::detail::os
