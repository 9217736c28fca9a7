// What every Bolt program gets: `control`, the OpenCL binding, the macros and a few utilities.
#pragma once

// Programs written for Bolt 1.x use all of these without including them.
// NOLINTBEGIN(modernize-deprecated-headers): only the .h forms promise the global names
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// NOLINTEND(modernize-deprecated-headers)

#include <algorithm>
#include <cstddef>
#include <iostream>
#include <iterator>
#include <map>
#include <numeric>
#include <string>
#include <type_traits>
#include <vector>

#include "bolt/BoltVersion.h"
#include "bolt/cl/assertion.h"
#include "bolt/cl/clcode.h"
#include "bolt/cl/detail/control_class.h"
#include "bolt/cl/detail/functors.h"
#include "bolt/cl/detail/opencl.h"
#include "bolt/cl/detail/programs.h"

/// Written `bolt::cl::V_OPENCL(...)` too, so the expansion is unqualified.
#define V_OPENCL(status, message) V_OpenCL(status, message, __LINE__)

/// Goes before a declaration.
#ifdef _MSC_VER
#define ALIGNED(bytes) __declspec(align(bytes))
#else
#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#endif

/// Appends an element unless the vector has it. A whole statement: it needs no semicolon.
#define PUSH_BACK_UNIQUE(vector, ...) ::bolt::cl::detail::push_back_unique(vector, __VA_ARGS__);

namespace bolt::cl {

/// The values of bolt/BoltVersion.h that the library was built with.
void getVersion(cl_uint& major, cl_uint& minor, cl_uint& patch);

/// The bytes of a file. Throws `::cl::Error`, naming it, if it cannot be read.
std::string fileToString(const std::string& fileName);

/// The `CL_...` name of a status code.
std::string clErrorStringA(cl_int status);
std::wstring clErrorStringW(cl_int status);

/// Returns `CL_SUCCESS`, or throws a `::cl::Error` with `message`, `line` and the name of `status`.
cl_int V_OpenCL(cl_int status, const std::string& message, std::size_t line);

/// Waits by the wait mode of `ctl`. Throws if the event failed.
void wait(const control& ctl, const ::cl::Event& event);

namespace detail {

template <class Vector>
void push_back_unique(Vector& vector, const typename Vector::value_type& element) {
  // NOLINTNEXTLINE(modernize-use-ranges): ranges::find asks more of the element than ==
  if (std::find(vector.begin(), vector.end(), element) == vector.end()) vector.push_back(element);
}

}  // namespace detail
}  // namespace bolt::cl
