#include "faults/failing_driver.h"

#include <dlfcn.h>

#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_trailing_params.hpp>
#include <cstring>
#include <tuple>
#include <type_traits>

namespace fault_test {

constinit FailingDriver driver;

namespace {

template <class Function>
struct Signature;

template <class R, class... Parameters>
struct Signature<R(Parameters...)> {
  using Result = R;
  template <int I>
  using Parameter = std::tuple_element_t<I, std::tuple<Parameters...>>;
};

/// A command's place for its event, which the program then holds.
int events_made(cl_event* place) { return place != nullptr ? 1 : 0; }
int events_made(const auto& /*other*/) { return 0; }

template <class T>
void pose(void* answer, T value) {
  if (answer != nullptr) std::memcpy(answer, &value, sizeof value);
}

void adjust_answer(cl_device_id /*device*/, cl_device_info name, std::size_t /*room*/, void* answer,
                   std::size_t* /*bytes*/) {
  if (!driver.poses_as_gpu) return;
  if (name == CL_DEVICE_TYPE) pose<cl_device_type>(answer, CL_DEVICE_TYPE_GPU);
  if (name == CL_DEVICE_HOST_UNIFIED_MEMORY) pose<cl_bool>(answer, CL_FALSE);
}
void adjust_answer(cl_kernel /*kernel*/, cl_device_id /*device*/, cl_kernel_work_group_info name,
                   std::size_t /*room*/, void* answer, std::size_t* /*bytes*/) {
  if (name == CL_KERNEL_WORK_GROUP_SIZE && driver.largest_group != 0)
    pose<std::size_t>(answer, driver.largest_group);
}
void adjust_answer(const auto&... /*other call*/) {}

bool has_too_large_groups(cl_command_queue /*queue*/, cl_kernel /*kernel*/, cl_uint /*dimensions*/,
                          const std::size_t* /*offset*/, const std::size_t* /*global*/,
                          const std::size_t* group, const auto&... /*events*/) {
  return driver.largest_group != 0 && group != nullptr && *group > driver.largest_group;
}

template <class Result, class... Parameters>
Result pass_on(const char* name, Result (*real)(Parameters...), Parameters... arguments) {
  constexpr bool gives_status = std::is_same_v<Result, cl_int>;
  if (driver.calls++ == driver.failing_call) {
    driver.failed_function = name;
    if constexpr (gives_status) {
      return CL_OUT_OF_RESOURCES;
    } else {
      cl_int* const status = std::get<sizeof...(Parameters) - 1>(std::tie(arguments...));
      if (status != nullptr) *status = CL_OUT_OF_RESOURCES;
      return nullptr;
    }
  }
  if constexpr (std::is_same_v<decltype(real), decltype(&clEnqueueNDRangeKernel)>) {
    if (has_too_large_groups(arguments...)) return CL_INVALID_WORK_GROUP_SIZE;
  }
  const Result result = real(arguments...);
  if (gives_status == static_cast<bool>(result)) return result;
  constexpr bool is_counted =
      !gives_status && !std::is_same_v<Result, void*> && !std::is_same_v<Result, cl_context>;
  driver.references += (is_counted ? 1 : 0) + (events_made(arguments) + ...);
  adjust_answer(arguments...);
  return result;
}

}  // namespace
}  // namespace fault_test

// NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name): the
// parameters are numbered

#define REAL(function) \
  static const auto real = reinterpret_cast<decltype(&function)>(dlsym(RTLD_NEXT, #function))

#define PARAMETER(z, n, function) \
  fault_test::Signature<decltype(function)>::Parameter<n> argument##n

#define MAY_FAIL(function, arity)                                                               \
  fault_test::Signature<decltype(function)>::Result function(                                   \
      BOOST_PP_ENUM(arity, PARAMETER, function)) {                                              \
    REAL(function);                                                                             \
    return fault_test::pass_on(#function, real BOOST_PP_ENUM_TRAILING_PARAMS(arity, argument)); \
  }

#define COUNTS(function, change)              \
  cl_int function(PARAMETER(, 0, function)) { \
    REAL(function);                           \
    fault_test::driver.references += change;  \
    return real(argument0);                   \
  }

MAY_FAIL(clBuildProgram, 6)
MAY_FAIL(clCreateBuffer, 5)
MAY_FAIL(clCreateCommandQueue, 4)
MAY_FAIL(clCreateContext, 6)
MAY_FAIL(clCreateKernel, 3)
MAY_FAIL(clCreateProgramWithBinary, 7)
MAY_FAIL(clCreateProgramWithSource, 5)
MAY_FAIL(clEnqueueBarrierWithWaitList, 4)
MAY_FAIL(clEnqueueCopyBuffer, 9)
MAY_FAIL(clEnqueueFillBuffer, 9)
MAY_FAIL(clEnqueueMapBuffer, 10)
MAY_FAIL(clEnqueueNDRangeKernel, 9)
MAY_FAIL(clEnqueueReadBuffer, 9)
MAY_FAIL(clEnqueueUnmapMemObject, 6)
MAY_FAIL(clEnqueueWriteBuffer, 9)
MAY_FAIL(clFinish, 1)
MAY_FAIL(clFlush, 1)
MAY_FAIL(clGetCommandQueueInfo, 5)
MAY_FAIL(clGetDeviceIDs, 5)
MAY_FAIL(clGetDeviceInfo, 5)
MAY_FAIL(clGetEventInfo, 5)
MAY_FAIL(clGetEventProfilingInfo, 5)
MAY_FAIL(clGetKernelWorkGroupInfo, 6)
MAY_FAIL(clGetMemObjectInfo, 5)
MAY_FAIL(clGetPlatformIDs, 3)
MAY_FAIL(clGetPlatformInfo, 5)
MAY_FAIL(clGetProgramBuildInfo, 6)
MAY_FAIL(clGetProgramInfo, 5)
MAY_FAIL(clSetKernelArg, 4)
MAY_FAIL(clWaitForEvents, 2)

COUNTS(clRetainCommandQueue, 1)
COUNTS(clReleaseCommandQueue, -1)
COUNTS(clRetainEvent, 1)
COUNTS(clReleaseEvent, -1)
COUNTS(clRetainKernel, 1)
COUNTS(clReleaseKernel, -1)
COUNTS(clRetainMemObject, 1)
COUNTS(clReleaseMemObject, -1)
COUNTS(clRetainProgram, 1)
COUNTS(clReleaseProgram, -1)

// NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
