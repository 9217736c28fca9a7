// The Khronos C++ binding, configured as Bolt programs expect it.
#pragma once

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
#include <CL/opencl.hpp>
#endif
