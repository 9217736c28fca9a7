// device_vector's iterators and its proxy reference.
#include <algorithm>
#include <iterator>
#include <random>
#include <sstream>
#include <type_traits>

#include "runtime/support.h"

namespace bolt::cl {
/// Stands for the library's algorithms, which lookup through an iterator must not find.
template <class It>
void lookup_probe(It it);
}  // namespace bolt::cl

namespace runtime_test {
namespace {

using Vector = device_vector<int>;
namespace detail = bolt::cl::detail;

template <class It>
using CategoryOf = std::iterator_traits<It>::iterator_category;

template <class It>
constexpr bool is_proper_iterator = std::random_access_iterator<It> &&
                                    std::is_same_v<CategoryOf<It>, bolt::cl::device_vector_tag> &&
                                    std::is_same_v<std::iter_difference_t<It>, std::ptrdiff_t>;

static_assert(is_proper_iterator<Vector::iterator> && is_proper_iterator<Vector::const_iterator>);
static_assert(is_proper_iterator<Vector::reverse_iterator> &&
              is_proper_iterator<Vector::const_reverse_iterator>);
static_assert(is_proper_iterator<device_vector<bool>::iterator>);
static_assert(std::sortable<Vector::iterator> &&
              !std::indirectly_writable<Vector::const_iterator, int>);
static_assert(std::is_base_of_v<std::random_access_iterator_tag, bolt::cl::device_vector_tag>);
static_assert(!std::is_convertible_v<Vector::const_iterator, Vector::iterator>);
static_assert(detail::is_reversed_device_iterator<Vector::reverse_iterator> &&
              !detail::is_reversed_device_iterator<Vector::const_iterator>);

template <class T>
concept FindsAlgorithms = requires(T value) { lookup_probe(value); };
static_assert(FindsAlgorithms<Vector*>);
static_assert(!FindsAlgorithms<Vector::iterator> && !FindsAlgorithms<Vector::reference>);

/// Has only member operators, which no conversion reaches, and no default constructor.
struct Ranked {
  Ranked(int rank) : rank(rank) {}
  bool operator<(const Ranked& other) const { return rank < other.rank; }
  bool operator==(const Ranked& other) const { return rank == other.rank; }
  int rank;
};
static_assert(std::random_access_iterator<device_vector<Ranked>::iterator>);

TEST(Reference, ConvertsAndAssigns) {
  Vector v(3, 7);
  v[0] = 1;
  v[1] = v[0];
  v[0] = 2;
  EXPECT_EQ(contents(v), (Ints{2, 1, 7}));
  EXPECT_EQ(v[0] * v[2] + v[1], 15);
  EXPECT_TRUE(v[1] < v[0]);
  std::ostringstream text;
  text << v[2];
  EXPECT_EQ(text.str(), "7");
}

TEST(Reference, AssignsAcrossVectorsAndTypes) {
  Vector from(2, 5);
  device_vector<long> to(2);
  to[1] = from[0];
  EXPECT_EQ(contents(to), (std::vector<long>{0, 5}));
}

TEST(Reference, KnowsItsPlace) {
  Vector v(3);
  EXPECT_EQ(&v[2].getContainer(), &v);
  EXPECT_EQ(v[2].getIndex(), 2U);
}

TEST(Iterator, IsAContainerAndAnIndex) {
  Vector v = on_device(iota(5));
  const Vector::iterator it(v, 2);
  EXPECT_EQ(*it, 2);
  EXPECT_EQ(it.m_Index, 2);
  EXPECT_EQ(&it.getContainer(), &v);
  EXPECT_EQ(it.base(), it);
  EXPECT_EQ(it.distance_to(v.end()), 3);
  EXPECT_EQ(it.storage().size_bytes(), 5 * sizeof(int));
}

TEST(Iterator, Moves) {
  Vector v = on_device(iota(5));
  auto it = v.begin();
  EXPECT_EQ(*it++, 0);
  EXPECT_EQ(*++it, 2);
  EXPECT_EQ(*it--, 2);
  EXPECT_EQ(*--it, 0);
  EXPECT_EQ(*(it += 4), 4);
  EXPECT_EQ(*(it -= 1), 3);
  EXPECT_EQ(it[-2], 1);
  EXPECT_EQ(1 + it, v.end() - 1);
}

TEST(Iterator, MixesWithItsConstForm) {
  Vector v(4);
  const Vector::const_iterator first = v.begin();
  EXPECT_TRUE(first == v.begin() && v.begin() == first && v.end() != first);
  EXPECT_TRUE(first < v.end() && v.end() > first && v.begin() <= first);
  EXPECT_EQ(v.end() - first, 4);
  EXPECT_EQ(first - v.end(), -4);
}

TEST(Iterator, OfDifferentContainersAreUnequal) {
  Vector a(4);
  Vector b(4);
  EXPECT_NE(a.begin(), b.begin());
  EXPECT_NE(a.rbegin(), b.crbegin());
}

TEST(Iterator, AssignmentRebindsAndLeavesBothContainersAlone) {
  Vector a(2, 1);
  Vector b(3, 2);
  Vector::iterator it;
  EXPECT_EQ(it, Vector::iterator());
  it = a.begin();
  it = b.begin();
  *it = 9;
  EXPECT_EQ(contents(a), (Ints{1, 1}));
  EXPECT_EQ(contents(b), (Ints{9, 2, 2}));
}

TEST(Iterator, ReversedAddressesTheElementBefore) {
  Vector v = on_device(iota(5));
  const Vector::reverse_iterator it(v, 3);
  EXPECT_EQ(*it, 2);
  EXPECT_EQ(it.getIndex(), 2);
  EXPECT_EQ(it.base(), v.begin() + 3);
  EXPECT_EQ(it[1], 1);
  EXPECT_EQ(it.distance_to(v.rend()), 3);
  EXPECT_LT(v.rbegin(), it);
  EXPECT_EQ(Ints(v.rbegin(), v.rend()), (Ints{4, 3, 2, 1, 0}));
  EXPECT_EQ(Ints(v.crbegin(), v.crend()), (Ints{4, 3, 2, 1, 0}));
}

TEST(Iterator, ReversedKeepsItsPlaceWhenMadeConst) {
  Vector v = on_device(iota(5));
  const Vector::const_reverse_iterator it = v.rbegin();
  EXPECT_EQ(*it, 4);
  EXPECT_EQ(it, v.rbegin());
}

TEST(Iterator, WorksInStandardAlgorithms) {
  Ints shuffled = iota(500);
  std::ranges::shuffle(shuffled,
                       std::minstd_rand(1));  // NOLINT(bugprone-random-generator-seed): repeatable
  Vector v = on_device(shuffled);
  std::sort(v.begin(), v.end());  // NOLINT(modernize-use-ranges): the classic form is under test
  EXPECT_EQ(contents(v), iota(500));
  std::stable_sort(v.rbegin(), v.rend());  // NOLINT(modernize-use-ranges): as above
  std::ranges::reverse(v);
  EXPECT_EQ(contents(v), iota(500));
  EXPECT_EQ(std::accumulate(v.cbegin(), v.cend(), 0), 499 * 250);
}

struct Careless {
  int id;
  // NOLINTNEXTLINE(readability-make-member-function-const): as in old programs
  bool operator==(const Careless& other) { return id == other.id; }
};

TEST(Iterator, ProxyReachesOperatorsThatAreNotConst) {
  Careless two{2};
  device_vector<Careless> v(1, Careless{1});
  EXPECT_TRUE(v[0] != two && two != v[0]);
  EXPECT_FALSE(v[0] == two || two == v[0]);
}

TEST(Iterator, SortsClassesByTheirMemberOperators) {
  const Ints ranks = {3, 1, 2};
  device_vector<Ranked> v(ranks.begin(), ranks.end());
  std::sort(v.begin(), v.end());  // NOLINT(modernize-use-ranges): Ranked has only operator<
  EXPECT_EQ(v.begin()->rank, 1);
  EXPECT_TRUE(v[1] == Ranked(2) && Ranked(2) != v[2]);
}

}  // namespace
}  // namespace runtime_test
