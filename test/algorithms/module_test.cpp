// Loads, uses and closes each module that its arguments name, which must stay loaded. Passes by
// exiting with status 0.
#include <dlfcn.h>

#include <iostream>
#include <span>

int main(int argc, char** argv) {
  for (const char* path : std::span(argv + 1, argv + argc)) {
    void* module = dlopen(path, RTLD_NOW);
    if (module == nullptr) {
      std::cerr << dlerror() << '\n';
      return 1;
    }
    const auto works = reinterpret_cast<bool (*)()>(dlsym(module, "algorithms_work"));
    if (!works() || dlclose(module) != 0) return 1;
    if (dlopen(path, RTLD_NOW | RTLD_NOLOAD) == nullptr) return 1;
  }
}
