// The places where a test can run. Each one's name ends the test's name, so that
// `--gtest_filter='*/opencl_gpu*'` selects it.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/target.h"

namespace support {

using bolt::cl::control;

struct Backend {
  std::string name;
  control::e_RunMode mode;
  bolt::cl::detail::Overrides overrides{};

  void apply_to(control& ctl) const;
  friend std::ostream& operator<<(std::ostream& out, const Backend& backend) {
    return out << backend.name;
  }
};

using Backends = std::vector<Backend>;

// A device program takes about a second to build, and each strategy has its own. So a suite takes
// the shortest of these lists that can show its faults.

Backends joined(Backends first, const Backends& second);

/// `serial` and `multicore`.
Backends host_paths();
/// Those and `automatic`.
Backends host_modes();
/// `OpenCL` mode with the strategy that the device would choose.
Backends own_strategy();
/// `host_modes` and that.
Backends every_mode();
/// `OpenCL` mode with each strategy of tile kernels that the device can run.
Backends gpu_strategies();
/// Those, with the work cut up as for a device of so many compute units.
Backends gpus_with(std::size_t compute_units);
/// `OpenCL` mode with each strategy that the device can run.
Backends device_strategies();
/// Those, `serial` and `multicore`.
Backends every_strategy();
/// A device with 16 KB of local memory.
Backend small_device(std::size_t group_size);
/// Such devices with work-groups of at most 1, 12 and 64.
Backends small_devices();
/// Those and `every_strategy`.
Backends every_device();
/// `every_strategy`, and one device with 16 KB of local memory.
Backends every_local_memory();

class BackendTest : public testing::TestWithParam<Backend> {
 protected:
  BackendTest() { GetParam().apply_to(ctl); }

  control ctl;
};

/// Passes if `call` throws a `cl::Error` whose message holds `cause`.
testing::AssertionResult refuses(const std::function<void()>& call, std::string_view cause);

/// The OpenCL C of the programs built so far for the context of `ctl`.
std::vector<std::string> programs_of(const control& ctl);

}  // namespace support

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a name and a statement

/// Declares a suite whose `TEST_P`s run on each of `backends`.
#define BACKEND_SUITE(Name, backends)          \
  class Name : public support::BackendTest {}; \
  INSTANTIATE_TEST_SUITE_P(, Name, testing::ValuesIn(backends), testing::PrintToStringParamName())

#define EXPECT_REFUSAL(statement, cause) EXPECT_TRUE(support::refuses([&] { statement; }, cause))

// NOLINTEND(bugprone-macro-parentheses)
