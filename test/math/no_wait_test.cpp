// Calls that only enqueue.
#include <algorithm>
#include <numeric>

#include "math/vectors.h"

namespace support {
namespace {

BACKEND_SUITE(NoWait, own_strategy());
BACKEND_SUITE(NoWaitInEveryMode, every_mode());

/// Holds back all that is enqueued after it, so a call that waited would never return.
class Gate {
 public:
  explicit Gate(const control& ctl) : opening_(ctl.getContext()) {
    const std::vector<cl::Event> events{opening_};
    ctl.getCommandQueue().enqueueBarrierWithWaitList(&events);
  }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;
  ~Gate() { clSetUserEventStatus(opening_(), CL_COMPLETE); }

 private:
  cl::UserEvent opening_;
};

TEST_P(NoWait, ChainsCallsThroughResultsOnTheDevice) {
  constexpr std::size_t count = 50'000;
  const Doubles items = small_numbers(count, 0);
  const auto a = to_device(items);
  DeviceDoubles x(count, 0.0);
  DeviceDoubles scalars(4, 0.0);
  DeviceDoubles h(1);
  const math::mask first(to_device(Ints{1}), math::mask_layout::one_based, ctl);
  const bc::no_wait later(ctl);
  bc::event last;
  {
    const Gate gate(ctl);
    math::glsc2(later.into(scalars[1]), a, a);
    math::add2s2(later, x, a, scalars[1]);
    math::cfill_mask(later, x, 0, first);
    math::glsc3_many(later, h, a, a, a);
    last = bc::reduce(later.into(scalars[2]), x.begin(), x.end());
    EXPECT_FALSE(last.is_done());
  }
  last.wait();
  EXPECT_TRUE(last.is_done());
  const double squares = std::inner_product(items.begin(), items.end(), items.begin(), 0.0);
  const double rest = std::accumulate(items.begin() + 1, items.end(), 0.0);
  EXPECT_EQ(to_host(scalars), (Doubles{0, squares, squares * rest, 0}));
  EXPECT_EQ(h[0], math::glsc3(ctl, a, a, a));
}

TEST_P(NoWait, EveryEngineOnlyEnqueues) {
  const auto keys = to_device(Ints{3, 1, 2});
  bc::device_vector<int> merged(6);
  bc::device_vector<int> sums(6);
  bc::device_vector<int> order(6);
  bc::device_vector<int> out(6);
  bc::device_vector<int> total(1);
  bc::device_vector<bool> found(1, false);
  const bc::view<const int> shift(total);
  const auto shifted = BOLT_LAMBDA((shift), (int x) { return x + shift[0]; });
  const bc::no_wait later(ctl);
  {
    const Gate gate(ctl);
    bc::copy(later, keys.begin(), keys.end(), out.begin());
    bc::copy_n(later, bc::counting_iterator<int>(0), 6, order.begin());
    bc::stable_sort_by_key(later, out.begin(), out.begin() + 3, order.begin());
    bc::merge(later, out.begin(), out.begin() + 3, out.begin(), out.begin() + 3, merged.begin());
    bc::inclusive_scan(later, merged.begin(), merged.end(), sums.begin());
    bc::binary_search(later.into(found[0]), sums.begin(), sums.end(), 9);
    bc::reduce(later.into(total[0]), sums.begin(), sums.end());
    bc::gather(later, order.begin(), order.end(), sums.begin(), out.begin());
    EXPECT_FALSE(bc::transform(later, out.begin(), out.end(), out.begin(), shifted).is_done());
  }
  // The sums are 1, 2, 4, 6, 9 and 12, and add up to 34.
  EXPECT_EQ(to_host(out), (Ints{36, 38, 35, 40, 43, 46}));
  EXPECT_TRUE(found[0]);
}

TEST_P(NoWait, ScratchIsSharedAlongAChainAndKeptFromOthers) {
  Ints expected = random_ints(50'000);
  auto keys = to_device(expected);
  {
    const Gate gate(ctl);
    bc::sort(bc::no_wait(ctl), keys.begin(), keys.end());
    const std::size_t held = ctl.totalBufferSize();
    for (int i = 0; i < 3; ++i) bc::sort(bc::no_wait(ctl), keys.begin(), keys.end());
    EXPECT_EQ(ctl.totalBufferSize(), held);
    const auto other = ctl.acquireBuffer(4);
    EXPECT_EQ(ctl.totalBufferSize(), held + 4);
  }
  std::ranges::sort(expected);
  EXPECT_EQ(to_host(keys), expected) << "reading must wait for the sorts";
  const std::size_t idle = ctl.totalBufferSize();
  const auto reused = ctl.acquireBuffer(1000);
  EXPECT_EQ(ctl.totalBufferSize(), idle);
}

TEST_P(NoWait, CommandsOutliveTheirControlAndInputs) {
  DeviceDoubles total(1);
  {
    const Gate gate(ctl);
    const control short_lived(ctl);
    DeviceDoubles ones(50'000, 1.0, CL_MEM_READ_WRITE, false);
    math::rone(bc::no_wait(short_lived), ones);
    math::glsum(bc::no_wait(short_lived).into(total[0]), ones);
  }
  EXPECT_EQ(total[0], 50'000);
}

TEST_P(NoWait, WaitsWhereTheHostCouldSeeTheData) {
  DeviceDoubles a(1000, 0.0);
  const auto mapped = a.data();
  EXPECT_EQ(math::rone(bc::no_wait(ctl), a).get()(), nullptr);
  EXPECT_EQ(mapped[999], 1);

  Doubles host(1000, 2.0);
  EXPECT_EQ(math::glsum(bc::no_wait(ctl).into(a[0]), host).get()(), nullptr);
  EXPECT_EQ(mapped[0], 2000);
}

TEST_P(NoWaitInEveryMode, EveryKindOfResultReachesItsElement) {
  const bc::no_wait later(ctl);
  const auto keys = to_device(Ints{1, 1, 4, 4, 9});
  bc::device_vector<std::ptrdiff_t> counts(4, -1);
  bc::device_vector<bool> found(1, false);
  bc::device_vector<int> run_keys(5);
  bc::device_vector<int> totals(5);
  bc::max_element(later.into(counts[0]), keys.begin(), keys.end());
  bc::max_element(later.into(counts[1]), keys.end(), keys.end());
  bc::reduce_by_key(later.into(counts[2]), keys.begin(), keys.end(), keys.begin(), run_keys.begin(),
                    totals.begin());
  bc::count(later.into(counts[3]), keys.begin(), keys.end(), 4);
  bc::reduce(later.into(totals[4]), keys.end(), keys.end(), 7);
  bc::binary_search(later.into(found[0]), keys.begin(), keys.end(), 4).wait();
  EXPECT_EQ(to_host(counts), (std::vector<std::ptrdiff_t>{4, 0, 3, 2}));
  EXPECT_EQ(to_host(totals), (Ints{2, 8, 9, 0, 7}));
  EXPECT_TRUE(found[0]);
}

TEST_P(NoWaitInEveryMode, RefusesAResultWithNoFittingPlace) {
  const bc::no_wait later(ctl);
  DeviceDoubles a(2, 1.0);
  bc::device_vector<float> floats(1);
  EXPECT_REFUSAL(math::glsum(later, a), "needs a place on the device");
  EXPECT_REFUSAL(math::glsum(later.into(floats[0]), a), "element of type cl_float");
  EXPECT_REFUSAL(math::glsum(later.into(a[2]), a), "element 2 of a device_vector of size 2");
  EXPECT_REFUSAL(math::rone(later.into(a[0]), a), "computes no value");
  EXPECT_REFUSAL(math::add2s2(later, a, a, a[1]), "overlaps");
}

}  // namespace
}  // namespace support
