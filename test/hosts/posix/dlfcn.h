// For Windows: the tests that stand in for a function of OpenCL's find the real one with this.
#pragma once

// NOLINTBEGIN: these are <windows.h>'s, which has too many macros to include
struct HINSTANCE__;
extern "C" __declspec(dllimport) HINSTANCE__* LoadLibraryA(const char*);
extern "C" __declspec(dllimport) long long (*GetProcAddress(HINSTANCE__*, const char*))();
// NOLINTEND

#define RTLD_NEXT LoadLibraryA("OpenCL.dll")

inline void* dlsym(HINSTANCE__* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(library, name));
}
