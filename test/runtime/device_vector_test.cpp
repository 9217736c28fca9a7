// device_vector as a container.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <list>
#include <random>
#include <sstream>
#include <utility>

#include "runtime/driver_spy.h"
#include "runtime/support.h"

namespace runtime_test {
namespace {

using Vector = device_vector<int>;
constexpr cl_mem_flags read_write = CL_MEM_READ_WRITE;
constexpr cl_mem_flags wrapping = CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR;

static_assert(std::is_same_v<Vector::size_type, std::size_t> &&
              std::is_same_v<Vector::difference_type, std::ptrdiff_t>);
static_assert(std::is_same_v<Vector::distance_type, std::ptrdiff_t>);
static_assert(std::is_same_v<Vector::const_reference, const int> &&
              std::is_same_v<Vector::pointer, boost::shared_array<int>> &&
              std::is_same_v<Vector::const_pointer, boost::shared_array<const int>>);
static_assert(std::is_convertible_v<int, Vector> && std::is_convertible_v<cl::Buffer, Vector>);
static_assert(std::is_nothrow_move_constructible_v<Vector> &&
              std::is_nothrow_move_assignable_v<Vector>);

cl_mem_flags flags_of(const Vector& v) { return v.getBuffer().getInfo<CL_MEM_FLAGS>(); }
cl_command_queue queue_of(const Vector& v) { return v.begin().storage().queue()(); }

TEST(Vector, StartsEmptyWithoutABuffer) {
  for (Vector v : {Vector(), Vector(0), Vector(control()), on_device({})}) {
    EXPECT_TRUE(v.empty());
    EXPECT_EQ(v.capacity(), 0U);
    EXPECT_EQ(v.begin(), v.end());
    EXPECT_EQ(v.data().get(), nullptr);
    EXPECT_EQ(v.getBuffer()(), nullptr);
  }
}

TEST(Vector, IsMadeFromACountOfAnyIntegerType) {
  EXPECT_EQ(contents(Vector(5, 3)), Ints(5, 3));
  EXPECT_EQ(contents(Vector(std::uint8_t{2})), Ints(2));
  EXPECT_EQ(contents(device_vector<std::size_t>(std::size_t{2}, std::size_t{7})),
            std::vector<std::size_t>(2, 7));
  EXPECT_EQ(Vector(5L, 3, read_write, false).capacity(), 5U);
  EXPECT_EQ(flags_of(Vector(5, 3, CL_MEM_READ_ONLY)), cl_mem_flags{CL_MEM_READ_ONLY});
}

template <std::size_t Bytes>
void expect_fills() {
  std::array<unsigned char, Bytes> value{};
  std::iota(value.begin(), value.end(), 1);
  const std::size_t count = (std::size_t{3} << 19) / Bytes + 1;
  device_vector<decltype(value)> v(1);
  v.resize(count + 1, value);
  std::vector expected(count + 1, value);
  expected[0] = {};
  EXPECT_TRUE(contents(v) == expected) << Bytes << " bytes";
}

TEST(Vector, FillsElementsOfAnySize) {
  expect_fills<3>();
  expect_fills<128>();
  expect_fills<4096>();
}

TEST(Vector, CopiesAnyRange) {
  Ints host = iota(4);
  const std::list<short> list(host.begin(), host.end());
  std::istringstream text("0 1 2 3");
  const Vector source = on_device(iota(6));
  const std::array copies = {Vector(host.begin(), host.end()),
                             Vector(host.data(), 4),
                             Vector(host.cbegin(), 4, read_write | CL_MEM_COPY_HOST_PTR),
                             Vector(list.begin(), list.end()),
                             Vector(list.begin(), 4),
                             Vector(std::istream_iterator<int>(text), std::istream_iterator<int>()),
                             Vector(source.begin(), source.end() - 2)};
  host[0] = 9;
  for (const Vector& copy : copies) {
    EXPECT_EQ(contents(copy), iota(4));
    EXPECT_EQ(copy.capacity(), 4U);
  }
  EXPECT_EQ(contents(Vector(source.rbegin(), 2)), (Ints{5, 4}));
  EXPECT_EQ(contents(device_vector<double>(source.begin() + 4, source.end())),
            (std::vector{4.0, 5.0}));
}

TEST(Vector, CopiesFromAnotherContext) {
  const Vector source = on_device(iota(6));
  EXPECT_EQ(contents(Vector(source.begin() + 4, source.end(), read_write, foreign_queue())),
            (Ints{4, 5}));
}

TEST(Vector, SkipsTheCopyWhenAskedTo) {
  const Ints host = iota(4);
  const DriverSpy spy;
  EXPECT_EQ(Vector(host.begin(), 4, read_write, false).size(), 4U);
  EXPECT_EQ(spy.writes, 0);
}

TEST(Vector, HoldsBools) {
  const std::vector<bool> bits = {true, false, true};
  device_vector<bool> v(bits.begin(), bits.end());
  v[1] = true;
  v.push_back(false);
  EXPECT_EQ(std::vector<bool>(v.cbegin(), v.cend()), (std::vector{true, true, true, false}));
}

TEST(Vector, WrapsHostMemoryOnlyWhenAskedTo) {
  Ints host = iota(4);
  Vector v(host.begin(), host.end(), wrapping);
  v[1] = 7;
  EXPECT_EQ(v.data().get(), host.data());
  EXPECT_EQ(host, (Ints{0, 7, 2, 3}));
  EXPECT_EQ(Vector(host.data(), 4, wrapping, false).data().get(), host.data());
  EXPECT_REFUSED(v.resize(2), "wraps host memory");
  EXPECT_REFUSED(v.push_back(1), "wraps host memory");

  Vector copy = v;
  copy[0] = 5;
  copy.resize(5);
  EXPECT_EQ(contents(copy), (Ints{5, 7, 2, 3, 0}));
  EXPECT_EQ(v[0], 0);
}

TEST(Vector, CannotWrapWhatIsNotItsArray) {
  const std::list<int> list(3);
  EXPECT_REFUSED(Vector(list.begin(), list.end(), wrapping), "contiguous host range");
  EXPECT_REFUSED(Vector(3, 0, wrapping), "contiguous host range");
}

TEST(Vector, AdoptsABuffer) {
  const cl::Buffer buffer(control::getDefault().getContext(), read_write, 3 * sizeof(int) + 1);
  const Vector v(buffer);
  EXPECT_EQ(v.size(), 3U);
  EXPECT_EQ(v.getBuffer()(), buffer());
  EXPECT_TRUE(Vector(cl::Buffer()).empty());
  EXPECT_REFUSED(Vector(buffer, foreign_queue()), "another context");
}

TEST(Vector, CopiesAreDeepAndTakeTheQueueAndFlags) {
  Vector source(2, 1, CL_MEM_READ_ONLY, true, foreign_queue());
  source[1] = 2;
  const Vector constructed = source;
  Vector assigned(9);
  assigned = source;
  source[0] = 3;
  for (const Vector* copy : {&constructed, &std::as_const(assigned)}) {
    EXPECT_EQ(contents(*copy), (Ints{1, 2}));
    EXPECT_EQ(queue_of(*copy), foreign_queue()());
    EXPECT_EQ(flags_of(*copy), cl_mem_flags{CL_MEM_READ_ONLY});
  }
  assigned = std::as_const(assigned);
  EXPECT_EQ(contents(assigned), (Ints{1, 2}));
}

TEST(Vector, KeepsItsBufferWhenAssignedAsManyElements) {
  const cl::Buffer buffer = Vector(2).getBuffer();
  Vector v(buffer);
  const Vector same_buffer(buffer);
  const Vector near{1, 2};
  const Vector far({3, 4}, foreign_queue());
  for (const Vector* source : {&near, &far, &same_buffer}) {
    const Ints expected = *source;
    v = *source;
    EXPECT_EQ(v.getBuffer()(), buffer());
    EXPECT_EQ(contents(same_buffer), expected);
  }
}

TEST(Vector, GrowsByResizeInFewAllocations) {
  Vector v;
  DriverSpy spy;
  for (int i = 0; i < 256; ++i) v.resize(v.size() + 1, i);
  EXPECT_EQ(spy.allocations, 9);
  spy.failing_allocations = 2;
  v.resize(257, 256);
  EXPECT_EQ(v.capacity(), 257U) << "without room to double, it takes what it needs";
  EXPECT_EQ(contents(v), iota(257));
}

TEST(Vector, MovesAndSwapsWithoutAllocating) {
  Vector a(2, 1);
  Vector b(3, 2, read_write, true, foreign_queue());
  const DriverSpy spy;
  a.swap(b);
  EXPECT_EQ(contents(a), Ints(3, 2));
  EXPECT_EQ(queue_of(a), foreign_queue()());
  const Vector moved = std::move(b);
  EXPECT_EQ(contents(moved), Ints(2, 1));
  EXPECT_EQ(spy.allocations, 0);
  b.assign(1, 4);  // NOLINT(bugprone-use-after-move): it stays usable
  EXPECT_EQ(contents(b), Ints{4});
}

TEST(Vector, FollowsBoltsCapacityRules) {
  Vector v(3, 1);
  v.push_back(2);
  EXPECT_EQ(v.capacity(), 6U);
  v.reserve(7);
  v.reserve(2);
  EXPECT_EQ(v.capacity(), 7U);
  v.resize(v.capacity(), 3);
  EXPECT_EQ(contents(v), (Ints{1, 1, 1, 2, 3, 3, 3}));
  v.assign(9, 4);
  EXPECT_EQ(v.capacity(), 9U);
  v.assign(2, 5);
  EXPECT_EQ(v.capacity(), 9U);
  v.shrink_to_fit();
  EXPECT_EQ(v.capacity(), 2U);
  EXPECT_EQ(contents(v), Ints(2, 5));
  v.clear();
  EXPECT_EQ(v.capacity(), 0U);
  v.pop_back();
  EXPECT_TRUE(v.empty());
}

TEST(Vector, HasAFrontAndABack) {
  Vector v(3);
  v.front() = 1;
  v.back() = 2;
  EXPECT_EQ(std::as_const(v).front(), 1);
  EXPECT_EQ(std::as_const(v).back(), 2);
}

TEST(Vector, InsertAndEraseReturnTheStandardsPositions) {
  Vector v = on_device(iota(6));
  EXPECT_EQ(v.insert(v.cbegin() + 2, 9), v.begin() + 2);
  EXPECT_EQ(*v.erase(v.cbegin() + 2), 2);
  EXPECT_EQ(v.erase(v.cbegin() + 1, v.cbegin() + 4), v.begin() + 1);
  EXPECT_EQ(contents(v), (Ints{0, 4, 5}));
}

TEST(Vector, TakesRangesOfItself) {
  Vector v = on_device(iota(3));
  v.reserve(10);
  v.insert(v.begin() + 1, v.begin(), v.end());
  EXPECT_EQ(contents(v), (Ints{0, 0, 1, 2, 1, 2}));
  v.assign(v.begin() + 1, v.end() - 1);
  EXPECT_EQ(contents(v), (Ints{0, 1, 2, 1}));
}

/// One random change, made alike to a device_vector and a std::vector.
template <class Container>
void change(Container& v, std::minstd_rand random) {
  const auto below = [&](std::size_t limit) { return static_cast<std::size_t>(random() % limit); };
  const auto at = [&](std::size_t index) { return v.begin() + static_cast<std::ptrdiff_t>(index); };
  const int value = static_cast<int>(below(1000));
  const std::size_t count = below(20);
  const std::size_t first = below(v.size() + 1);
  const std::size_t last = first + below(v.size() - first + 1);
  const Ints range = iota(count);
  switch (below(10)) {
    case 0:
      v.push_back(value);
      break;
    case 1:
      if (!v.empty()) v.pop_back();
      break;
    case 2:
      v.insert(at(first), value);
      break;
    case 3:
      v.insert(at(first), count, value);
      break;
    case 4:
      v.insert(at(first), range.begin(), range.end());
      break;
    case 5:
      v.erase(at(first), at(last));
      break;
    case 6:
      v.resize(first + count, value);
      break;
    case 7:
      v.assign(range.begin(), range.end());
      break;
    case 8:
      v.shrink_to_fit();
      break;
    default:
      std::fill(at(first), at(last), value);
  }
}

TEST(Vector, AgreesWithStdVectorOverRandomChanges) {
  for (const cl_command_queue_properties order :
       {0U, unsigned{CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}}) {
    Vector v{control(second_queue(order))};
    Ints expected;
    std::mt19937 seeds(static_cast<unsigned>(order));
    for (int step = 0; step < 600; ++step) {
      const std::minstd_rand random(seeds());
      change(v, random);
      change(expected, random);
      ASSERT_EQ(Ints(v.cbegin(), v.cend()), expected) << "step " << step;
    }
    EXPECT_EQ(contents(v), expected);
  }
}

TEST(Vector, RefusesBadPositions) {
  Vector v = on_device(iota(3));
  Vector other(3);
  const Ints host(2);
  EXPECT_REFUSED(v[3] = 1, "index 3 is out of range for a device_vector of 3 elements");
  EXPECT_REFUSED(*(v.cbegin() - 1), "index -1");
  EXPECT_REFUSED(v.insert(other.begin(), 1), "another device_vector");
  EXPECT_REFUSED(v.insert(Vector::iterator(), 2, 1), "another device_vector");
  EXPECT_REFUSED(v.insert(v.end() + 1, 1), "[4, 4) is not inside");
  EXPECT_REFUSED(v.erase(v.end()), "not inside");
  EXPECT_REFUSED(v.erase(v.end(), v.begin()), "not inside");
  EXPECT_REFUSED(v.erase(v.begin(), other.end()), "another device_vector");
  EXPECT_REFUSED(v.assign(v.begin(), other.end()), "another device_vector");
  EXPECT_REFUSED(v.assign(other.begin(), other.end() + 1), "not inside");
  EXPECT_REFUSED(v.assign(host.end(), host.begin()), "last comes before its first");
  EXPECT_EQ(contents(v), iota(3));
}

TEST(Vector, TakesListsAndStandardVectors) {
  Vector v{4, 5};
  v.insert(v.begin() + 1, {6, 7});
  v.emplace(v.begin(), 3);
  EXPECT_EQ(v.emplace_back(8), 8);
  const Ints copy = v;
  EXPECT_EQ(copy, (Ints{3, 4, 6, 7, 5, 8}));
  v = {1};
  EXPECT_EQ(contents(v), Ints{1});
  v = copy;
  EXPECT_EQ(contents(v), copy);
  EXPECT_EQ(contents(Vector(copy)), copy);
  v = {};
  EXPECT_TRUE(static_cast<Ints>(v).empty());
}

TEST(Vector, ComparesAsAStandardVector) {
  const Vector v{1, 2};
  EXPECT_TRUE(v == Vector({1, 2}) && v == Ints({1, 2}) && Ints({1, 2}) == v);
  EXPECT_TRUE(v != Vector({1, 3}) && v != Ints({1, 2, 3}));
  EXPECT_TRUE(v < Vector({1, 2, 0}) && v > Vector({0, 9}) && v >= Vector());
}

TEST(Vector, AtChecksItsIndex) {
  Vector v{1, 2};
  v.at(1) = 5;
  EXPECT_EQ(std::as_const(v).at(1), 5);
  EXPECT_THROW(v.at(2), std::out_of_range);
}

TEST(Vector, RefusesSizesOverItsMaximum) {
  Vector v = on_device(iota(3));
  EXPECT_EQ(
      v.max_size(),
      control::getDefault().getDevice().getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() / sizeof(int));
  for (const std::size_t count : {v.max_size() + 1, std::size_t{1} << 62, ~std::size_t{0}}) {
    EXPECT_REFUSED(Vector(count, 0), "max_size()");
    EXPECT_REFUSED(v.reserve(count), "max_size()");
    EXPECT_REFUSED(v.resize(count), "max_size()");
    EXPECT_REFUSED(v.insert(v.begin(), count, 0), "max_size()");
  }
  EXPECT_EQ(contents(v), iota(3));
}

TEST(Vector, KeepsItsElementsWhenItCannotGrow) {
  Vector v = on_device(iota(3));
  v[0] = 7;
  DriverSpy spy;
  spy.failing_allocations = 6;
  EXPECT_REFUSED(v.push_back(1), "out of memory");
  EXPECT_REFUSED(v.assign(9, 1), "out of memory");
  EXPECT_REFUSED(v.insert(v.begin(), 1), "out of memory");
  v.push_back(3);
  EXPECT_EQ(contents(v), (Ints{7, 1, 2, 3}));
}

}  // namespace
}  // namespace runtime_test
