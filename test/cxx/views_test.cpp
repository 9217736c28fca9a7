// Plain lambdas that reach the device inside a standard view or one of Bolt's adaptors.
#include <ranges>

#include "bolt/cl/for_each.h"
#include "bolt/cl/reduce.h"
#include "functors/support.h"

namespace {

namespace bc = bolt::cl;
namespace lazily = std::views;
using namespace functors_test;

int tripled(int x) { return 3 * x; }

int total(const auto& range) { return bc::reduce(device(), range.begin(), range.end()); }

TEST(PlainInViews, CapturesAreTakenAtEachCall) {
  bc::device_vector<int> items{1, 2, 3};
  int factor = 2;
  const auto scaled = std::views::iota(0, 3) |
                      std::views::transform([&](int i) { return factor * items[unsigned(i)]; }) |
                      lazily::transform(tripled);
  EXPECT_EQ(total(scaled), 36);
  factor = 1;
  EXPECT_EQ(total(scaled), 18);
}

TEST(PlainInViews, AdaptorsTakeThemToo) {
  bc::device_vector<int> a{1, 2};
  bc::device_vector<int> b{10, 20};
  int factor = 0;
  const auto add = bc::make_zip_function([&](int x, int& y) { y += factor * x; });
  factor = 3;
  const auto rows = bc::make_zip_iterator(a.begin(), b.begin());
  bc::for_each(device(), rows, rows + 2, add);
  EXPECT_TRUE(b == (Ints{13, 26}));

  const auto backwards =
      bc::make_tabulate_output_iterator([&](long i, int x) { a[unsigned(1 - i)] = x; });
  bc::transform(device(), b.begin(), b.end(), backwards, tripled);
  EXPECT_TRUE(a == (Ints{78, 39}));
}

}  // namespace
