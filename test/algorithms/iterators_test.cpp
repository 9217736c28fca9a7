// Every kind of iterator, in the algorithms and in host code.
#include <deque>
#include <iterator>

#include "algorithms/catalogue.h"

BOLT_FUNCTOR(
    Halve, struct Halve {
      typedef int result_type;  // NOLINT(modernize-use-using): as in Bolt programs, and as wrong
      float operator()(int x) const { return (float)x / 2; }
    };);

BOLT_FUNCTOR(
    Step, struct Step {
      int position;
      Step(int at = 0) : position(at) {}
      Step operator+(const Step& other) const { return {position + 10 * other.position}; }
    };);

namespace support {
namespace {

using bolt::cl::make_constant_iterator;
using bolt::cl::make_counting_iterator;
using bolt::cl::make_permutation_iterator;
using bolt::cl::make_transform_iterator;

/// Replaces each input by a nest of fancy iterators, with an offset or state at every level.
template <class It>
auto disguised(Operands<It> r) {
  const std::ptrdiff_t n = r.keys.size();
  const auto span = [&](auto first) { return Span<decltype(first)>{first, first + n}; };
  const auto positions = make_counting_iterator(-5) + 2;
  const auto keys =
      make_transform_iterator(make_permutation_iterator(r.keys.first, positions) + 1, Linear{2, 1});
  const auto values = make_permutation_iterator(
      make_transform_iterator(r.values.first - 1, Linear{-3, 2}) + 1, r.map.first);
  const auto reflected = make_transform_iterator(positions, Linear{-1, static_cast<int>(n) - 1});
  const auto stencil = make_constant_iterator(2) + 4;
  return Operands<std::decay_t<decltype(keys)>, std::decay_t<decltype(values)>,
                  std::decay_t<decltype(reflected)>, std::decay_t<decltype(stencil)>, It>{
      span(keys + 2), span(values), span(reflected + 3), span(stencil), r.out, r.wide};
}

std::vector<Entry<WithControl, Device>> on_fancy_iterators() {
  std::vector<Entry<WithControl, Device>> entries;
  add_readers([&]<class Call>(const char* name, Call /*stateless*/) {
    entries.emplace_back(name, [](auto lib, auto r) { return Call()(lib, disguised(r)); });
  });
  return entries;
}

template <template <class> class Memory>
std::vector<Entry<WithControl, Memory>> on_iterators_of() {
  std::vector<Entry<WithControl, Memory>> entries;
  add_readers(appending_to(entries));
  add_writers(appending_to(entries));
  return entries;
}

ENTRY_SUITE(FancyInputs, on_fancy_iterators(), every_mode());
ENTRY_SUITE(Vectors, on_iterators_of<Host>(), every_mode());
ENTRY_SUITE(Deques, on_iterators_of<Deque>(), every_mode());
BACKEND_SUITE(Iterators, every_mode());
BACKEND_SUITE(MixedIterators, every_strategy());

TEST_P(FancyInputs, MeanWhatTheyDoOnTheHost) {
  for (const std::size_t size : {0U, 1U, 20'011U}) entry.expect_as_standard({ctl}, size);
}

TEST_P(Vectors, GiveTheStandardsAnswers) {
  for (const std::size_t size : {0U, 1U, 20'011U}) entry.expect_as_standard({ctl}, size);
}

TEST_P(Deques, GiveTheStandardsAnswers) {
  for (const std::size_t size : {0U, 1U, 5003U}) entry.expect_as_standard({ctl}, size);
}

TEST_P(MixedIterators, HostDeviceAndFancyInOneCall) {
  const Ints map = shuffled_indices(9001);
  const Ints items = random_ints(9001);
  const Device<int> on_device(items.begin(), items.end());
  const auto scan = [&](auto lib, auto elements, const auto& out) {
    const auto keys = make_transform_iterator(make_counting_iterator(0) + 9, Above{5000});
    lib.inclusive_scan_by_key(keys, keys + 9000,
                              make_permutation_iterator(elements, map.cbegin()) + 1, out);
  };
  Ints expected(9000);
  scan(Standard(), items.data(), expected.data());
  Deque<int> out(9000);
  scan(Bolt<WithControl>{{ctl}}, on_device.cbegin(), out.begin());
  EXPECT_TRUE(holds(out, expected));
}

TEST_P(Iterators, ReversedOnTheHost) {
  const auto backwards = [](auto lib, auto in, auto out) {
    const std::reverse_iterator first(in.end());
    lib.inclusive_scan(first, first + in.size(), std::reverse_iterator(out.end()));
    lib.sort(first, first + in.size());
  };
  compare<Host>(Bolt<WithControl>{{ctl}}, 3, backwards, random_ints(5003), room<int>(5003));
}

TEST_P(Iterators, ReversedOnTheDevice) {
  Ints expected = random_ints(9001);
  Device<int> items(expected.begin(), expected.end());
  const auto backwards = [](auto lib, auto& range) {
    lib.sort(range.rbegin() + 3, range.rend() - 500);
    lib.inclusive_scan(range.crbegin() + 1, range.crend() - 2, range.rbegin() + 1);
  };
  backwards(Standard(), expected);
  backwards(Bolt<WithControl>{{ctl}}, items);
  EXPECT_TRUE(holds(items, expected));
}

TEST_P(Iterators, VectorOfBool) {
  const Ints numbers = random_ints(20'011);
  std::vector<bool> expected = mapped(numbers, Above{500});
  std::vector<bool> bits(numbers.size());
  bolt::cl::transform(ctl, numbers.begin(), numbers.end(), bits.begin(), Above{500});
  EXPECT_EQ(bits, expected);
  EXPECT_EQ(bolt::cl::count(ctl, bits.cbegin() + 3, bits.cend(), true),
            std::count(expected.begin() + 3, expected.end(), true));
  bolt::cl::sort(ctl, bits.begin() + 5, bits.end() - 7);
  std::sort(expected.begin() + 5, expected.end() - 7);
  EXPECT_EQ(bits, expected);
}

TEST_P(Iterators, CountingFloatsAndStructs) {
  Host<float> floats(3);
  bolt::cl::copy_n(ctl, make_counting_iterator(0.5F) + 2, 3, floats.begin());
  EXPECT_EQ(floats, (Host<float>{2.5F, 3.5F, 4.5F}));
  Host<Step> steps(2);
  bolt::cl::copy_n(ctl, make_counting_iterator(Step(1)) + 2, 2, steps.begin());
  EXPECT_TRUE(holds(steps, Host<Step>{21, 31}));
}

TEST_P(Iterators, TransformedItemsHaveTheTypeOfTheCall) {
  const Ints odd{1, 3, 5};
  const auto halves = make_transform_iterator<Halve>(odd.begin());
  static_assert(std::is_same_v<decltype(bolt::cl::reduce(halves, halves)), float>);
  EXPECT_EQ(bolt::cl::reduce(ctl, halves, halves + 3), 4.5F);
}

TEST_P(Iterators, ProxiesServeAsValues) {
  const Ints host{2, 3, 3, 7};
  Device<int> items(host.begin(), host.end());
  static_assert(
      std::is_same_v<decltype(bolt::cl::reduce(host.begin(), host.end(), items[0])), int>);
  EXPECT_EQ(bolt::cl::reduce(ctl, items.begin(), items.end(), items[3]), 22);
  EXPECT_EQ(bolt::cl::count(ctl, items.begin(), items.end(), items[1]), 2);
  EXPECT_TRUE(bolt::cl::binary_search(ctl, items.begin(), items.end(), items.back()));
  const auto constant = make_constant_iterator(items[0]);
  const auto counting = make_counting_iterator(items[0]);
  bolt::cl::exclusive_scan(ctl, items.begin(), items.end(), items.begin(), items[3]);
  EXPECT_TRUE(holds(items, Ints{7, 9, 12, 15}));
  EXPECT_EQ(constant[1], 2);
  EXPECT_EQ(counting[1], 3);
}

TEST_P(Iterators, WriteOnlyVectorsTakePartialOutputs) {
  const Ints items{5, 6};
  const Ints map{1, 0};
  Device<int> out(4, 9, CL_MEM_WRITE_ONLY);
  bolt::cl::scatter(ctl, items.begin(), items.end(), map.begin(), out.begin());
  bolt::cl::gather_if(ctl, map.begin(), map.end(), map.begin(), items.begin(), out.begin() + 2);
  EXPECT_TRUE(holds(out, Ints{6, 5, 6, 9}));
}

TEST_P(Iterators, VectorsServeInAnyRoleWhateverTheirFlags) {
  for (const cl_mem_flags flags :
       std::to_array<cl_mem_flags>({CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY})) {
    Device<int> items(5, 9, flags);
    bolt::cl::fill(ctl, items.begin() + 2, items.end() - 1, 2);
    bolt::cl::sort(ctl, items.begin() + 1, items.end());
    EXPECT_TRUE(holds(items, Ints{9, 2, 2, 9, 9}));
    EXPECT_EQ(bolt::cl::reduce(ctl, items.begin() + 1, items.end()), 22);
  }
}

/// Checks every operator of a random-access iterator whose first four items are `items`.
template <std::random_access_iterator It>
void expect_walks_over(It first, const Ints& items) {
  const It last = first + 4;
  EXPECT_EQ(Ints(first, last), items);
  EXPECT_EQ(first[2], items[2]);
  EXPECT_EQ(bolt::cl::distance(first, last), 4);
  EXPECT_EQ(first - last, -4);
  EXPECT_TRUE(first != last && first < last && last > first && first <= last - 4 &&
              last >= 4 + first);
  It it = first;
  EXPECT_TRUE(it++ == first);
  EXPECT_TRUE(++it == first + 2);
  EXPECT_TRUE(it-- == first + 2);
  EXPECT_TRUE(--it == first);
  EXPECT_EQ(*(it += 3), items[3]);
  EXPECT_EQ(*(it -= 2), items[1]);
  it = last;
  EXPECT_TRUE(it == last);
}

TEST(FancyIterators, ConstantAndCounting) {
  expect_walks_over(bolt::cl::constant_iterator<int>(7), {7, 7, 7, 7});
  expect_walks_over(bolt::cl::constant_iterator<int>(7, control::getDefault()), {7, 7, 7, 7});
  expect_walks_over(bolt::cl::counting_iterator<int>(-1) + 2, {1, 2, 3, 4});
  expect_walks_over(bolt::cl::counting_iterator<int>(5, control::getDefault()), {5, 6, 7, 8});
  EXPECT_EQ((make_constant_iterator(7) + 3).m_Index, 3);
  EXPECT_EQ((make_counting_iterator(7) + 3).m_Index, 3);
  EXPECT_EQ(*(make_counting_iterator(cl_long{1}) + (std::int64_t{1} << 33)),
            (std::int64_t{1} << 33) + 1);
}

TEST(FancyIterators, Transform) {
  const Ints items{1, 2, 3, 4};
  Device<int> on_device(items.begin(), items.end());
  const auto it = make_transform_iterator(items.begin(), Linear{2, 1});
  expect_walks_over(it, {3, 5, 7, 9});
  expect_walks_over(make_transform_iterator(on_device.begin(), Linear{2, 1}), {3, 5, 7, 9});
  EXPECT_EQ((it + 2).base(), items.begin() + 2);
  EXPECT_EQ(it.functor().factor, 2);

  using Negated = bolt::cl::transform_iterator<bolt::cl::negate<int>, const int*>;
  expect_walks_over(Negated(items.data()), {-1, -2, -3, -4});
  EXPECT_TRUE(Negated() == Negated());
}

TEST(FancyIterators, Permutation) {
  const Ints items{10, 11, 12};
  const Ints map{2, 0, 2, 1};
  Device<int> on_device(items.begin(), items.end());
  const auto it = make_permutation_iterator(items.begin(), map.begin());
  expect_walks_over(it, {12, 10, 12, 11});
  expect_walks_over(make_permutation_iterator(on_device.cbegin(), map.begin()), {12, 10, 12, 11});
  EXPECT_EQ((it + 2).base(), map.begin() + 2);
  EXPECT_TRUE(it + 4 == make_permutation_iterator(items.end(), map.end()));

  const bolt::cl::permutation_iterator<Device<int>::const_iterator, Ints::const_iterator>
      read_only = make_permutation_iterator(on_device.begin(), map.begin());
  expect_walks_over(read_only, {12, 10, 12, 11});
}

template <class It, class Tag>
concept has_fancy_tag = requires(bolt::cl::iterator_category<It>::type category,
                                 bolt::cl::iterator_difference<It>::type difference) {
  { category } -> std::same_as<Tag&>;
  { difference } -> std::same_as<std::ptrdiff_t&>;
} && std::derived_from<Tag, bolt::cl::fancy_iterator_tag>;

using DeviceInts = Device<int>::iterator;
using Halves = bolt::cl::transform_iterator<Halve, DeviceInts>;

static_assert(std::derived_from<bolt::cl::fancy_iterator_tag, std::random_access_iterator_tag>);
static_assert(has_fancy_tag<bolt::cl::constant_iterator<int>, bolt::cl::constant_iterator_tag>);
static_assert(has_fancy_tag<bolt::cl::counting_iterator<int>, bolt::cl::counting_iterator_tag>);
static_assert(has_fancy_tag<Halves, bolt::cl::transform_iterator_tag>);
static_assert(has_fancy_tag<bolt::cl::permutation_iterator<DeviceInts, int*>,
                            bolt::cl::permutation_iterator_tag>);
static_assert(std::is_same_v<bolt::cl::iterator_value<Halves>::type, float>);
static_assert(std::is_same_v<bolt::cl::iterator_reference<int*>::type, int&>);
static_assert(std::is_same_v<bolt::cl::iterator_pointer<int*>::type, int*>);
static_assert(std::is_same_v<bolt::cl::iterator_traits<const int*>::value_type, int>);
static_assert(std::is_same_v<bolt::cl::memory_system<Halves>::type, bolt::cl::device_vector_tag>);

// Argument-dependent lookup on Bolt's iterators must find none of its algorithms.
template <class It>
constexpr bool finds_gather = requires(It it, int* out) { gather(it, it, it, out); };
static_assert(!finds_gather<DeviceInts> && !finds_gather<bolt::cl::counting_iterator<int>>);

}  // namespace
}  // namespace support
