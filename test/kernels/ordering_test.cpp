// std::atomic_ref and std::atomic_thread_fence in device code.
#include <atomic>
#include <limits>
#include <tuple>

#include "bolt/cl/for_each.h"
#include "bolt/cl/lambda.h"
#include "kernels/support.h"
#include "programs/library.h"
#include "support/backends.h"

namespace kernels_test::ordering {

using bolt::cl::view;

// clang-format off
BOLT_DEVICE_CODE(
  // Applies every operation to the first item, and writes the results to the others.
  template <class T>
  void exercise(view<T> items, T a, T b) {
    const std::atomic_ref item(items[0]);
    T* next = items.data() + 1;
    *next++ = item.load();
    item.store(a, std::memory_order_release);
    *next++ = item.exchange(b, std::memory_order_acq_rel);
    *next++ = item.fetch_add(a, std::memory_order_relaxed);
    *next++ = item.fetch_sub(b);
    *next++ = item += b;
    *next++ = item -= a;
    T expected = a;
    *next++ = item.compare_exchange_strong(expected, a);
    *next++ = expected;
    while (!item.compare_exchange_weak(expected, a, std::memory_order_release, std::memory_order_relaxed)) {}
    *next++ = item;
    if constexpr (std::is_integral_v<T>) {
      *next++ = item++;
      *next++ = --item;
      *next++ = ++item;
      *next++ = item--;
      *next++ = item.fetch_or(b);
      *next++ = item.fetch_xor(a);
      *next++ = item.fetch_and(b);
      *next++ = item |= a;
      *next++ = item ^= b;
      *next++ = item &= a;
    }
    *next++ = item = b;
    *next = item.load(std::memory_order_acquire) - item.load(std::memory_order_relaxed);
  }
)

BOLT_KERNEL(exercise_all, (view<int> ints, view<std::uint64_t> longs, view<float> floats, view<double> doubles) {
  exercise(ints, std::numeric_limits<int>::max(), 12);
  exercise(longs, std::uint64_t{3} << 40, ~std::uint64_t{5});
  exercise(floats, 1.5F, -0.25F);
  exercise(doubles, 1e100, 3e99);
})

BOLT_KERNEL(count_in_steps, (view<std::int64_t> total, view<float> halves) {
  BOLT_LOCAL unsigned in_group;
  if (get_local_id(0) == 0) std::atomic_ref(in_group).store(0);
  bolt::cl::group_barrier();
  ++std::atomic_ref(in_group);
  std::atomic_ref(halves[0]) += 0.5F;
  bolt::cl::group_barrier();
  if (get_local_id(0) == 0) std::atomic_ref(total[0]) += std::atomic_ref(in_group).load();
})

// Node n has the children 2n and 2n + 1. Each is read before it is written, to leave it in a cache.
BOLT_KERNEL(refit_with_fences, (view<int> sums, view<int> arrivals, view<int> seen) {
  const size_t leaf = get_global_size(0) + get_global_id(0);
  seen[get_global_id(0)] = sums[leaf / 2 ^ 1] | sums[leaf / 64 ^ 1] | sums[leaf / 1024 ^ 1];
  for (size_t node = leaf / 2; node > 0; node /= 2) {
    std::atomic_thread_fence(std::memory_order_release);
    if (std::atomic_ref(arrivals[node]).fetch_add(1, std::memory_order_relaxed) == 0) return;
    std::atomic_thread_fence(std::memory_order_acquire);
    sums[node] = sums[2 * node] + sums[2 * node + 1];
  }
})

BOLT_KERNEL(on_private_memory, (view<int> out) {
  int own = 1;
  out[0] = std::atomic_ref(own).fetch_add(1);
})
BOLT_KERNEL(on_a_byte, (view<char> out) { std::atomic_ref(out[0]).store(1); })
// clang-format on

namespace {

namespace detail = bolt::cl::detail;

/// Mesa's driver, for one, promises no order between groups. The last test covers that refusal.
bool refuses_atomic_ref(const control& ctl) {
  return ctl.getForceRunMode() == control::OpenCL && device_of(ctl).compute_capability == 0 &&
         !device_of(ctl).has_device_scope;
}

MODE_SUITE(AtomicRef);

TEST_P(AtomicRef, GivesWhatTheStandardsDoes) {
  if (refuses_atomic_ref(ctl)) GTEST_SKIP() << "the device has no std::atomic_ref";
  const auto results = [](const control& where) {
    device_vector<int> ints(24, 7);
    device_vector<std::uint64_t> longs(24, 7);
    device_vector<float> floats(24, 7);
    device_vector<double> doubles(24, 7);
    launch(where, exercise_all, 1, ints, longs, floats, doubles);
    return std::tuple(contents(ints), std::vector<std::uint64_t>(longs), std::vector<float>(floats),
                      std::vector<double>(doubles));
  };
  const auto standard = results(in_mode(control::SerialCpu));
  EXPECT_EQ(std::get<0>(standard)[4], std::numeric_limits<int>::min() + 11);
  EXPECT_EQ(results(ctl), standard);
}

TEST_P(AtomicRef, LosesNoUpdateInLocalOrGlobalMemory) {
  if (refuses_atomic_ref(ctl)) GTEST_SKIP() << "the device has no std::atomic_ref";
  device_vector<std::int64_t> total(1, std::int64_t{1} << 40);
  device_vector<float> halves(1);
  launch(ctl, count_in_steps, nd_range(4096).in_groups_of(32), total, halves);
  EXPECT_EQ(total[0], (std::int64_t{1} << 40) + 4096);
  EXPECT_EQ(halves[0], 2048);
}

class Refit : public support::BackendTest {
 protected:
  static constexpr std::size_t leaves = 1 << 17;

  void expect_sums_from(const auto& refit) {
    if (refuses_atomic_ref(ctl)) GTEST_SKIP() << "the device has no std::atomic_ref";
    Ints tree(2 * leaves);
    for (std::size_t leaf = leaves; leaf < tree.size(); ++leaf)
      tree[leaf] = static_cast<int>(leaf % 97 + 1);
    Ints expected = tree;
    for (std::size_t node = leaves - 1; node > 0; --node)
      expected[node] = expected[2 * node] + expected[2 * node + 1];
    for (int round = 0; round < 5; ++round) {
      device_vector<int> sums = tree;
      device_vector<int> arrivals(leaves);
      refit(sums, arrivals);
      ASSERT_TRUE(contents(sums) == expected);
    }
  }
};
INSTANTIATE_TEST_SUITE_P(, Refit, testing::ValuesIn(support::every_strategy()),
                         testing::PrintToStringParamName());

// Its early reads are a race, which only a device may run.
class RefitOnADevice : public Refit {};
INSTANTIATE_TEST_SUITE_P(, RefitOnADevice, testing::ValuesIn(support::device_strategies()),
                         testing::PrintToStringParamName());

TEST_P(RefitOnADevice, AKernelSeesOtherGroupsWritesAfterAFence) {
  device_vector<int> seen(leaves);
  expect_sums_from([&](view<int> sums, view<int> arrivals) {
    launch(ctl, refit_with_fences, leaves, sums, arrivals, seen);
  });
}

TEST_P(Refit, AFunctorSeesOtherGroupsWritesAfterItAcquires) {
  expect_sums_from([&](view<int> sums, view<int> arrivals) {
    const auto climb = BOLT_LAMBDA((sums, arrivals), (size_t leaf) {
      for (size_t node = leaf / 2; node > 0; node /= 2) {
        if (std::atomic_ref(arrivals[node]).fetch_add(1, std::memory_order_acq_rel) == 0) return;
        sums[node] = sums[2 * node] + sums[2 * node + 1];
      }
    });
    bolt::cl::for_each_n(ctl, bolt::cl::counting_iterator<std::size_t>(leaves), leaves, climb);
  });
}

TEST(AtomicRefOnTheDevice, RefusesWhatNoDeviceHas) {
  if (refuses_atomic_ref(device())) GTEST_SKIP() << "the device has no std::atomic_ref";
  EXPECT_REFUSED(on_private_memory.source(device()), "an atomic operation on private memory");
  EXPECT_REFUSED(on_a_byte.source(device()), "32 or 64 bits");
}

std::string translated_for(const detail::Device& target, const std::string& body) {
  detail::frontend::Unit unit = detail::library_unit({});
  detail::configure_own_code(unit, target, detail::OwnLanes::none);
  unit.sources.push_back({"test", 1, "kernel void k(global int* p) {" + body + '}'});
  detail::add_needed_files(unit);
  return detail::frontend::translate(unit).opencl_c;
}

TEST(AtomicRefOnTheDevice, ReachesBeyondTheGroupOrIsRefused) {
  const std::string releasing = "std::atomic_ref(*p).store(1, std::memory_order_release);";
  detail::Device target;
  EXPECT_THROW(translated_for(target, releasing), detail::frontend::Error);
  EXPECT_NO_THROW(translated_for(target, "int atomic_ref = bolt::cl::atomic_fetch_add(*p, 1);"));
  target.has_device_scope = true;
  EXPECT_TRUE(contains(translated_for(target, releasing), "acq_rel, memory_scope_device"));
  target.compute_capability = 60;
  EXPECT_TRUE(contains(translated_for(target, releasing), "membar.gl"));
  EXPECT_FALSE(contains(translated_for(target, releasing), "fence.acq_rel.gpu"));
  target.compute_capability = 70;
  EXPECT_TRUE(contains(translated_for(target, releasing), "fence.acq_rel.gpu"));
}

}  // namespace
}  // namespace kernels_test::ordering
