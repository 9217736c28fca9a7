// Lets MinGW's C headers and libc++ stand in for Microsoft's, which only come with MSVC.
#pragma once
#pragma clang system_header

#define __MINGW32__ 1
#define __MINGW64__ 1
#define __MINGW_IMPORT extern
#define _INC_SETJMP
#define _LIBCPP_NO_VCRUNTIME
#define NOMINMAX

// Boost would call a member that only Microsoft's `type_info` has.
#define BOOST_TYPE_INDEX_FORCE_NO_RTTI_COMPATIBILITY

// For this target, clang's <intrin.h> defines these too.
#define __INTRINSIC_DEFINED___movsb
#define __INTRINSIC_DEFINED___movsd
#define __INTRINSIC_DEFINED___movsq
#define __INTRINSIC_DEFINED___movsw
#define __INTRINSIC_DEFINED___stosd
#define __INTRINSIC_DEFINED___stosq
#define __INTRINSIC_DEFINED___stosw

using jmp_buf = char[256];

// After <windows.h>, its declarations would meet macros of the same names.
#include <intrin.h>

// The OpenCL binding names this whenever it sees `_MSC_VER`.
namespace stdext {
template <class Pointer>
Pointer checked_array_iterator(Pointer first, unsigned long long count);
}
