// bolt-host-share: what a warm call costs outside the driver, and which of its functions it calls.
//
// The program defines the driver's functions itself. They do nothing while a call is timed.
#include <dlfcn.h>

#include <algorithm>
#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <chrono>
#include <cstdio>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "bolt/cl/copy.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/reduce_by_key.h"
#include "bolt/cl/scan.h"
#include "bolt/cl/sort.h"
#include "bolt/cl/sort_by_key.h"
#include "bolt/cl/transform.h"

namespace {

namespace bc = bolt::cl;

bool is_idle = false;
/// Null unless the calls are being counted.
std::map<std::string_view, int>* calls = nullptr;

template <int N, class Result, class... Parameters>
std::tuple_element_t<N, std::tuple<Parameters...>> parameter_of(Result (*)(Parameters...));

void report(const char* name, const auto& call) {
  constexpr int rounds = 9;
  constexpr int repeats = 20'000;
  call();
  std::map<std::string_view, int> counted;
  calls = &counted;
  call();
  calls = nullptr;

  is_idle = true;
  std::vector<double> times;
  for (int round = 0; round < rounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int k = 0; k < repeats; ++k) call();
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    times.push_back(time.count() / repeats);
  }
  is_idle = false;
  std::ranges::sort(times);
  std::printf("| %s | %.2f |", name, times[rounds / 2]);
  for (const auto& [function, count] : counted)
    std::printf(" %d %s", count, std::string(function).c_str());
  std::printf(" |\n");
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name): the
// parameters are numbered
#define PARAMETER(z, n, function) decltype(parameter_of<n>(function)) argument##n
#define STAND_IN(function, arity, may_idle)                                                      \
  cl_int function(BOOST_PP_ENUM(arity, PARAMETER, function)) {                                   \
    static const auto real = reinterpret_cast<decltype(&function)>(dlsym(RTLD_NEXT, #function)); \
    if (calls != nullptr) ++(*calls)[#function];                                                 \
    return is_idle && may_idle ? CL_SUCCESS : real(BOOST_PP_ENUM_PARAMS(arity, argument));       \
  }
STAND_IN(clEnqueueCopyBuffer, 9, true)
STAND_IN(clEnqueueFillBuffer, 9, true)
STAND_IN(clEnqueueNDRangeKernel, 9, true)
STAND_IN(clEnqueueReadBuffer, 9, true)
STAND_IN(clEnqueueWriteBuffer, 9, true)
STAND_IN(clFinish, 1, true)
STAND_IN(clFlush, 1, true)
STAND_IN(clSetKernelArg, 4, true)
// A call needs none of these, so their time counts as its own.
STAND_IN(clGetCommandQueueInfo, 5, false)
STAND_IN(clGetDeviceInfo, 5, false)
STAND_IN(clGetEventInfo, 5, false)
STAND_IN(clGetMemObjectInfo, 5, false)
STAND_IN(clRetainCommandQueue, 1, false)
STAND_IN(clRetainEvent, 1, false)
STAND_IN(clRetainMemObject, 1, false)
// NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)

int main() try {
  bc::control ctl(bc::control::getDefault().getCommandQueue());
  // As on NVIDIA's driver by default. The other modes wait for an event, which idle calls lack.
  ctl.setWaitMode(bc::control::ClFinish);
  const bc::device_vector<int> in(1000, 1, CL_MEM_READ_WRITE, true, ctl);
  bc::device_vector<int> out = in;
  bc::device_vector<int> values = in;

  std::printf("| Call on 1,000 items | Host's share, us | Calls of the driver |\n|---|---:|---|\n");
  report("transform",
         [&] { bc::transform(ctl, in.begin(), in.end(), out.begin(), bc::negate<int>()); });
  report("reduce", [&] { bc::reduce(ctl, in.begin(), in.end()); });
  report("inclusive_scan", [&] { bc::inclusive_scan(ctl, in.begin(), in.end(), out.begin()); });
  report("copy_if",
         [&] { bc::copy_if(ctl, in.begin(), in.end(), out.begin(), bc::identity<int>()); });
  report("sort", [&] { bc::sort(ctl, out.begin(), out.end()); });
  report("sort_by_key", [&] { bc::sort_by_key(ctl, out.begin(), out.end(), values.begin()); });
  report("reduce_by_key", [&] {
    bc::reduce_by_key(ctl, in.begin(), in.end(), in.begin(), out.begin(), values.begin());
  });
} catch (const std::exception& error) {
  std::fprintf(stderr, "bolt-host-share: %s\n", error.what());
  return EXIT_FAILURE;
}
