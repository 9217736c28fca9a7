// Each OpenCL call of a piece of work fails in turn.
#include <malloc.h>

#include <functional>
#include <mutex>
#include <numeric>

#include "bolt/cl/find.h"
#include "bolt/cl/gather.h"
#include "bolt/cl/kernel.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/segmented.h"
#include "bolt/cl/sort.h"
#include "bolt/cl/transform.h"
#include "faults/failing_driver.h"
#include "support/backends.h"
#include "support/guarded.h"
#include "support/items.h"

// clang-format off
BOLT_KERNEL(add_to, (bolt::cl::view<const int> in, bolt::cl::view<int> out) {
  out[get_global_id(0)] += in[get_global_id(0)];
});
// clang-format on

namespace fault_test {
namespace {

namespace bc = bolt::cl;
using namespace support;

struct Setting {
  const char* name;
  bool poses_as_gpu;
  cl_command_queue_properties queue;

  friend std::ostream& operator<<(std::ostream& out, const Setting& setting) {
    return out << setting.name;
  }
};

class Faults : public testing::TestWithParam<Setting> {
 protected:
  Faults() { Backend{"", control::OpenCL, {bc::detail::Strategy::cpu, {}}}.apply_to(ctl); }
  ~Faults() override { driver.poses_as_gpu = false; }

  Device<int> on_device(const Ints& items) const { return {items, ctl}; }

  /// `trial(attempt)` makes its data, gives the work to `attempt`, and checks the data: all of it
  /// if that returns true, and else what must survive a failure.
  using Attempt = std::function<bool(const std::function<void()>&)>;
  void fail_each_call(const std::function<void(const Attempt&)>& trial) {
    const Attempt undisturbed = [](const auto& work) {
      work();
      return true;
    };
    const auto settled_references = [&] {
      trial(undisturbed);
      ctl.getCommandQueue().finish();
      ctl.freeBuffers();
      control::getDefault().freeBuffers();
      return driver.references.load();
    };
    const long references = settled_references();
    int errors = 0;
    for (long k = 0; !HasFailure(); ++k) {
      driver.failed_function = nullptr;
      trial([&](const auto& work) { return attempt(k, work, errors); });
      if (driver.failed_function == nullptr) break;
      EXPECT_EQ(settled_references(), references) << "after " << driver.failed_function;
    }
    EXPECT_GT(errors, 0);
  }

  control ctl{queue_for(GetParam())};

 private:
  static cl::CommandQueue queue_for(const Setting& setting) {
    const cl::Device device = control::getDefault().getDevice();
    driver.poses_as_gpu = setting.poses_as_gpu;
    // What the library knows of a device, it keeps for each context.
    static const cl::Context as_it_is(device);
    static const cl::Context as_gpu(device);
    return {setting.poses_as_gpu ? as_gpu : as_it_is, device, setting.queue};
  }

  /// The library may get past a failure, as when it frees memory and tries again.
  static bool attempt(long k, const std::function<void()>& work, int& errors) {
    driver.failing_call = driver.calls + k;
    try {
      work();
      driver.failing_call = -1;
      return true;
    } catch (const cl::Error& error) {
      driver.failing_call = -1;
      ++errors;
      EXPECT_EQ(error.err(), CL_OUT_OF_RESOURCES) << error.what();
      EXPECT_NE(std::string_view(error.what()).find("CL_OUT_OF_RESOURCES"), std::string_view::npos)
          << driver.failed_function << " gave: " << error.what();
      return false;
    }
  }
};

INSTANTIATE_TEST_SUITE_P(
    , Faults,
    testing::Values(Setting{"own_device", false, 0}, Setting{"discrete_gpu", true, 0},
                    Setting{"out_of_order", true,
                            CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE}),
    testing::PrintToStringParamName());

TEST_P(Faults, InAVectorThatGrows) {
  for (const std::size_t count : {3U, 200'000U}) {
    fail_each_call([&](const Attempt& attempt) {
      Ints expected = indices(count);
      Device<int> items = on_device(expected);
      items[1] = expected[1] = -1;
      if (attempt([&] { items.insert(items.begin() + 2, 5, 7); }))
        expected.insert(expected.begin() + 2, 5, 7);
      EXPECT_EQ(items, expected);
    });
  }
  fail_each_call([&](const Attempt& attempt) {
    Ints expected = indices(3);
    Device<int> items = on_device(expected);
    if (attempt([&] { items.push_back(9); })) expected.push_back(9);
    EXPECT_EQ(items, expected);
  });
  fail_each_call([&](const Attempt& attempt) {
    Ints expected = indices(6);
    Device<int> items = on_device(expected);
    items.reserve(100);
    if (attempt([&] { items.insert(items.begin() + 2, 5, 7); }))
      expected.insert(expected.begin() + 2, 5, 7);
    EXPECT_EQ(items, expected);
  });
}

TEST_P(Faults, InCallsOnHostRanges) {
  for (const std::size_t count : {100U, 200'000U}) {
    const Ints original = random_ints(count);
    fail_each_call([&](const Attempt& attempt) {
      Ints in = original;
      Ints out(count);
      if (attempt([&] { bc::transform(ctl, in.begin(), in.end(), out.begin(), Linear{3, 1}); })) {
        EXPECT_EQ(out, mapped(original, Linear{3, 1}));
      }
      EXPECT_EQ(in, original);
    });
  }
}

TEST_P(Faults, InAChainOnTheDevice) {
  const Ints original = random_ints(9001);
  fail_each_call([&](const Attempt& attempt) {
    const Device<int> in = on_device(original);
    Device<int> out = on_device(original);
    Device<int> total = on_device({0});
    int read = 0;
    const auto chain = [&] {
      bc::transform(bc::no_wait(ctl), in.begin(), in.end(), out.begin(), Linear{3, 1});
      bc::reduce(bc::no_wait(ctl).into(total[0]), in.begin(), in.end()).wait();
      read = total[0] + bc::reduce(ctl, in.begin(), in.end());
    };
    if (attempt(chain)) {
      EXPECT_EQ(read, 2 * std::reduce(original.begin(), original.end()));
      EXPECT_EQ(out, mapped(original, Linear{3, 1}));
    }
    EXPECT_EQ(in, original);
  });
}

TEST_P(Faults, InACallThatWaitsHalfway) {
  const Ints original = random_ints(300);
  const Ints offsets{0, 300};
  fail_each_call([&](const Attempt& attempt) {
    Device<int> items = on_device(original);
    if (attempt([&] {
          bc::segmented_sort(ctl, items.begin(), items.end(), offsets.begin(), offsets.end());
        })) {
      EXPECT_EQ(items, in_order(original));
    }
  });
}

TEST_P(Faults, InAGatherWithinOneVector) {
  const Ints original = indices(100'000);
  const Device<int> map = on_device({99'999, 0, 1});
  fail_each_call([&](const Attempt& attempt) {
    Device<int> items = on_device(original);
    if (attempt([&] { bc::gather(ctl, map.begin(), map.end(), items.begin(), items.begin()); })) {
      EXPECT_EQ(Ints(items.begin(), items.begin() + 4), (Ints{99'999, 0, 1, 3}));
      EXPECT_LE(ctl.totalBufferSize(), 3 * sizeof(int)) << "only the output needs a copy";
    }
  });
}

TEST_P(Faults, InAnUpdateThroughIndices) {
  const Ints original = indices(100'000);
  const Device<int> map = on_device({2, 0, 1});
  fail_each_call([&](const Attempt& attempt) {
    Device<int> items = on_device(original);
    const auto chosen = bc::make_permutation_iterator(items.begin(), map.begin());
    if (attempt([&] { bc::transform(ctl, chosen, chosen + 2, chosen + 1, bc::negate<int>()); })) {
      EXPECT_EQ(Ints(items.begin(), items.begin() + 4), (Ints{-2, 0, 2, 3}));
      EXPECT_LE(ctl.totalBufferSize(), 2 * sizeof(int)) << "only the new items need a copy";
    }
  });
}

TEST_P(Faults, InLaunches) {
  fail_each_call([&](const Attempt& attempt) {
    const Device<int> in = on_device({1, 2, 3});
    Device<int> out = on_device({10, 20, 30});
    const auto twice = [&] {
      bc::compute_context context(ctl);
      context.launch(add_to, 3, in, out);
      context.wait();
      bc::launch(ctl, add_to, 3, in, out);
    };
    if (attempt(twice)) {
      EXPECT_EQ(out, (Ints{12, 24, 36}));
    }
    EXPECT_EQ(in, (Ints{1, 2, 3}));
  });
}

TEST_P(Faults, InABuild) {
  const Device<int> items = on_device({1, 2, 3});
  fail_each_call([&](const Attempt& attempt) {
    {
      const std::scoped_lock lock(bc::programMapMutex);
      bc::programMap.clear();
    }
    int total = 0;
    if (attempt([&] { total = bc::reduce(ctl, items.begin(), items.end()); })) {
      EXPECT_EQ(total, 6);
    }
  });
}

#ifdef __GLIBC__
// It takes minutes, so it runs only under `ctest -C Large`.
TEST_P(Faults, DISABLED_AMillionCallsLeaveNothingBehind) {
  const Ints host = random_ints(100);
  Device<int> items = on_device(host);
  Device<int> total = on_device({0});
  const auto after_calls = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      Device<int> copy = items;
      bc::transform(ctl, host.begin(), host.end(), copy.begin(), Linear{3, round});
      bc::reduce(bc::no_wait(ctl).into(total[0]), copy.begin(), copy.end());
      bc::sort(bc::no_wait(ctl), copy.begin(), copy.end());
      bc::find(ctl, copy.begin(), copy.end(), round);
    }
    return std::pair(driver.references.load(), mallinfo2().uordblks);
  };
  const auto [references, bytes] = after_calls(2'500);
  const auto [later_references, later_bytes] = after_calls(250'000);
  EXPECT_EQ(later_references, references);
  EXPECT_LT(later_bytes, bytes + 250'000);
}
#endif

}  // namespace
}  // namespace fault_test
