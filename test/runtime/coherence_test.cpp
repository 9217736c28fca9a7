// A device_vector never shows a stale value, whether it is cached, mapped or shared.
#include <algorithm>
#include <array>
#include <random>
#include <utility>

#include "runtime/driver_spy.h"
#include "runtime/page_cache.h"
#include "runtime/support.h"

namespace runtime_test {
namespace {

using bolt::cl::detail::Access;
using bolt::cl::detail::BufferUse;
using bolt::cl::detail::PageCache;
using Vector = device_vector<int>;

const cl::CommandQueue& default_queue() { return control::getDefault().getCommandQueue(); }

/// Sets one element behind the library's back.
void poke(const cl::Buffer& buffer, std::size_t index, int value,
          const cl::CommandQueue& queue = default_queue()) {
  queue.enqueueWriteBuffer(buffer, CL_TRUE, index * sizeof(int), sizeof(int), &value);
  queue.finish();
}

int peek(const cl::Buffer& buffer, std::size_t index) {
  int value = 0;
  default_queue().enqueueReadBuffer(buffer, CL_TRUE, index * sizeof(int), sizeof(int), &value);
  return value;
}

/// An algorithm that has begun to write the elements from `first` up to `last`.
BufferUse writing(Vector& v, std::size_t first, std::size_t last,
                  const cl::CommandQueue& queue = default_queue()) {
  return {v.begin().storage().memory(),
          queue,
          Access::read_write,
          {first * sizeof(int), last * sizeof(int)}};
}

/// One that may write any of them.
BufferUse scattering(Vector& v) {
  return {v.begin().storage().memory(), default_queue(), Access::write_some};
}

/// Sets one element as an algorithm on the whole vector would.
void device_call(Vector& v, std::size_t index, int value,
                 const cl::CommandQueue& queue = default_queue()) {
  BufferUse use = writing(v, 0, v.size(), queue);
  poke(use.buffer(), index, value, queue);
  use.finish();
}

TEST(Cache, ALoopCostsOneTransferAPage) {
  constexpr int pages = 8;
  const Ints values = iota(pages * PageCache::page_bytes / sizeof(int));
  Vector v(values.size());
  const DriverSpy spy;
  std::ranges::copy(values, v.begin());
  EXPECT_TRUE(std::ranges::equal(std::as_const(v), values));
  EXPECT_EQ(spy.reads, pages);
  EXPECT_EQ(spy.writes, 0);
  EXPECT_TRUE(contents(v) == values);
  EXPECT_EQ(spy.writes, pages);
}

TEST(Cache, PushBackIsBatched) {
  Vector v;
  const DriverSpy spy;
  for (int i = 0; i < 4096; ++i) v.push_back(i);
  EXPECT_LE(spy.writes, 12);
  EXPECT_EQ(contents(v), iota(4096));
}

TEST(Cache, FollowsDeviceCallsFromAnyQueueOfTheContext) {
  Vector v(3);
  for (const cl::CommandQueue& queue :
       {default_queue(), second_queue(), second_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)}) {
    const int next = v[1] + 1;
    v[0] = next;
    device_call(v, 1, next, queue);
    EXPECT_EQ(Ints(v.begin(), v.end()), (Ints{next, next, 0}));
  }
  const DriverSpy spy;
  EXPECT_EQ(v[0] + v[1], 6);
  EXPECT_EQ(spy.reads, 0) << "a device call must not count as sharing";
}

TEST(Cache, HandlesElementsAcrossPagesAndItsOwnLimit) {
  using Element = std::array<std::byte, 12345>;
  constexpr std::size_t count = 60;
  const device_vector<Element> v(count);
  std::vector<Element> expected(count);
  PageCache cache(default_queue(), v.getBuffer(), count * sizeof(Element), 2);
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): repeatable
  for (int step = 0; step < 200; ++step) {
    const std::size_t to = random() % count;
    const std::size_t from = random() % count;
    expected[to].fill(static_cast<std::byte>(step));
    cache.write(to * sizeof(Element), sizeof(Element), expected[to].data());
    Element seen;
    cache.read(from * sizeof(Element), sizeof(Element), seen.data());
    ASSERT_TRUE(seen == expected[from]) << "step " << step;
  }
  cache.flush();
  EXPECT_TRUE(contents(v) == expected);
}

TEST(Cache, WhenFullMovesOnlyWhatScatteredAccessesTouch) {
  constexpr std::size_t pages = 64;
  constexpr std::size_t step = PageCache::page_bytes / sizeof(int);
  const Vector v = on_device(iota(pages * step));
  DriverSpy spy;
  spy.device_type = CL_DEVICE_TYPE_GPU;
  PageCache cache(default_queue(), v.getBuffer(), pages * PageCache::page_bytes, pages / 2);
  const auto bytes_to_read = [&](std::size_t first, std::size_t last, std::size_t stride) {
    spy.bytes_read = 0;
    for (std::size_t i = first; i < last; i += stride) {
      int seen = -1;
      cache.read(i * sizeof(int), sizeof(int), reinterpret_cast<std::byte*>(&seen));
      EXPECT_EQ(seen, i);
    }
    return spy.bytes_read.load();
  };
  bytes_to_read(0, v.size(), step);
  EXPECT_EQ(bytes_to_read(1, v.size(), step), pages / 2 * sizeof(int));
  spy.reads = 0;
  bytes_to_read(v.size() - step, v.size(), 1);
  EXPECT_LE(spy.reads, 4) << "a loop still gets its page";
}

TEST(Cache, KeepsWritesThatItCouldNotFlush) {
  Vector v(2);
  v[1] = 5;
  DriverSpy spy;
  spy.failing_writes = 1;
  EXPECT_REFUSED(v.getBuffer(), "writing to the device");
  EXPECT_EQ(contents(v), (Ints{0, 5}));
}

TEST(Cache, ConstReadsRunConcurrently) {
  const Ints values = iota(3 * PageCache::page_bytes / sizeof(int));
  const Vector v = on_device(values);
  in_threads(4, [&](std::size_t thread) {
    for (std::size_t i = thread; i < values.size(); i += 7) {
      ASSERT_EQ(i % 5000 < 7 ? v.data()[static_cast<std::ptrdiff_t>(i)] : v[i], values[i]);
    }
  });
}

TEST(Sharing, GetBufferFlushesAndEndsTheCaching) {
  Vector v(2);
  v[0] = 1;
  const cl::Buffer& buffer = std::as_const(v).getBuffer();
  EXPECT_EQ(peek(buffer, 0), 1);
  for (const int value : {2, 3}) {
    poke(buffer, 0, value);
    EXPECT_EQ(v[0], value);
    v[1] = value;
    EXPECT_EQ(peek(buffer, 1), value);
    v.reserve(v.capacity() + 1);
  }
}

TEST(Sharing, VectorsThatAdoptOneBufferAgree) {
  const cl::Buffer buffer = Vector(2).getBuffer();
  Vector a(buffer);
  Vector b(buffer, second_queue());
  EXPECT_EQ(a[0] + b[0], 0);
  a[0] = 1;
  b[1] = 2;
  EXPECT_EQ(b[0], 1);
  EXPECT_EQ(a[1], 2);
}

TEST(Sharing, AReadComesAfterTheProgramsPendingCommands) {
  const cl::CommandQueue queue = second_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Vector v(1 << 22, 0, CL_MEM_READ_WRITE, true, queue);
  queue.enqueueFillBuffer(v.getBuffer(), 7, 0, v.size() * sizeof(int));
  EXPECT_EQ(v.back(), 7);
}

TEST(Sharing, WrappedMemoryIsAlwaysUpToDate) {
  Ints host(3);
  Vector v(host.begin(), host.end(), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR);
  const DriverSpy spy;
  for (const int value : {1, 2}) {
    host[0] = value;
    v[1] = v[0] + 10;
    device_call(v, 2, value + 20);
    EXPECT_EQ(host, (Ints{value, value + 10, value + 20}));
  }
  EXPECT_EQ(spy.reads, 2) << "a device may have its own copy, so each call's result is read back";
  host[0] = 3;
  const cl::Buffer& buffer = v.getBuffer();
  EXPECT_EQ(peek(buffer, 0), 3);
  poke(buffer, 0, 4);
  EXPECT_EQ(v[0], 4);
}

TEST(Storage, RefusesAnotherContext) {
  Vector v(1, 0);
  EXPECT_REFUSED(writing(v, 0, 1, foreign_queue()), "another context");
}

TEST(Storage, KnowsWhatItsFlagsLetKernelsDo) {
  const auto allows = [](cl_mem_flags flags, Access access) {
    return Vector(1, 0, flags).begin().storage().allows_kernels(access);
  };
  EXPECT_TRUE(allows(CL_MEM_READ_ONLY, Access::read));
  EXPECT_FALSE(allows(CL_MEM_READ_ONLY, Access::write));
  EXPECT_TRUE(allows(CL_MEM_WRITE_ONLY, Access::write));
  EXPECT_FALSE(allows(CL_MEM_WRITE_ONLY, Access::read_write));
}

TEST(Storage, KeepsToTheHostAccessFlags) {
  Vector v(1, 4, CL_MEM_READ_WRITE | CL_MEM_HOST_READ_ONLY);
  EXPECT_EQ(v[0], 4);
  EXPECT_EQ(std::as_const(v).data()[0], 4);
  EXPECT_REFUSED(v[0] = 1, "CL_INVALID_OPERATION");
  EXPECT_REFUSED(v.data(), "CL_MEM_HOST_READ_ONLY");
}

/// A map is a copy on a GPU, and the buffer itself on a CPU device. Runs once on the device as it
/// is and once with it posing as a GPU.
class Map : public testing::TestWithParam<bool> {
 protected:
  Map() {
    if (GetParam()) spy.device_type = CL_DEVICE_TYPE_GPU;
  }

  Vector v = on_device(iota(4));
  DriverSpy spy;
};

TEST_P(Map, ShowsBatchedWritesAndWritesBackWhenTheLastHandleDies) {
  v[0] = 5;
  Vector::pointer map = v.data();
  const Vector::pointer copy = map;
  EXPECT_EQ(map[0], 5);
  map.reset();
  copy[1] = 6;
  EXPECT_EQ(copy.get(), v.data().get());
  v.data()[2] = 7;
  EXPECT_EQ(contents(v), (Ints{5, 6, 7, 3}));
}

TEST_P(Map, CachingResumesAfterIt) {
  EXPECT_EQ(v[1], 1);
  v.data()[1] = 8;
  const int reads = spy.reads;
  EXPECT_EQ(v[1] + v[2], 10);
  EXPECT_EQ(spy.reads, reads + 1);
}

TEST_P(Map, AgreesWithElementAccess) {
  const Vector::const_pointer reading = std::as_const(v).data();
  v[0] = 5;
  EXPECT_EQ(reading[0], 5);
  const Vector::pointer writing = v.data();
  writing[1] = 6;
  EXPECT_EQ(v[1], 6);
  EXPECT_EQ(reading[1], 6);
}

TEST_P(Map, AgreesWithDeviceCallsAndOtherMembers) {
  Vector::pointer map = v.data();
  map[0] = 5;
  device_call(v, 1, 6);
  EXPECT_EQ(Ints(map.get(), map.get() + 4), (Ints{5, 6, 2, 3}));
  map[3] = 7;
  v.erase(v.begin());
  EXPECT_EQ(Ints(map.get(), map.get() + 3), (Ints{6, 2, 7}));
  map[1] = 8;
  EXPECT_EQ(peek(v.getBuffer(), 1), 8);
  map.reset();
  EXPECT_EQ(contents(v), (Ints{6, 8, 7}));
}

// These three take, on one thread, the steps of several that work on separate elements.

TEST_P(Map, ElementWritesAroundARunningCallLeaveItsResults) {
  for (const bool is_mapped : {false, true}) {
    const Vector::pointer map = is_mapped ? v.data() : Vector::pointer();
    const int base = is_mapped ? 20 : 10;
    BufferUse scatter = scattering(v);
    v[0] = base;
    v[3] = base + 3;
    poke(scatter.buffer(), 1, base + 1);
    writing(v, 2, 3).finish();
    v[2] = base + 2;
    scatter.finish();
    EXPECT_EQ(Ints(v.begin(), v.end()), (Ints{base, base + 1, base + 2, base + 3}));
  }
}

TEST_P(Map, AndARunningCallLeaveEachOthersElementsAlone) {
  for (const bool scatters : {false, true}) {
    const int base = scatters ? 20 : 10;
    Vector::pointer map = v.data();
    BufferUse call = scatters ? scattering(v) : writing(v, 0, 2);
    map[2] = base + 2;
    poke(call.buffer(), 0, base);
    map.reset();
    map = v.data();
    map[3] = base + 3;
    poke(call.buffer(), 1, base + 1);
    call.finish();
    EXPECT_EQ(Ints(map.get(), map.get() + 4), (Ints{base, base + 1, base + 2, base + 3}));
    map.reset();
    EXPECT_EQ(contents(v), (Ints{base, base + 1, base + 2, base + 3}));
  }
}

TEST_P(Map, AReadBesideACallThatDoesNotWaitHidesNoResult) {
  {
    const BufferUse call = writing(v, 1, 2);
    EXPECT_EQ(v[0], 0);
    poke(call.buffer(), 1, 9);
    call.memory().commands_running(default_queue());
  }
  EXPECT_EQ(v[1], 9);
}

TEST_P(Map, AConstOneWritesNothingBack) {
  EXPECT_EQ(std::as_const(v).data()[3], 3);
  EXPECT_EQ(spy.writes, 0);
}

TEST_P(Map, OutlivesItsBuffer) {
  Vector::pointer map = v.data();
  map[0] = 5;
  v.push_back(4);
  map[1] = 6;
  map.reset();
  EXPECT_EQ(contents(v), (Ints{5, 1, 2, 3, 4}));
  map = Vector(2, 9).data();
  EXPECT_EQ(map[1], 9);
}

TEST_P(Map, LosesNothingIfTheWriteBackFails) {
  spy.failing_writes = 1;
  v.data()[0] = 5;
  EXPECT_EQ(contents(v), (Ints{5, 1, 2, 3}));
}

INSTANTIATE_TEST_SUITE_P(PosingAsGpu, Map, testing::Bool());

}  // namespace
}  // namespace runtime_test
