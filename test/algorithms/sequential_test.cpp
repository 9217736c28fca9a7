// Execution policies, and iterators and ranges that are not random-access, held against `std::`.
#include <algorithm>
#include <execution>
#include <forward_list>
#include <iterator>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <ranges>
#include <set>
#include <sstream>
#include <string>
#include <thread>

#include "bolt/cl/algorithm.h"
#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

namespace bc = bolt::cl;

using List = std::list<int>;
using Words = std::vector<std::string>;
using Reader = std::istream_iterator<int>;

BACKEND_SUITE(Sequential, joined(host_paths(), own_strategy()));

/// An output that does not say what it takes.
struct Recorder {
  using difference_type = std::ptrdiff_t;

  std::ostringstream* text;

  Recorder& operator*() { return *this; }
  Recorder& operator++() { return *this; }
  Recorder operator++(int) { return *this; }
  template <class T>
    requires std::is_arithmetic_v<T>
  Recorder& operator=(T item) {
    *text << item << ' ';
    return *this;
  }
};

// libc++ has the policies only as an experiment.
#ifdef __cpp_lib_execution
TEST(StandardPolicy, ComesFirstInEveryKindOfForm) {
  Ints items = random_ints(1000);
  Ints expected = in_order(items);
  bc::sort(std::execution::par_unseq, WHOLE(items));
  EXPECT_EQ(items, expected);
  EXPECT_EQ(bc::reduce(std::execution::par, WHOLE(items), 7, std::plus<>(), "// cl_code"),
            std::reduce(WHOLE(items), 7));
  Ints above;
  Ints expected_above;
  bc::ranges::copy_if(std::execution::unseq, items, std::back_inserter(above), Above{0});
  std::ranges::copy_if(items, std::back_inserter(expected_above), Above{0});
  EXPECT_EQ(above, expected_above);

  // An unqualified call stays the standard's, which returns nothing.
  using namespace bolt::cl;
  static_assert(std::is_void_v<decltype(for_each(std::execution::seq, WHOLE(items), Above{0}))>);
}

TEST(StandardPolicy, SeqKeepsToTheCallingThread) {
  const Ints items = random_ints(1 << 19);
  Ints seen;
  bool is_own = true;
  bc::for_each(std::execution::seq, WHOLE(items), [&, own = std::this_thread::get_id()](int x) {
    is_own &= std::this_thread::get_id() == own;
    if (is_own) seen.push_back(x);
  });
  EXPECT_EQ(seen, items);
}
#endif

TEST_P(Sequential, AppendsOnlyWhatACallFinds) {
  for (const std::size_t size : {0U, 1U, 70001U}) {
    const Ints items = random_ints(size);
    const Device<int> on_device = items;
    Ints expected{5};
    std::copy_if(WHOLE(items), std::back_inserter(expected), Above{0});
    expected.push_back(6);

    Ints actual{5};
    *bc::copy_if(ctl, WHOLE(on_device), std::back_inserter(actual), Above{0}) = 6;
    EXPECT_EQ(actual, expected);
    Device<int> grown{5};
    *bc::ranges::copy_if(ctl, on_device, std::back_inserter(grown), Above{0}).out = 6;
    EXPECT_TRUE(grown == expected);

    // It is shorter than the input.
    List exact(expected.size() - 2);
    EXPECT_EQ(bc::copy_if(ctl, WHOLE(on_device), exact.begin(), Above{0}), exact.end());
    EXPECT_TRUE(std::equal(WHOLE(exact), expected.begin() + 1));
  }
}

TEST_P(Sequential, WritesToStreamsAndToOutputsOfNoItemType) {
  const Device<int> keys{1, 1, 2, 5, 5};
  const std::forward_list<float> values{0.5F, 1, 2, 4, 8.25F};
  std::ostringstream text;
  std::set<int> unique;
  bc::transform(ctl, WHOLE(keys), std::ostream_iterator<int>(text, ","), Linear{2, 1});
  bc::reduce_by_key(ctl, WHOLE(keys), values.begin(), std::inserter(unique, unique.end()),
                    Recorder{&text});
  bc::merge(ctl, WHOLE(keys), values.begin(), std::next(values.begin(), 2), Recorder{&text});
  EXPECT_EQ(text.str(), "3,3,5,11,11,1.5 2 12.25 0.5 1 1 1 2 5 5 ");
  EXPECT_EQ(unique, (std::set{1, 2, 5}));
}

TEST_P(Sequential, RearrangesAndSearchesLists) {
  const Ints items = random_ints(5003);
  List actual(WHOLE(items));
  List expected = actual;
  const auto position = [](const List& list, List::const_iterator it) {
    return std::distance(list.begin(), it);
  };
  EXPECT_EQ(position(actual, bc::remove_if(ctl, WHOLE(actual), Above{0})),
            position(expected, std::remove_if(WHOLE(expected), Above{0})));
  actual.assign(WHOLE(items));
  expected = actual;
  EXPECT_EQ(
      position(actual, bc::rotate(ctl, actual.begin(), std::next(actual.begin(), 9), actual.end())),
      position(expected,
               std::rotate(expected.begin(), std::next(expected.begin(), 9), expected.end())));
  EXPECT_EQ(actual, expected);
  EXPECT_EQ(bc::ranges::min_element(ctl, actual), std::ranges::min_element(actual));
  EXPECT_EQ(bc::inclusive_scan(ctl, WHOLE(actual), actual.begin()), actual.end());
  std::inclusive_scan(WHOLE(expected), expected.begin());
  EXPECT_TRUE(bc::equal(ctl, WHOLE(actual), WHOLE(expected)));
  EXPECT_EQ(actual, expected);
}

TEST_P(Sequential, ReadsTheItemsOfAMap) {
  const std::map<int, int> scores{{1, 5}, {2, 9}, {3, 1}};
  const Host<std::pair<int, int>> expected(WHOLE(scores));
  Device<std::pair<int, int>> rows(scores.size());
  bc::copy(ctl, WHOLE(scores), rows.begin());
  EXPECT_TRUE(rows == expected);
  const auto lower =
      BOLT_LAMBDA((), (const auto& a, const auto& b) { return a.second < b.second; });
  EXPECT_EQ(bc::max_element(ctl, WHOLE(scores), lower), std::max_element(WHOLE(scores), lower));
}

TEST(SequentialOnHost, TakesFromAStreamNoMoreThanTheStandardDoes) {
  std::istringstream text("1 2 3 4 5 6 7 8 9");
  Ints first_two;
  bc::copy_n(Reader(text), 2, std::back_inserter(first_two));
  EXPECT_EQ(first_two, (Ints{1, 2}));
  Reader found = bc::find(Reader(text), Reader(), 5);
  EXPECT_EQ(*found, 5);
  EXPECT_EQ(*++found, 6);
  EXPECT_EQ(bc::find(Reader(text), Reader(), 7), Reader(found));
  auto rest = std::views::istream<int>(text);
  EXPECT_EQ(bc::ranges::reduce(rest), 8 + 9);
  EXPECT_EQ(bc::find(Reader(text), Reader(), 1), Reader());
}

TEST(SequentialOnHost, TakesItemsThatOwnSomethingOrCannotBeAssigned) {
  const std::map<std::string, int> ages{{"a", 3}, {"b", 9}, {"c", 4}};
  std::map<std::string, int> young;
  bc::copy_if(WHOLE(ages), std::inserter(young, young.end()),
              [](const auto& person) { return person.second < 5; });
  EXPECT_EQ(young, (std::map<std::string, int>{{"a", 3}, {"c", 4}}));

  const auto older = [](const auto& a, const auto& b) { return a.second > b.second; };
  EXPECT_EQ(bc::min_element(WHOLE(ages), older), std::min_element(WHOLE(ages), older));
  std::vector<std::pair<std::string, int>> oldest(2);
  bc::partial_sort_copy(WHOLE(ages), WHOLE(oldest), older);
  EXPECT_TRUE(oldest[0].first == "b" && oldest[1].first == "c");

  std::list<std::unique_ptr<int>> owners;
  owners.push_back(std::make_unique<int>(1));
  std::vector<std::unique_ptr<int>> moved;
  bc::move(WHOLE(owners), std::back_inserter(moved));
  EXPECT_TRUE(moved.size() == 1 && *moved[0] == 1 && owners.front() == nullptr);

  std::list<std::string> words{"one", "", "three"};
  Words kept;
  bc::copy_if(std::make_move_iterator(words.begin()), std::make_move_iterator(words.end()),
              std::back_inserter(kept), [](const std::string& word) { return !word.empty(); });
  EXPECT_EQ(kept, (Words{"one", "three"}));
}

TEST(SequentialOnHost, TakesRangesWithNoSize) {
  const Ints items{1, 2, 3, 0, 4};
  Ints out;
  auto leading = items | std::views::take_while(Above{0});
  bc::ranges::transform(leading, std::views::iota(10), std::back_inserter(out), std::plus<>());
  EXPECT_EQ(out, (Ints{11, 13, 15}));

  std::list<std::pair<int, int>> rows{{1, 5}, {2, 5}, {3, 6}};
  const auto tail = bc::ranges::unique(rows, {}, &std::pair<int, int>::second);
  rows.erase(tail.begin(), tail.end());
  EXPECT_EQ(rows, (std::list<std::pair<int, int>>{{1, 5}, {3, 6}}));
}

TEST(SequentialOnHost, WidensAScanForItsOutputAndLeavesValuesAlone) {
  const std::vector<std::uint8_t> bytes{200, 100};
  Ints sums;
  bc::inclusive_scan(WHOLE(bytes), std::back_inserter(sums));
  EXPECT_EQ(sums, (Ints{200, 300}));

  List items{1, 2};
  std::list<List::iterator> places{items.begin(), items.end()};
  EXPECT_EQ(bc::count(WHOLE(places), items.end()), 1);
}

TEST(SequentialOnHost, AFailedCallAppendsNothing) {
  List items{1, 2, 3};
  Ints out;
  EXPECT_THROW(bc::transform(WHOLE(items), std::back_inserter(out),
                             [](int x) { return x < 3 ? x : throw std::range_error(""); }),
               std::range_error);
  EXPECT_TRUE(out.empty());
  EXPECT_REFUSAL(bc::rotate(items.begin(), items.end(), std::next(items.begin())),
                 "the middle iterator is outside the range");
}

}  // namespace
}  // namespace support
