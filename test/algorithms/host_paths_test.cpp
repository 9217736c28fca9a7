// What the host paths promise beyond right answers, and the corners of their loops.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <stdexcept>

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

BACKEND_SUITE(HostPaths, host_modes());

TEST_P(HostPaths, FloatTotalsRepeatWhoeverRunsTheChunks) {
  ctl.setDeterministic(true);
  EXPECT_TRUE(control(ctl).getDeterministic());
  for (const std::size_t size : {5003U, 70'001U, 600'011U}) {
    const auto items =
        mapped(random_ints(size), [](int x) { return 1 / (0.5F + static_cast<float>(x)); });
    const auto totals = [&] {
      Host<float> sums(size);
      bolt::cl::inclusive_scan(ctl, items.begin(), items.end(), sums.begin());
      sums.push_back(bolt::cl::reduce(ctl, items.begin(), items.end()));
      return sums;
    };
    const Host<float> first = totals();
    EXPECT_TRUE(holds(totals(), first));
    const tbb::global_control alone(tbb::global_control::max_allowed_parallelism, 1);
    EXPECT_TRUE(holds(totals(), first));
  }
}

TEST_P(HostPaths, FloatLanesTakeEachItemOnce) {
  for (const std::size_t size : {127U, 128U, 129U, 160U, 5003U}) {
    const auto items = mapped(random_ints(size), [](int x) { return static_cast<float>(x); });
    EXPECT_EQ(bolt::cl::reduce(ctl, WHOLE(items), 0.5F), std::accumulate(WHOLE(items), 0.5F));
    EXPECT_EQ(bolt::cl::reduce(ctl, WHOLE(items), 0.5), std::accumulate(WHOLE(items), 0.5));
  }
}

TEST_P(HostPaths, ExtremesAreFoundInAnyBlock) {
  const Bolt<WithControl> lib{{ctl}};
  const auto least = [](auto lib, auto a) { return PLACE(a, min_element, WHOLE(a)); };
  const auto ends = [](auto lib, auto a) { return both(lib.minmax_element(WHOLE(a)), a, a); };
  for (const Ints& items : {random_ints(9001), random_stencil(9001), sorted_ints(9001),
                            mapped(indices(9001), Linear{-1, 0})}) {
    compare<Host>(lib, 1, least, items);
    compare<Host>(lib, 1, ends, items);
  }
}

TEST_P(HostPaths, SelectionsKeepAnyShareOfTheItems) {
  const Bolt<WithControl> lib{{ctl}};
  for (const Ints& items : {random_ints(4096), sorted_ints(4097), random_ints(20'011)}) {
    for (const int bound : {-1001, -995, 0, 995, 1001}) {
      const auto is_low = [bound](int x) { return x < bound; };
      const auto select = [&](auto lib, auto a, auto b, auto out) {
        const auto copied = PLACE(out, copy_if, WHOLE(a), out.begin(), is_low);
        lib.stable_partition(WHOLE(b), is_low);
        const auto end = lib.remove_if(WHOLE(a), is_low);
        std::fill(end, a.end(), 0);
        return copied << 32 | (end - a.begin());
      };
      compare<Host>(lib, 1, select, items, items, items);

      Ints parted = items;
      const auto middle = bolt::cl::partition(ctl, WHOLE(parted), is_low);
      EXPECT_TRUE(std::all_of(parted.begin(), middle, is_low) &&
                  std::none_of(middle, parted.end(), is_low));
      EXPECT_EQ(in_order(parted), in_order(items));
    }
  }
}

TEST_P(HostPaths, LongRemovalsCloseEveryGap) {
  const Bolt<WithControl> lib{{ctl}};
  const auto remove = [](auto lib, auto a, auto b) {
    const auto removed = lib.remove(WHOLE(a), 7);
    const auto unique = lib.unique(WHOLE(b));
    std::fill(removed, a.end(), 0);
    std::fill(unique, b.end(), 0);
    return std::pair(removed - a.begin(), unique - b.begin());
  };
  for (const Ints& items : {random_ints(300'007), sorted_ints(300'007), indices(300'007)})
    compare<Host>(lib, 1, remove, items, items);
}

TEST_P(HostPaths, SearchesStopAtEitherEndOfABlock) {
  const Bolt<WithControl> lib{{ctl}};
  const auto search = [](auto lib, auto a, auto pattern) {
    const auto is_large = [](int x) { return x >= 0; };
    return std::array{PLACE(a, find_end, WHOLE(a), WHOLE(pattern)),
                      PLACE(a, find_first_of, WHOLE(a), pattern.begin() + 1, pattern.end()),
                      PLACE(a, find_if_not, WHOLE(a), is_large)};
  };
  for (std::size_t place = 9000; place < 9130; ++place) {
    Ints items = indices(20'011);
    items[place] = -1;
    items[place + 1] = -2;
    compare<Host>(lib, 1, search, items, Ints{-1, -2});
  }
}

TEST_P(HostPaths, SetsAndRotationsSpanManyChunks) {
  const Bolt<WithControl> lib{{ctl}};
  const auto sets = [](auto lib, auto a, auto b, auto all, auto odd) {
    return PLACE(all, set_union, WHOLE(a), WHOLE(b), all.begin()) << 32 |
           PLACE(odd, set_symmetric_difference, WHOLE(a), WHOLE(b), odd.begin());
  };
  compare<Host>(lib, 1, sets, sorted_ints(9001), other_sorted_ints(7001), Ints(16'002),
                Ints(16'002));
  for (const int shift : {1, 1024, 9000}) {
    const auto rotate = [shift](auto lib, auto a, auto out) {
      lib.rotate_copy(a.begin(), a.begin() + shift, a.end(), out.begin());
      lib.rotate(a.begin(), a.begin() + shift, a.end());
    };
    compare<Host>(lib, 1, rotate, indices(9001), Ints(9001));
  }
}

/// Its threads wait for each other, so neither of these may leave one waiting for good.
TEST_P(HostPaths, AScansOperatorMayThrowOrRunALoopOfItsOwn) {
  const Ints items = indices(40'001);
  Ints sums(items.size());
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 7);
  const auto scan = [&](const std::function<void(int)>& visit) {
    tbb::task_arena(7).execute([&] {
      bolt::cl::inclusive_scan(ctl, WHOLE(items), sums.begin(), [&](int a, int b) {
        visit(b);
        return std::max(a, b);
      });
    });
  };
  EXPECT_THROW(scan([](int item) { item == 3000 ? throw std::domain_error("mine") : void(); }),
               std::domain_error);
  scan([](int item) {
    if (item % 500 == 0)
      tbb::parallel_for(std::size_t{0}, std::size_t{16}, [](std::size_t /*i*/) {});
  });
  EXPECT_EQ(sums, items);
}

}  // namespace
}  // namespace support
