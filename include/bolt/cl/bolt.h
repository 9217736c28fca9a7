// What every Bolt program gets: `control`, the OpenCL binding, the macros, the program cache
// and a few utilities.
#pragma once

// Programs written for Bolt 1.x use all of these without including them.
// NOLINTBEGIN(modernize-deprecated-headers): only the .h forms promise the global names
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// NOLINTEND(modernize-deprecated-headers)

#include <algorithm>
#include <boost/thread/lock_guard.hpp>
#include <boost/thread/mutex.hpp>
#include <cstddef>
#include <iostream>
#include <iterator>
#include <map>
#include <memory>
#include <numeric>
#include <string>
#include <type_traits>
#include <vector>

#include "bolt/BoltVersion.h"
#include "bolt/cl/assertion.h"
#include "bolt/cl/clcode.h"
#include "bolt/cl/control.h"  // NOLINT(misc-header-include-cycle): it gives the reason
#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/opencl.h"
#include "bolt/cl/detail/source/functors.h"

/// Written `bolt::cl::V_OPENCL(...)` too, so the expansion is unqualified.
#define V_OPENCL(status, message) V_OpenCL(status, message, __LINE__)

/// Goes before a declaration.
#define ALIGNED(bytes) BOLT_DETAIL_ALIGNED(bytes)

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

struct ProgramMapKey {
  ::cl::Context context;
  std::string device;
  std::string compileOptions;
  /// The OpenCL C that the driver was given.
  std::string kernelSource;
};

struct ProgramMapValue {
  ::cl::Program program;
  /// Keeps what the library knows of the device, once no control or vector does.
  std::shared_ptr<const void> device{};
};

struct ProgramMapKeyComp {
  bool operator()(const ProgramMapKey& a, const ProgramMapKey& b) const;
};

using ProgramMap = std::map<ProgramMapKey, ProgramMapValue, ProgramMapKeyComp>;

namespace detail {
ProgramMap& program_map();
boost::mutex& program_map_mutex();
}  // namespace detail

/// The programs of every context in use. Hold `programMapMutex` to use it; an erased program is
/// built again. Both are ready before any static object of the user's, and never destroyed.
BOLT_DETAIL_HIDDEN inline ProgramMap& programMap = detail::program_map();
BOLT_DETAIL_HIDDEN inline boost::mutex& programMapMutex = detail::program_map_mutex();

/// Names some kernels, and gives the text that instantiates them for a list of types.
class KernelTemplateSpecializer {
 public:
  virtual ~KernelTemplateSpecializer() = default;

  // NOLINTNEXTLINE(readability-const-return-type): programs override exactly this signature
  virtual const std::string operator()(const std::vector<std::string>& /*typeNames*/) const {
    return {};
  }

  void addKernelName(const std::string& kernelName) { kernelNames.push_back(kernelName); }
  std::string name(std::size_t index) const { return kernelNames.at(index); }
  std::size_t numKernels() const { return kernelNames.size(); }
  std::vector<std::string> getKernelNames() const { return kernelNames; }

  std::vector<std::string> kernelNames;
};

/// Builds `typeDefinitions`, `source` and the specializer's text as one program of device C++.
/// Gives a new kernel for each of the specializer's names, found as that name + "Instantiated".
std::vector<::cl::Kernel> getKernels(const control& ctl, const std::vector<std::string>& typeNames,
                                     const KernelTemplateSpecializer* specializer,
                                     const std::vector<std::string>& typeDefinitions,
                                     const std::string& source, const std::string& options = "");

/// The kernel source that serves each algorithm.
extern const std::string &binary_search_kernels, &copy_kernels, &count_kernels, &fill_kernels,
    &gather_kernels, &generate_kernels, &merge_kernels, &min_element_kernels, &reduce_kernels,
    &reduce_by_key_kernels, &scan_kernels, &scan_by_key_kernels, &scatter_kernels, &sort_kernels,
    &stablesort_kernels, &stablesort_by_key_kernels, &sort_uint_kernels, &sort_int_kernels,
    &sort_common_kernels, &sort_by_key_kernels, &sort_by_key_int_kernels, &sort_by_key_uint_kernels,
    &transform_kernels, &transform_reduce_kernels, &transform_scan_kernels;

namespace detail {

template <class Vector>
void push_back_unique(Vector& vector, const typename Vector::value_type& element) {
  // NOLINTNEXTLINE(modernize-use-ranges): ranges::find asks more of the element than ==
  if (std::find(vector.begin(), vector.end(), element) == vector.end()) vector.push_back(element);
}

}  // namespace detail
}  // namespace bolt::cl
