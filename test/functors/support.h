// What the tests of functors share.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <type_traits>
#include <vector>

#include "bolt/cl/bolt.h"
#include "bolt/cl/transform.h"
#include "runtime/support.h"
#include "runtime/target.h"

namespace functors_test {

using bolt::cl::control;
using runtime_test::contains;
using runtime_test::Ints;
using Floats = std::vector<float>;

inline const Ints samples{-7, 0, 1, 12, 300};

inline control in_mode(control::e_RunMode mode, const std::string& options = "") {
  control ctl;
  ctl.setForceRunMode(mode);
  ctl.setCompileOptions(options);
  // On a CPU device with its own strategy, Automatic would not try the device.
  if (mode == control::Automatic)
    set_overrides(ctl, bolt::cl::detail::Overrides{bolt::cl::detail::Strategy::gpu, {}});
  return ctl;
}

inline control device(const std::string& options = "") { return in_mode(control::OpenCL, options); }

template <class T, class Op, class... Code>
auto mapped(const control& ctl, const std::vector<T>& items, Op op, const Code&... cl_code) {
  std::vector<std::invoke_result_t<Op, T>> results(items.size());
  bolt::cl::transform(ctl, items.begin(), items.end(), results.begin(), op, cl_code...);
  return results;
}

/// Checks the device's results against calls that the host compiler compiled.
template <class T, class Op, class... Code>
void expect_as_on_host(const std::vector<T>& items, Op op, const Code&... cl_code) {
  std::vector<std::invoke_result_t<Op, T>> expected;
  expected.reserve(items.size());
  for (const T& item : items) expected.push_back(op(item));
  EXPECT_EQ(mapped(device(), items, op, cl_code...), expected);
}

}  // namespace functors_test
