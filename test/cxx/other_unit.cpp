// Its private names are those of plain_test.cpp, with other meanings.
#include <vector>

#include "cxx/geometry.h"
#include "functors/support.h"

namespace {

constexpr int step = 1000;
int stepped(int x) { return x - step; }

}  // namespace

int geo::defined_elsewhere(int x) { return x + 1; }

TEST(Plain, AHeaderAheadOfBoltHasOnlyTheMathOfC) {
  functors_test::expect_as_on_host(functors_test::Floats{2}, [](float x) { return geo::root(x); });
#ifdef __GLIBCXX__  // libc++'s <cmath> has the global overloads too.
  EXPECT_EQ(geo::root(2), std::sqrt(2.0));
#endif
}

std::vector<int> stepped_in_other_unit(const std::vector<int>& items) {
  return functors_test::mapped(functors_test::device(), items, [](int x) { return stepped(x); });
}
