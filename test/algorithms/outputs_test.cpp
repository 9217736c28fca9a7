// Iterators that are written through, and for_each over several ranges.
#include <algorithm>
#include <cstddef>
#include <map>
#include <tuple>
#include <vector>

#include "support/compare.h"
#include "support/items.h"

// It takes its tuple by value, as Thrust programs do.
// clang-format off
BOLT_DEVICE_CODE(
  struct AddUp {
    template <class Tuple>
    void operator()(Tuple row) const { std::get<2>(row) = std::get<0>(row) + std::get<1>(row); }
  };

  struct AddKey {
    void operator()(std::pair<const int, int>& entry) const { entry.second += entry.first; }
  };

  struct Branch { int id, parent, children, depth; };
  struct Adopt {
    bolt::cl::view<Branch> all;
    void operator()(Branch& x) const {
      bolt::cl::atomic_fetch_add(all[static_cast<std::size_t>(x.parent)].children, 1);
      all[static_cast<std::size_t>(x.id)].depth = 5;
      x.depth += 1;
    }
  };
  struct AdoptRow {
    Adopt adopt;
    template <class Tuple>
    void operator()(Tuple row) const { adopt(std::get<1>(row)); }
  };
  struct RenumberRow {
    bolt::cl::view<Branch> all;
    void operator()(std::tuple<Branch, int>& row) const {
      all[static_cast<std::size_t>(std::get<0>(row).id)].children = 1;
      std::get<0>(row).depth = std::get<1>(row);
    }
  };
  struct SeeOwnWrite {
    bolt::cl::view<Branch> all;
    void operator()(const Branch& x) const {
      Branch& same = all[static_cast<std::size_t>(&x - all.data())];
      same.depth = 3;
      same.children = x.depth;
    }
  };
);
// clang-format on

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(Outputs, every_mode());

template <class Vector>
void write_through_adaptors(control& ctl) {
  Vector table{9, 1, 7, 2, 8, 3, 6};
  const auto evens = bc::make_strided_iterator(table.begin(), 2);
  const auto odds = bc::make_strided_iterator(table.begin() + 1, 2);
  bc::swap_ranges(ctl, odds, odds + 3, evens);
  EXPECT_EQ(table, (Ints{1, 9, 2, 7, 3, 8, 6}));
  EXPECT_EQ(bc::reduce(ctl, evens, evens + 4), 12);

  // The indices are fewer than the input, and only those that are needed are read.
  const Vector places{6, 0, 3};
  const Vector in{-1, 50, -2, 60, 70, -3};
  const auto out = bc::make_permutation_iterator(table.begin(), places.begin());
  EXPECT_EQ(bc::copy_if(ctl, in.begin(), in.end(), out, Exceeds{0}) - out, 3);
  EXPECT_EQ(table, (Ints{60, 9, 2, 70, 3, 8, 50}));

  Vector two(2);
  const auto backwards = bc::make_reverse_iterator(two.end());
  EXPECT_EQ(bc::copy_if(ctl, in.begin(), in.end(), backwards, Exceeds{50}) - backwards, 2);
  EXPECT_EQ(two, (Ints{70, 60}));
}

TEST_P(Outputs, StridedPermutedAndReversedOnTheDevice) { write_through_adaptors<Device<int>>(ctl); }
TEST_P(Outputs, StridedPermutedAndReversedOnTheHost) { write_through_adaptors<Ints>(ctl); }

TEST_P(Outputs, DiscardedAndTransformed) {
  const Device<int> keys{1, 1, 2, 3, 3};
  const Device<int> values{100, 200, 300, 400, 500};
  Ints totals(3);
  const auto ends =
      bc::reduce_by_key(ctl, keys.begin(), keys.end(), values.begin(), bc::make_discard_iterator(),
                        bc::make_transform_output_iterator(totals.begin(), Linear{2, 1}));
  EXPECT_EQ(ends.first, bc::make_discard_iterator(3));
  EXPECT_EQ(ends.second.base(), totals.end());
  EXPECT_EQ(totals, (Ints{601, 601, 1801}));
}

TEST_P(Outputs, AWriteOnlyOneTakesValuesAsTheyAre) {
  Ints items(2);
  const auto out = bc::make_transform_output_iterator(items.begin(), Linear{2, 1});
  bc::fill(ctl, out, out + 2, 300);
  EXPECT_EQ(items, (Ints{601, 601}));
  const Ints in{1000, 2000};
  bc::uninitialized_copy(ctl, WHOLE(in), out);
  EXPECT_EQ(items, (Ints{2001, 4001}));
}

TEST_P(Outputs, AReversedAdaptorKnowsItsRoom) {
  const Device<int> in{1, -1, 2, -2, 3};
  Device<int> table(4);
  const auto evens = std::reverse_iterator(bc::make_strided_iterator(table.begin(), 2) + 2);
  EXPECT_REFUSAL(bc::copy_if(ctl, WHOLE(in), evens, Exceeds{0}), "room for 2 of the 3");
  EXPECT_EQ(table, (Ints{2, 0, 1, 0}));
}

TEST(ScatteredOutputs, MayOverlapTheirInputs) {
  control ctl;
  ctl.setForceRunMode(control::MultiCoreCpu);
  const auto shift = [](auto lib, auto items) {
    const std::reverse_iterator first(items.end());
    lib.copy(first + 1, first + items.size(), first);
  };
  compare<Host>(Bolt<WithControl>{{ctl}}, 1, shift, random_ints(300'007));

  const Ints order = indices(300'007);
  const auto differ = [&](auto lib, auto items) {
    const auto first = bc::make_permutation_iterator(items.begin(), order.begin());
    lib.adjacent_difference(first, first + items.size(), first);
  };
  compare<Host>(Bolt<WithControl>{{ctl}}, 1, differ, random_ints(order.size()));
}

TEST_P(Outputs, SortThroughAZip) {
  Device<int> major{2, 1, 2, 1};
  Host<float> minor{0.5F, 4.0F, -1.0F, 3.0F};
  const auto rows = bc::make_zip_iterator(major.begin(), minor.begin());
  bc::sort(ctl, rows, rows + 4);
  EXPECT_EQ(major, (Ints{1, 1, 2, 2}));
  EXPECT_EQ(minor, (Host<float>{3.0F, 4.0F, -1.0F, 0.5F}));
}

TEST_P(Outputs, ForEachChangesAZipsItemsThroughReferences) {
  const Ints addends = random_ints(5000);
  Device<int> sums(5000, 7);
  const auto rows =
      bc::make_zip_iterator(bc::make_counting_iterator(0), addends.begin(), sums.begin());
  EXPECT_EQ(bc::for_each(ctl, rows, rows + 5000, AddUp()), rows + 5000);
  Ints expected = indices(5000);
  std::ranges::transform(expected, addends, expected.begin(), std::plus());
  EXPECT_EQ(sums, expected);
}

/// `visit(tree, all)` runs on a `device_vector`, and `reference(x, all)` under `std::for_each`.
template <class Visit, class Reference>
void expect_same_tree(Visit visit, Reference reference) {
  std::vector<Branch> expected(9000);
  for (int i = 0; Branch& x : expected) {
    x = {i, i / 2, 0, 0};
    ++i;
  }
  Device<Branch> tree(expected.begin(), expected.end());
  visit(tree, bc::view<Branch>(tree));
  std::ranges::for_each(expected, [&](Branch& x) { reference(x, expected); });
  const auto are_same = [](Branch a, Branch b) {
    return a.children == b.children && a.depth == b.depth;
  };
  EXPECT_TRUE(std::ranges::equal(std::vector<Branch>(tree), expected, are_same));
}

TEST_P(Outputs, ForEachKeepsWritesThroughAView) {
  const auto adopt = [](Branch& x, auto& all) {
    ++all[static_cast<std::size_t>(x.parent)].children;
    x.depth = 6;
  };
  expect_same_tree([&](auto& v, auto all) { bc::for_each(ctl, v.begin(), v.end(), Adopt{all}); },
                   adopt);
  expect_same_tree([&](auto& v, auto all) { bc::for_each(ctl, v.rbegin(), v.rend(), Adopt{all}); },
                   adopt);
  expect_same_tree(
      [&](auto& v, auto all) {
        const auto rows = bc::make_zip_iterator(bc::make_counting_iterator(0), v.begin());
        bc::for_each_n(ctl, rows, v.size(), AdoptRow{{all}});
      },
      adopt);
  expect_same_tree(
      [&](auto& v, auto all) {
        Device<int> depths(v.size(), 4);
        bc::for_each_n(ctl, bc::make_zip_iterator(v.begin(), depths.begin()), v.size(),
                       RenumberRow{all});
      },
      [](Branch& x, auto&) { x = {x.id, x.parent, 1, 4}; });
  expect_same_tree(
      [&](auto& v, auto all) { bc::for_each(ctl, v.cbegin(), v.cend(), SeeOwnWrite{all}); },
      [](Branch& x, auto&) { x.children = x.depth = 3; });
}

TEST_P(Outputs, ForEachChangesTheValuesOfAMap) {
  std::map<int, int> entries{{1, 2}, {3, 4}};
  std::map<int, int> expected = entries;
  bc::for_each(ctl, entries.begin(), entries.end(), AddKey());
  std::ranges::for_each(expected, AddKey());
  EXPECT_EQ(entries, expected);
}

TEST_P(Outputs, PermutedInputsAreStagedBeyondTheCallsPositions) {
  const Ints letters{10, 20, 30, 40};
  const Ints order{0, 0, 1, 3};
  const auto word = bc::make_permutation_iterator(letters.begin(), order.begin());
  const Ints pattern{10, 20, 40};
  EXPECT_EQ(bc::search(ctl, word, word + 4, pattern.begin(), pattern.end()) - word, 1);
}

TEST(StridedIterator, StepsEitherWay) {
  const Ints items = indices(10);
  const auto down = bc::make_strided_iterator(items.end() - 1, -4);
  EXPECT_EQ(Ints(down, down + 3), (Ints{9, 5, 1}));
  EXPECT_EQ(bc::make_strided_iterator(items.end(), 5) - bc::make_strided_iterator(items.begin(), 5),
            2);
  EXPECT_REFUSAL(bc::make_strided_iterator(items.begin(), 0), "stride must not be zero");
}

}  // namespace
}  // namespace support
