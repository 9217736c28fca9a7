// A kernel may allow smaller groups than its device does, and every engine must then make do.
#include <functional>

#include "bolt/cl/algorithm.h"
#include "faults/failing_driver.h"
#include "support/backends.h"
#include "support/guarded.h"
#include "support/items.h"

namespace fault_test {
namespace {

namespace bc = bolt::cl;
using namespace support;

class NarrowKernels : public testing::Test {
 protected:
  NarrowKernels() {
    driver.largest_group = 48;
    Backend{"", control::OpenCL, {bc::detail::Strategy::gpu, {}}}.apply_to(narrow_);
    serial_.setForceRunMode(control::SerialCpu);
  }
  ~NarrowKernels() override { driver.largest_group = 0; }

  using It = Ints::iterator;

  /// `call` may change its items, and has as many again after them.
  void expect_as_serial(const Ints& items, const std::function<void(control&, It, It)>& call) {
    const auto outcome = [&](control& ctl) {
      Ints all = items;
      all.resize(2 * items.size());
      call(ctl, all.begin(), all.begin() + std::ssize(items));
      return all;
    };
    EXPECT_TRUE(holds(outcome(narrow_), outcome(serial_)));
  }

  const Ints random = random_ints(20'011);
  const Ints sorted = in_order(random);

 private:
  /// Kernels are asked once, so these have a context of their own.
  static const cl::CommandQueue& queue() {
    static const auto& own = *new cl::CommandQueue(control::getDefaultCommandQueue());
    return own;
  }

  control narrow_{queue()};
  control serial_;
};

TEST_F(NarrowKernels, StreamAndSearch) {
  expect_as_serial(sorted, [](control& ctl, It first, It last) {
    bc::histogram(ctl, first, last, last + 3, last + 500);
    last[0] = bc::reduce(ctl, first, last);
    last[1] = static_cast<int>(bc::find(ctl, first, last, 7) - first);
    last[2] = static_cast<int>(bc::lower_bound(ctl, first, last, 7) - first);
    bc::inclusive_scan(ctl, first, last, first);
  });
}

TEST_F(NarrowKernels, SortAndSelect) {
  expect_as_serial(random, [](control& ctl, It first, It last) {
    bc::stable_sort(ctl, first, last, ByLowBits{63});
    const auto kept = bc::remove_if(ctl, first, last, Above{500}) - first;
    std::fill(first + kept, last, 0);
    bc::copy(ctl, first, last, last);
    const auto middle = bc::partition(ctl, first, last, Above{0});
    bc::sort(ctl, first, middle);
    bc::sort(ctl, middle, last);
  });
}

TEST_F(NarrowKernels, Merge) {
  expect_as_serial(sorted, [](control& ctl, It first, It last) {
    bc::merge(ctl, first, first + 5000, first + 2000, first + 7000, last);
    bc::set_union(ctl, first, first + 5000, first + 2000, first + 7000, last + 10'000);
  });
}

TEST_F(NarrowKernels, WorkOnSegments) {
  expect_as_serial(random, [](control& ctl, It first, It last) {
    const Ints offsets{0, 3, 200, 1000, 20'011};
    bc::segmented_reduce(ctl, first, last, offsets.begin(), offsets.end(), last, 0);
    bc::segmented_sort(ctl, first, last, offsets.begin(), offsets.end(), ByLowBits{63});
  });
}

}  // namespace
}  // namespace fault_test
