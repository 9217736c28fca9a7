// The engines that shuffle, with each kind and width of sub-group that the device has.
#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

using bolt::cl::detail::Strategy;
using bolt::cl::detail::Subgroups;

Backend with_lanes(Subgroups subgroups) {
  const std::string kind = subgroups.kind == Subgroups::Kind::intel ? "intel" : "khronos";
  Backend backend{"opencl_" + kind + std::to_string(subgroups.width), control::OpenCL};
  backend.overrides.strategy = Strategy::subgroup;
  backend.overrides.subgroups = subgroups;
  return backend;
}

Backends every_width() {
  if (!bolt::cl::detail::has_device(control::getDefault())) return {};
  const auto& device = *bolt::cl::detail::target_of(control::getDefault()).device;
  if (!device.subgroups) return {};
  Backends backends;
  if (device.offers("cl_intel_required_subgroup_size")) {
    // PoCL lists no width, and takes any.
    std::array<std::size_t, 16> offered{};
    clGetDeviceInfo(device.handle(), CL_DEVICE_SUB_GROUP_SIZES_INTEL, sizeof offered,
                    offered.data(), nullptr);
    for (const unsigned width : {4U, 8U, 16U, 32U, 64U}) {
      // Intel's CPU runtime takes minutes to compile the wider ones.
      const bool is_quick = width <= 8 || (device.type & CL_DEVICE_TYPE_CPU) == 0;
      if (offered[0] == 0 || (is_quick && std::ranges::count(offered, width) > 0))
        backends.push_back(with_lanes({Subgroups::Kind::intel, width}));
    }
  }
  // Whatever size the compiler chooses is a multiple of this one.
  if (device.offers("cl_khr_subgroup_shuffle"))
    backends.push_back(with_lanes({Subgroups::Kind::khronos, 4}));
  return backends;
}

class Lanes : public BackendTest {
 protected:
  static constexpr std::size_t count = 70'001;

  /// Compares `call` with the standard's. Its `kernel` must not have taken the way back to `gpu`.
  void check(const std::string& kernel, auto call, const auto&... inputs) {
    ctl.setDebugMode(control::debug::ShowCode);
    testing::internal::CaptureStderr();
    compare(Bolt<WithControl>{{ctl}}, 1, call, inputs...);
    const std::string code = testing::internal::GetCapturedStderr();
    const std::size_t last_built = code.rfind("bolt_" + kernel);
    ASSERT_NE(last_built, std::string::npos);
    EXPECT_LT(code.find("sub_group_shuffle", code.rfind("#pragma OPENCL", last_built)), last_built);
  }
};

INSTANTIATE_TEST_SUITE_P(, Lanes, testing::ValuesIn(every_width()),
                         testing::PrintToStringParamName());
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Lanes);

TEST_P(Lanes, ScanKeepsOperandsInOrder) {
  const SealWatch watch;
  const auto scan = [](auto lib, auto in, auto out) {
    lib.inclusive_scan(in.begin(), in.end(), out.begin(), Compose());
  };
  check("scan_tiles", scan, random_affines(count), room<Affine>(count));
}

TEST_P(Lanes, ScanByKey) {
  const auto scan = [](auto lib, auto keys, auto values, auto sums) {
    lib.inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), sums.begin());
  };
  check("scan_by_key", scan, keys_in_runs(count), random_ints(count), room<int>(count));
}

TEST_P(Lanes, ReduceByKey) {
  const auto reduce = [](auto lib, auto keys, auto values, auto keys_out, auto totals) {
    const auto ends = lib.reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_out.begin(),
                                        totals.begin());
    return ends.first - keys_out.begin();
  };
  const Ints blank = room<int>(count);
  check("reduce_by_key", reduce, keys_in_runs(count), random_ints(count), blank, blank);
}

TEST_P(Lanes, Select) {
  const auto select = [](auto lib, auto in, auto out) {
    return lib.copy_if(in.begin(), in.end(), out.begin(), Above{0}) - out.begin();
  };
  check("select_tiles", select, random_ints(count), room<int>(count));
}

TEST_P(Lanes, Sets) {
  const auto unite = [](auto lib, auto a, auto b, auto out) {
    return lib.set_union(a.begin(), a.end(), b.begin(), b.end(), out.begin()) - out.begin();
  };
  check("combine_tiles", unite, sorted_ints(count), other_sorted_ints(count), room<int>(2 * count));
}

TEST_P(Lanes, RadixSort) {
  const auto sort = [](auto lib, auto keys) { lib.stable_sort(keys.begin(), keys.end()); };
  check("radix_finish", sort, random_bits<int>(count));
}

TEST_P(Lanes, RadixSortOfPairs) {
  const auto sort = [](auto lib, auto keys, auto values) {
    lib.stable_sort_by_key(keys.begin(), keys.end(), values.begin());
  };
  check("radix_finish", sort, random_ints(count), indices(count));
}

/// Few compilers choose 64 lanes, and OpenCL C 1.2 need not have Khronos's functions.
TEST_P(Lanes, AreDoneWithoutWhereTheCompilerDeniesThem) {
  const auto scan = [](auto lib, auto in, auto out) {
    lib.inclusive_scan(in.begin(), in.end(), out.begin());
  };
  with_lanes({Subgroups::Kind::khronos, 64}).apply_to(ctl);
  for (const char* options : {"", "-cl-std=CL1.2"}) {
    ctl.setCompileOptions(options);
    compare(Bolt<WithControl>{{ctl}}, 1, scan, random_ints(count), room<int>(count));
  }
}

}  // namespace
}  // namespace support
