// The Khronos C++ binding, configured as Bolt programs expect it.
#pragma once

#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#error "Bolt needs C++20: compile with -std=c++20"
#endif

#if defined(CL_HPP_) && !defined(CL_HPP_ENABLE_EXCEPTIONS)
#error "Bolt needs cl::Error: include Bolt before CL/opencl.hpp, or define CL_HPP_ENABLE_EXCEPTIONS"
#endif

#ifndef CL_HPP_
#ifndef CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_ENABLE_EXCEPTIONS
#endif
#ifndef CL_HPP_TARGET_OPENCL_VERSION
#define CL_HPP_TARGET_OPENCL_VERSION 120
#endif
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#endif
#ifndef CL_HPP_ENABLE_PROGRAM_CONSTRUCTION_FROM_ARRAY_COMPATIBILITY
#define CL_HPP_ENABLE_PROGRAM_CONSTRUCTION_FROM_ARRAY_COMPATIBILITY
#endif
#ifndef CL_HPP_ENABLE_SIZE_T_COMPATIBILITY
#define CL_HPP_ENABLE_SIZE_T_COMPATIBILITY
#endif
#include <CL/opencl.hpp>
#endif

// Programs written for CL/cl.hpp test and repeat these two, so they must be empty.
#ifndef __CL_ENABLE_EXCEPTIONS
#define __CL_ENABLE_EXCEPTIONS  // NOLINT(bugprone-reserved-identifier): Khronos chose the name
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#endif

namespace cl {
using compatibility::make_kernel;  // NOLINT(misc-unused-using-decls): for programs
}
