#include "faults/failing_driver.h"

#include <dlfcn.h>

#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_trailing_params.hpp>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <thread>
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
  if (name == CL_DEVICE_MAX_COMPUTE_UNITS && driver.compute_units != 0)
    pose<cl_uint>(answer, driver.compute_units);
  if (name == CL_DEVICE_COMPILER_AVAILABLE && driver.lacks_compiler)
    pose<cl_bool>(answer, CL_FALSE);
  if (name == CL_DEVICE_SINGLE_FP_CONFIG && driver.flushes_denormals)
    pose<cl_device_fp_config>(answer, CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST);
  if (driver.poses_as_intel_gpu) {
    if (name == CL_DEVICE_GLOBAL_MEM_SIZE) pose<cl_ulong>(answer, cl_ulong{16} << 30);
    if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) pose<cl_ulong>(answer, FailingDriver::intels_limit);
  }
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

template <class Function>
Function* real_function(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

template <class Function, class Object>
std::string real_text(const char* function, Object object, cl_uint name) {
  std::size_t bytes = 0;
  real_function<Function>(function)(object, name, 0, nullptr, &bytes);
  std::string text(bytes, '\0');
  real_function<Function>(function)(object, name, bytes, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

/// The status of a call that does not reach the real driver.
using Verdict = std::optional<cl_int>;

Verdict give(const void* value, std::size_t size, std::size_t room, void* answer,
             std::size_t* bytes) {
  if (answer != nullptr && room < size) return CL_INVALID_VALUE;
  if (answer != nullptr) std::memcpy(answer, value, size);
  if (bytes != nullptr) *bytes = size;
  return CL_SUCCESS;
}

Verdict give_posed_text(cl_uint name, std::size_t room, void* answer, std::size_t* bytes) {
  const char* const text = driver.posed_text;
  if (text == nullptr || name != driver.posed_question) return std::nullopt;
  return give(text, std::strlen(text) + 1, room, answer, bytes);
}

Verdict judge_query(cl_platform_id /*platform*/, cl_platform_info name, std::size_t room,
                    void* answer, std::size_t* bytes) {
  if (name == CL_PLATFORM_NAME && driver.poses_as_mesa)
    return give("rusticl", sizeof "rusticl", room, answer, bytes);
  return give_posed_text(name, room, answer, bytes);
}

Verdict judge_query(cl_device_id device, cl_device_info name, std::size_t room, void* answer,
                    std::size_t* bytes) {
  if (const Verdict posed = give_posed_text(name, room, answer, bytes)) return posed;
  if (name == CL_DEVICE_EXTENSIONS) {
    auto offered = real_text<decltype(clGetDeviceInfo)>("clGetDeviceInfo", device, name);
    constexpr std::string_view fp64 = "cl_khr_fp64";
    if (driver.lacks_double) offered.erase(offered.find(fp64), fp64.size());
    if (driver.poses_as_nvidia) offered += " cl_nv_device_attribute_query";
    return give(offered.c_str(), offered.size() + 1, room, answer, bytes);
  }
  const bool is_major = name == CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV;
  if (driver.poses_as_nvidia && (is_major || name == CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV)) {
    const cl_uint version = is_major ? 9 : 0;
    return give(&version, sizeof version, room, answer, bytes);
  }
  return std::nullopt;
}

constexpr cl_mem_flags intels_flag = 1 << 23;
constexpr std::string_view intels_option = "-cl-intel-greater-than-4GB-buffer-required";

Verdict judge_allocation(cl_context /*context*/, cl_mem_flags flags, std::size_t bytes,
                         const auto&... /*rest*/) {
  const bool needs_flag = driver.poses_as_intel_gpu && bytes > FailingDriver::intels_limit;
  return needs_flag == ((flags & intels_flag) != 0) ? std::nullopt
                                                    : Verdict(CL_INVALID_BUFFER_SIZE);
}

std::string real_options(const char* posed) {
  std::string options = posed != nullptr ? posed : "";
  // Intel's CPU runtime gets this too, whenever it poses as a GPU.
  if (const std::size_t at = options.find(intels_option); at != std::string::npos)
    options.erase(at, intels_option.size());
  return driver.flushes_denormals ? options + " -cl-denorms-are-zero" : options;
}

Verdict judge_build(cl_program program, cl_uint /*count*/, const cl_device_id* /*devices*/,
                    const char* options, const auto&... /*callback*/) {
  ++driver.builds;
  for (int waits = 0; driver.builds < driver.holds_builds_until; ++waits) {
    if (waits == 10'000) driver.has_held_in_vain = true;
    if (driver.has_held_in_vain) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  // The real driver would build it, and wrap its offsets around.
  if (driver.poses_as_intel_gpu &&
      std::string_view(options).find(intels_option) == std::string_view::npos)
    return CL_INVALID_BUILD_OPTIONS;
  if (!driver.lacks_double && !driver.poses_as_nvidia) return std::nullopt;
  const auto source =
      real_text<decltype(clGetProgramInfo)>("clGetProgramInfo", program, CL_PROGRAM_SOURCE);
  const auto has = [&](const char* word) { return source.find(word) != std::string::npos; };
  if (driver.lacks_double && has("double")) return CL_BUILD_PROGRAM_FAILURE;
  if (!driver.poses_as_nvidia) return std::nullopt;
  if (options != nullptr && std::strstr(options, "-cl-nv-") != nullptr)
    return CL_INVALID_BUILD_OPTIONS;
  return has("asm") ? Verdict(CL_BUILD_PROGRAM_FAILURE) : std::nullopt;
}

Verdict judge_launch(cl_command_queue /*queue*/, cl_kernel /*kernel*/, cl_uint dimensions,
                     const std::size_t* /*offset*/, const std::size_t* global,
                     const std::size_t* group, const auto&... /*events*/) {
  for (const std::size_t items : std::span(global, dimensions)) {
    if (items == 0 || items > UINT32_MAX) return CL_INVALID_GLOBAL_WORK_SIZE;
  }
  if (driver.largest_group != 0 && group != nullptr && *group > driver.largest_group)
    return CL_INVALID_WORK_GROUP_SIZE;
  return std::nullopt;
}

/// The `Size`th argument is a number of bytes.
template <int Size>
Verdict judge_transfer(const auto&... arguments) {
  return std::get<Size>(std::tie(arguments...)) == 0 ? Verdict(CL_INVALID_VALUE) : std::nullopt;
}

Verdict allow(const auto&... /*arguments*/) { return std::nullopt; }

template <class Result, class... Parameters>
Result pass_on(const char* name, Result (*real)(Parameters...), const auto& judge,
               Parameters... arguments) {
  constexpr bool gives_status = std::is_same_v<Result, cl_int>;
  const bool fails = driver.calls++ == driver.failing_call;
  if (fails) driver.failed_function = name;
  if (const Verdict verdict = fails ? CL_OUT_OF_RESOURCES : Verdict(judge(arguments...))) {
    if constexpr (gives_status) {
      return *verdict;
    } else {
      cl_int* const status = std::get<sizeof...(Parameters) - 1>(std::tie(arguments...));
      if (status != nullptr) *status = *verdict;
      return nullptr;
    }
  }
  if constexpr (std::is_same_v<decltype(real), decltype(&clEnqueueNDRangeKernel)>) {
    const auto named = std::tie(arguments...);
    if (driver.cuts_launches_short) std::get<4>(named) = std::get<5>(named);
  }
  if constexpr (std::is_same_v<decltype(real), decltype(&clCreateBuffer)>)
    std::get<1>(std::tie(arguments...)) &= ~intels_flag;
  [[maybe_unused]] std::string options;
  if constexpr (std::is_same_v<decltype(real), decltype(&clBuildProgram)>) {
    const char*& given = std::get<3>(std::tie(arguments...));
    options = real_options(given);
    given = options.c_str();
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
  static const auto real = fault_test::real_function<decltype(function)>(#function)

#define PARAMETER(z, n, function) \
  fault_test::Signature<decltype(function)>::Parameter<n> argument##n

#define JUDGED(function, arity, rule)                                                    \
  fault_test::Signature<decltype(function)>::Result function(                            \
      BOOST_PP_ENUM(arity, PARAMETER, function)) {                                       \
    REAL(function);                                                                      \
    const auto judge = [](auto... arguments) { return fault_test::rule(arguments...); }; \
    return fault_test::pass_on(#function, real,                                          \
                               judge BOOST_PP_ENUM_TRAILING_PARAMS(arity, argument));    \
  }

#define MAY_FAIL(function, arity) JUDGED(function, arity, allow)

#define COUNTS(function, change)              \
  cl_int function(PARAMETER(, 0, function)) { \
    REAL(function);                           \
    fault_test::driver.references += change;  \
    return real(argument0);                   \
  }

JUDGED(clBuildProgram, 6, judge_build)
JUDGED(clCreateBuffer, 5, judge_allocation)
MAY_FAIL(clCreateCommandQueue, 4)
MAY_FAIL(clCreateContext, 6)
MAY_FAIL(clCreateKernel, 3)
MAY_FAIL(clCreateProgramWithBinary, 7)
MAY_FAIL(clCreateProgramWithSource, 5)
MAY_FAIL(clEnqueueBarrierWithWaitList, 4)
JUDGED(clEnqueueCopyBuffer, 9, judge_transfer<5>)
JUDGED(clEnqueueFillBuffer, 9, judge_transfer<5>)
JUDGED(clEnqueueMapBuffer, 10, judge_transfer<5>)
MAY_FAIL(clEnqueueMarkerWithWaitList, 4)
JUDGED(clEnqueueNDRangeKernel, 9, judge_launch)
JUDGED(clEnqueueReadBuffer, 9, judge_transfer<4>)
MAY_FAIL(clEnqueueUnmapMemObject, 6)
JUDGED(clEnqueueWriteBuffer, 9, judge_transfer<4>)
MAY_FAIL(clFinish, 1)
MAY_FAIL(clFlush, 1)
MAY_FAIL(clGetCommandQueueInfo, 5)
MAY_FAIL(clGetDeviceIDs, 5)
JUDGED(clGetDeviceInfo, 5, judge_query)
MAY_FAIL(clGetEventInfo, 5)
MAY_FAIL(clGetEventProfilingInfo, 5)
MAY_FAIL(clGetKernelWorkGroupInfo, 6)
MAY_FAIL(clGetMemObjectInfo, 5)
MAY_FAIL(clGetPlatformIDs, 3)
JUDGED(clGetPlatformInfo, 5, judge_query)
MAY_FAIL(clGetProgramBuildInfo, 6)
MAY_FAIL(clGetProgramInfo, 5)
MAY_FAIL(clSetKernelArg, 4)
MAY_FAIL(clWaitForEvents, 2)

/// NVIDIA's own way to make a buffer is counted and may fail as the standard's does.
void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
  REAL(clGetExtensionFunctionAddressForPlatform);
  void* const found = real(platform, name);
  if (found == nullptr || std::string_view(name) != "clCreateBufferNV") return found;
  using Create = cl_mem(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void*, cl_int*);
  static auto* const create = reinterpret_cast<Create*>(found);
  Create* const watched = [](auto... arguments) {
    const auto judge = [](auto... all) { return fault_test::allow(all...); };
    return fault_test::pass_on("clCreateBufferNV", create, judge, arguments...);
  };
  return reinterpret_cast<void*>(watched);
}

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
