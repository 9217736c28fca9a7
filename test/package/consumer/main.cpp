// A program that uses an installed Bolt, from a static object too. CL/cl.hpp comes after Bolt here.
#include <bolt/cl/bolt.h>
#include <bolt/cl/device_vector.h>
#include <bolt/cl/reduce.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): as old programs have it
#define __CL_ENABLE_EXCEPTIONS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl.hpp>

void add_one_by_old_binding(const cl::Buffer& buffer, std::size_t count);

namespace {

/// Uses the library before main and after it.
struct Lifelong {
  ~Lifelong() {  // NOLINT(bugprone-exception-escape): a failure should end the test
    values.push_back(0);
    if (values[0] != 42 || bolt::cl::control::getDefault().acquireBuffer(16) == nullptr) abort();
  }
  bolt::cl::device_vector<int> values = bolt::cl::device_vector<int>(100, 41);
} lifelong;

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): as above
  add_one_by_old_binding(lifelong.values.getBuffer(), lifelong.values.size());
  // Between them these two reach everything that the library links.
  for (const auto mode : {bolt::cl::control::MultiCoreCpu, bolt::cl::control::OpenCL}) {
    bolt::cl::control ctl;
    ctl.setForceRunMode(mode);
    const int sum = bolt::cl::reduce(ctl, lifelong.values.begin(), lifelong.values.end());
    printf("sum %d\n", sum);
    if (sum != 4200) return EXIT_FAILURE;
  }
}
