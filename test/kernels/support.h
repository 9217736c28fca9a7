// What the tests of users' kernels share.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "bolt/cl/kernel.h"
#include "functors/support.h"
#include "runtime/target.h"

namespace kernels_test {

using bolt::cl::control, bolt::cl::device_vector, bolt::cl::launch, bolt::cl::nd_range;
using functors_test::device, functors_test::in_mode;
using runtime_test::contains, runtime_test::contents, runtime_test::Ints, runtime_test::iota,
    runtime_test::on_device;

inline const bolt::cl::detail::Device& device_of(const control& ctl) {
  return *bolt::cl::detail::target_of(ctl).device;
}

class InEachMode : public testing::TestWithParam<control::e_RunMode> {
 protected:
  control ctl = in_mode(GetParam());
};

inline std::string name_of(const testing::TestParamInfo<control::e_RunMode>& mode) {
  return std::array{"automatic", "serial", "multicore", "opencl"}.at(mode.param);
}

}  // namespace kernels_test

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define MODE_SUITE(Name)                                                                   \
  class Name : public InEachMode {};                                                       \
  INSTANTIATE_TEST_SUITE_P(                                                                \
      , Name, testing::Values(control::SerialCpu, control::MultiCoreCpu, control::OpenCL), \
      name_of)
// NOLINTEND(bugprone-macro-parentheses)
