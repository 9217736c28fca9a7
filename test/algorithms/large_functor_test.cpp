// Functors whose state no work-item could copy.
#include <algorithm>
#include <memory>
#include <numeric>

#include "bolt/cl/algorithm.h"
#include "bolt/cl/kernel.h"
#include "support/backends.h"
#include "support/guarded.h"
#include "support/items.h"

// NOLINTBEGIN(modernize-avoid-c-arrays,readability-make-member-function-const): device code
// clang-format off
BOLT_FUNCTOR(RankTable, struct RankTable {
  int ranks[32768];
  bolt::cl::view<const int> addends;
  int operator()(int x) const { return ranks[x & 32767] + addends[x & 1]; }
  bool operator()(int a, int b) { return ranks[a & 32767] < ranks[b & 32767]; }
};);

BOLT_TEMPLATE_FUNCTOR2(WithNotes, char, cl_ulong, template <class Note> struct WithNotes {
  Note notes[2000];
  int operator()(int x) {
    for (int i = 0; i < 8; ++i) notes[i] = (Note)((x >> i) & 1);
    return (int)(notes[x & 7] + notes[7]);
  }
};);

BOLT_KERNEL(look_up_ranks, (RankTable table, bolt::cl::view<int> items) {
  const int item = items[get_global_id(0)];
  bolt::cl::group_barrier();
  items[get_global_id(0)] = table(item);
});
// clang-format on
// NOLINTEND(modernize-avoid-c-arrays,readability-make-member-function-const)

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(LargeFunctor, device_strategies());

TEST_P(LargeFunctor, IsReadWhereItLies) {
  const Device<int> addends{100, 200};
  const auto table = std::make_unique<RankTable>();
  std::ranges::copy(other_ints(32768), table->ranks);
  table->addends = addends;
  const auto rank = [&](int x) { return std::as_const(*table)(x); };

  Ints expected = random_ints(20'480);
  Device<int> items = expected;
  bc::stable_sort(ctl, items.begin(), items.end(), *table);
  std::ranges::stable_sort(expected, std::ref(*table));
  EXPECT_EQ(items, expected);

  bc::transform(ctl, items.begin(), items.end(), items.begin(), *table);
  bc::launch(ctl, look_up_ranks, items.size(), *table, items);
  EXPECT_EQ(items, mapped(mapped(expected, rank), rank));
}

TEST_P(LargeFunctor, ThatWritesToItselfIsCopiedOrRefused) {
  const Ints items = random_ints(5000);
  Ints out(items.size());
  bc::transform(ctl, items.begin(), items.end(), out.begin(), WithNotes<char>());
  EXPECT_EQ(out, mapped(items, [](int x) { return WithNotes<char>()(x); }));
  EXPECT_REFUSAL(bc::transform(ctl, items.begin(), items.end(), out.begin(), WithNotes<cl_ulong>()),
                 "16000 bytes exceed the limit");
}

}  // namespace
}  // namespace support
