// Lets MinGW's C headers and libc++ stand in for Microsoft's, which only come with MSVC.
#pragma once
#pragma clang system_header

#define __MINGW32__ 1
#define __MINGW64__ 1
#define __MINGW_IMPORT extern
#define _INC_SETJMP
#define _LIBCPP_NO_VCRUNTIME
#define NOMINMAX

using jmp_buf = char[256];

// The OpenCL binding names this whenever it sees `_MSC_VER`.
namespace stdext {
template <class Pointer>
Pointer checked_array_iterator(Pointer first, unsigned long long count);
}
