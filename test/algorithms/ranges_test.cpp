// The range forms.
#include <algorithm>
#include <array>
#include <deque>
#include <ranges>
#include <span>

#include "support/compare.h"
#include "support/items.h"

BOLT_FUNCTOR(
    Row, struct Row {
      int id;
      float weight;
      int squared_id() const { return id * id; }
      bool operator==(const Row&) const = default;
    };);

namespace support {
namespace {

namespace bc = bolt::cl;
namespace br = bolt::cl::ranges;

BACKEND_SUITE(Ranges, every_mode());

TEST_P(Ranges, ProjectOntoMembers) {
  Device<Row> rows{{1, 2.5F}, {2, -1.0F}, {3, 2.5F}, {4, 0.5F}};
  br::sort(ctl, rows, {}, &Row::weight);
  EXPECT_EQ(rows, (Host<Row>{{2, -1.0F}, {4, 0.5F}, {1, 2.5F}, {3, 2.5F}}));
  EXPECT_EQ(br::find(ctl, rows, 1, &Row::id), rows.begin() + 2);
  br::for_each(ctl, rows, HalveIfPositive(), &Row::id);
  const auto tail = br::remove(ctl, rows, 2.5F, &Row::weight);
  rows.erase(tail.begin(), tail.end());
  EXPECT_EQ(rows, (Host<Row>{{1, -1.0F}, {2, 0.5F}}));
}

TEST_P(Ranges, NeedNotWait) {
  Device<int> items{3, 1, 2};
  Device<int> total(1);
  br::sort(bc::no_wait(ctl), items);
  br::reduce(bc::no_wait(ctl).into(total[0]), items).wait();
  EXPECT_EQ(items, (Ints{1, 2, 3}));
  EXPECT_EQ(total, Ints{6});
}

TEST(RangeForms, TakeAnySizedRandomAccessRange) {
  int array[] = {3, 1, 2};  // NOLINT(modernize-avoid-c-arrays): it is the case under test
  std::deque<int> deque{5, 4, 6};
  br::sort(array);
  br::sort(deque | std::views::reverse);
  br::reverse(std::span(array).first(2));
  EXPECT_TRUE(br::equal(array, Ints{2, 1, 3}));
  EXPECT_EQ(deque, (std::deque{6, 5, 4}));
  EXPECT_EQ(br::reduce(std::views::iota(0, 5)), 10);
  EXPECT_EQ(br::inner_product(array, deque, 0), 29);
}

TEST(RangeForms, RefuseAShortRange) {
  Ints keys{3, 1, 2};
  Ints values{1, 2};
  EXPECT_REFUSAL(br::sort_by_key(keys, values), "sort_by_key: a range of 2 items is too short");
  EXPECT_REFUSAL(br::copy(keys, values), "too short for the 3");
  EXPECT_EQ(keys, (Ints{3, 1, 2}));
}

TEST(RangeForms, TellValuesFromRanges) {
  const Host<std::string> words{"a", "ab", "abc"};
  EXPECT_EQ(br::lower_bound(words, std::string_view("abc").substr(0, 2)) - words.begin(), 1);
  const std::array two{true, false};
  const bool three[]{true, false, true};  // NOLINT(modernize-avoid-c-arrays): it converts to bool
  EXPECT_FALSE(br::equal(two, three));
  std::string picked = "..";
  br::gather(Ints{2, 0}, std::string("abc"), picked);
  EXPECT_EQ(picked, "ca");
  Ints items{1, 2};
  br::transform(items, items, Linear{2, 0}, std::string("// cl_code"));
  EXPECT_EQ(items, (Ints{2, 4}));
}

TEST(RangeForms, StopAtTheShorterInput) {
  Ints three{1, 2, 3};
  Ints two{4, 5};
  EXPECT_EQ(br::swap_ranges(three, two).in1, three.begin() + 2);
  br::transform(three, two, two, std::plus<>());
  EXPECT_EQ(three, (Ints{4, 5, 3}));
  EXPECT_EQ(two, (Ints{5, 7}));
  EXPECT_REFUSAL(br::transform(three, two, Linear{}), "too short");
}

TEST(RangeForms, TakeIteratorsAndPointersToMembers) {
  struct Job {
    int id;
    bool is_done;
  };
  Host<Job> jobs{{2, true}, {1, false}};
  EXPECT_EQ(br::count_if(jobs, &Job::is_done), 1);
  Host<Job*> pointers{jobs.data(), &jobs[1]};
  br::sort(pointers.begin(), pointers.end(), {}, &Job::id);
  EXPECT_EQ(pointers[0]->id, 1);
}

TEST(RangeForms, TakeStencilsAndManyValues) {
  const Ints items{10, 20, 30};
  const Ints flags{1, 0, 1};
  Ints out(3);
  EXPECT_EQ(br::copy_if(items, flags, out, Exceeds{0}).out - out.begin(), 2);
  EXPECT_EQ(out, (Ints{10, 30, 0}));
  br::lower_bound(items, Ints{25, 5, 99}, out);
  EXPECT_EQ(out, (Ints{2, 0, 3}));
  br::transform(items, flags, out, Weighted{2});
  EXPECT_EQ(out, (Ints{19, 40, 59}));
  br::segmented_reduce(items, std::array{0, 2, 3}, out);
  EXPECT_EQ(out, (Ints{30, 30, 59}));
}

/// The data of one comparison with `std::ranges`.
struct Tables {
  Host<Row> a = rows(sorted_ints(40));
  Host<Row> b = rows(other_sorted_ints(25));
  Host<Row> out = Host<Row>(65);

  static Host<Row> rows(const Ints& values) {
    return mapped(values, [](int x) { return Row{x / 200, static_cast<float>(x % 7)}; });
  }
  bool operator==(const Tables&) const = default;
};

// `t` holds the tables, and `r` is the call's result. `summary` is a number that depends on it.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a name, a list and an expression
#define EXPECT_AS_STD(name, arguments, summary)                    \
  {                                                                \
    const auto run = [](auto&& algorithm) {                        \
      Tables t;                                                    \
      const auto r = algorithm arguments;                          \
      const std::ptrdiff_t number = summary;                       \
      return std::pair(number, t);                                 \
    };                                                             \
    EXPECT_TRUE(run(br::name) == run(std::ranges::name)) << #name; \
  }
// NOLINTEND(bugprone-macro-parentheses)

constexpr auto id = &Row::id;
constexpr auto weight = &Row::weight;
constexpr auto is_positive = [](auto x) { return x > 0; };

TEST(RangeForms, QueriesMatchTheStandards) {
  EXPECT_AS_STD(count_if, (t.a, is_positive, weight), r);
  EXPECT_AS_STD(all_of, (t.a, is_positive, &Row::squared_id), r);
  EXPECT_AS_STD(max_element, (t.a, {}, weight), r - t.a.begin());
  EXPECT_AS_STD(minmax_element, (t.a, {}, weight), r.max - r.min);
  EXPECT_AS_STD(adjacent_find, (t.a, {}, weight), r - t.a.begin());
  EXPECT_AS_STD(mismatch, (t.a, t.b, {}, id, id), r.in2 - t.b.begin());
  EXPECT_AS_STD(search, (t.a, Ints{0, 1}, {}, id), r.end() - t.a.begin());
  EXPECT_AS_STD(search_n, (t.a, 3, 1, {}, id), r.end() - t.a.begin());
  EXPECT_AS_STD(equal_range, (t.a, 1, {}, id), std::ssize(r));
  EXPECT_AS_STD(includes, (t.a, t.b, {}, id, id), r);
}

TEST(RangeForms, ChangesMatchTheStandards) {
  EXPECT_AS_STD(stable_sort, (t.a, std::greater(), weight), r - t.a.begin());
  EXPECT_AS_STD(rotate, (t.a, t.a.begin() + 7), std::ssize(r));
  EXPECT_AS_STD(stable_partition, (t.a, is_positive, weight), std::ssize(r));
  EXPECT_AS_STD(replace, (t.a, 1, Row{9, 9}, id), r - t.a.begin());
  EXPECT_AS_STD(replace_if, (t.a, is_positive, Row{9, 9}, weight), r - t.a.begin());
  EXPECT_AS_STD(copy_if, (t.a, t.out.begin(), is_positive, weight), r.out - t.out.begin());
  EXPECT_AS_STD(unique_copy, (t.a, t.out.begin(), {}, id), r.out - t.out.begin());
  EXPECT_AS_STD(transform,
                (t.a, t.out.begin(), [](int x) { return Row{x, 1}; }, id), r.in - t.a.begin());
  EXPECT_AS_STD(partition_copy, (t.b, t.a.begin(), t.out.begin(), is_positive, id),
                r.out2 - t.out.begin());
  EXPECT_AS_STD(merge, (t.a, t.b, t.out.begin(), {}, id, id), r.in2 - t.b.begin());
  EXPECT_AS_STD(set_difference, (t.a, t.b, t.out.begin(), {}, id, id), r.out - t.out.begin());
}

#undef EXPECT_AS_STD

}  // namespace
}  // namespace support
