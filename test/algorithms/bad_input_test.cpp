// Each refusal names its cause, changes nothing and leaves the library usable.
#ifndef _WIN32
#include <sys/mman.h>
#endif

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

class BadInput : public BackendTest {
 protected:
  void TearDown() override { EXPECT_EQ(bolt::cl::reduce(ctl, ones.begin(), ones.end()), 8); }

  Device<int> ones = Device<int>(8, 1);
};
class BadInputOnDevice : public BadInput {};

INSTANTIATE_TEST_SUITE_P(, BadInput, testing::ValuesIn(every_mode()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, BadInputOnDevice, testing::ValuesIn(own_strategy()),
                         testing::PrintToStringParamName());

TEST_P(BadInput, HostRangeEndsBeforeItBegins) {
  Ints items{3, 2, 1};
  EXPECT_REFUSAL(bolt::cl::sort(ctl, items.end(), items.begin()), "sort: last is before first");
  EXPECT_EQ(items, (Ints{3, 2, 1}));
}

TEST_P(BadInput, DeviceVectorTooShort) {
  Device<int> seven(7, 9);
  const auto first = ones.begin();
  const auto last = ones.end();
  const auto cramped = seven.begin();
  const std::vector<std::function<void()>> calls{
      [&] { bolt::cl::copy(ctl, first, last, cramped); },
      [&] { bolt::cl::copy_n(ctl, seven.begin(), 8, ones.begin()); },
      [&] { bolt::cl::copy(ctl, first, last, seven.rbegin()); },
      [&] { bolt::cl::fill_n(ctl, cramped + 3, 5, 0); },
      [&] { bolt::cl::transform(ctl, first, last, cramped, Linear{}); },
      [&] { bolt::cl::transform(ctl, first, last, cramped, first, Weighted{}); },
      [&] { bolt::cl::gather(ctl, first, last, first, cramped); },
      [&] { bolt::cl::gather_if(ctl, first, last, cramped, first, first); },
      [&] { bolt::cl::scatter(ctl, first, last, cramped, first); },
      [&] { bolt::cl::inner_product(ctl, first, last, cramped, 0); },
      [&] { bolt::cl::inclusive_scan(ctl, first, last, cramped); },
      [&] { bolt::cl::exclusive_scan_by_key(ctl, first, last, first, cramped); },
      [&] { bolt::cl::reduce_by_key(ctl, first, last, cramped, first, first); },
      [&] { bolt::cl::merge(ctl, first, first + 4, first, first + 4, cramped); },
      [&] { bolt::cl::sort_by_key(ctl, first, last, cramped); }};
  for (std::size_t i = 0; i < calls.size(); ++i) EXPECT_TRUE(refuses(calls[i], "too short")) << i;
  EXPECT_TRUE(holds(seven, Ints(7, 9)));
}

TEST_P(BadInput, MoreRunsThanTheOutputHolds) {
  const Ints keys = indices(8);
  Ints keys_out(8);
  Device<int> seven(7);
  EXPECT_REFUSAL(bolt::cl::reduce_by_key(ctl, keys.begin(), keys.end(), keys.begin(),
                                         keys_out.begin(), seven.begin()),
                 "too short");
}

TEST_P(BadInput, IteratorOutsideItsVector) {
  EXPECT_REFUSAL(bolt::cl::fill(ctl, ones.begin() - 1, ones.end(), 0), "device_vector");
  EXPECT_REFUSAL(bolt::cl::fill(ctl, ones.begin(), ones.end() + 1, 0), "device_vector");
}

TEST_P(BadInputOnDevice, PlainLambda) {
  const auto twice = [](int x) { return 2 * x; };
  EXPECT_REFUSAL(bolt::cl::transform(ctl, ones.begin(), ones.end(), ones.begin(), twice),
                 "device code");
}

TEST_P(BadInputOnDevice, ItemsThatOwnMemory) {
  Host<std::string> words{"b", "a"};
  EXPECT_REFUSAL(bolt::cl::sort(ctl, words.begin(), words.end()), "string");
  EXPECT_EQ(words, (Host<std::string>{"b", "a"}));
}

TEST_P(BadInputOnDevice, DoubleWithoutFp64) {
  control without(ctl);
  auto limits = bolt::cl::detail::target_of(ctl).limits;
  limits.has_fp64 = false;
  bolt::cl::detail::set_overrides(without, {.strategy = {}, .limits = limits});
  EXPECT_REFUSAL(bolt::cl::reduce(without, ones.begin(), ones.end(), 0.0), "double");
  EXPECT_EQ(bolt::cl::reduce(without, ones.begin(), ones.end()), 8);
}

#ifndef _WIN32
TEST_P(BadInputOnDevice, MemoryExhausted) {
  const std::size_t count = ctl.getDevice().getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() / 4 + 1;
  // Only addresses are reserved: the call must fail before it touches them.
  void* memory = mmap(nullptr, count * 4, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(memory, MAP_FAILED);
  int* keys = static_cast<int*>(memory);
  EXPECT_REFUSAL(bolt::cl::sort(ctl, keys, keys + count), "does not fit the memory");
  munmap(memory, count * 4);
}
#endif

}  // namespace
}  // namespace support
