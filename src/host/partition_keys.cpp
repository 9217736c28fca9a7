// Highway includes this file again for each instruction set.
#include "host/partition_keys.h"

#include <algorithm>
#include <array>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/partition_keys.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bolt::cl::detail::on_host::HWY_NAMESPACE {

namespace simd = hwy::HWY_NAMESPACE;

/// Copies the keys below `pivot` to `lows` and the others to `highs`, and returns how many are low.
/// Both need room for all the keys. As many keys from `ahead` on are fetched for a later call.
template <class Key>
std::size_t split(const Key* keys, std::size_t count, Key pivot, Key* lows, Key* highs,
                  const Key* ahead) {
  const simd::ScalableTag<Key> tag;
  const std::size_t lanes = simd::Lanes(tag);
  const auto pivots = simd::Set(tag, pivot);
  std::size_t low = 0;
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) {
    hwy::Prefetch(ahead + i);
    const auto some = simd::LoadU(tag, keys + i);
    const auto is_low = simd::Lt(some, pivots);
    simd::CompressStore(some, simd::Not(is_low), tag, highs + (i - low));
    low += simd::CompressStore(some, is_low, tag, lows + low);
  }
  for (; i < count; ++i) {
    lows[low] = highs[i - low] = keys[i];
    low += keys[i] < pivot ? 1 : 0;
  }
  return low;
}

// Highway dispatches no templates.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define BOLT_SPLIT(Key)                                                                         \
  std::size_t split_##Key(const Key* keys, std::size_t count, Key pivot, Key* lows, Key* highs, \
                          const Key* ahead) {                                                   \
    return split(keys, count, pivot, lows, highs, ahead);                                       \
  }
// NOLINTEND(bugprone-macro-parentheses)
BOLT_SPLIT(int32_t)
BOLT_SPLIT(uint32_t)
BOLT_SPLIT(int64_t)
BOLT_SPLIT(uint64_t)

}  // namespace bolt::cl::detail::on_host::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bolt::cl::detail::on_host {
namespace {

HWY_EXPORT(split_int32_t);
HWY_EXPORT(split_uint32_t);
HWY_EXPORT(split_int64_t);
HWY_EXPORT(split_uint64_t);

auto split_for(int32_t /*key*/) { return HWY_DYNAMIC_DISPATCH(split_int32_t); }
auto split_for(uint32_t /*key*/) { return HWY_DYNAMIC_DISPATCH(split_uint32_t); }
auto split_for(int64_t /*key*/) { return HWY_DYNAMIC_DISPATCH(split_int64_t); }
auto split_for(uint64_t /*key*/) { return HWY_DYNAMIC_DISPATCH(split_uint64_t); }

}  // namespace

/// The parts grow from the two ends. A block from each end is held back, and the next block is read
/// where there is less room, so there is always room for a whole block on either side.
template <class Key>
std::size_t partition_keys(std::span<Key> keys, Key pivot, bool descending) {
  constexpr std::size_t block = 2048 / sizeof(Key);
  // NOLINTBEGIN(*-member-init): written before they are read
  alignas(64) std::array<Key, 2 * block> held;
  alignas(64) std::array<Key, 2 * block> lows;
  alignas(64) std::array<Key, 2 * block> highs;
  // NOLINTEND(*-member-init)
  Key* front = keys.data();
  Key* back = front + keys.size();
  const auto deal = [&](const Key* from, std::size_t count, const Key* ahead) {
    const std::size_t low = split_for(pivot)(from, count, pivot, lows.data(), highs.data(), ahead);
    const std::size_t leading = descending ? count - low : low;
    front = std::copy_n((descending ? highs : lows).data(), leading, front);
    back -= count - leading;
    std::copy_n((descending ? lows : highs).data(), count - leading, back);
  };

  const std::size_t held_count = std::min(keys.size(), 2 * block);
  std::span<Key> unread = keys.subspan(held_count / 2, keys.size() - held_count);
  std::copy(unread.data() + unread.size(), back, std::copy(front, unread.data(), held.data()));
  while (!unread.empty()) {
    const std::size_t count = std::min(block, unread.size());
    const bool from_front = unread.data() - front < std::ptrdiff_t{block};
    const std::size_t reach = std::min(3 * block, unread.size());
    deal((from_front ? unread.first(count) : unread.last(count)).data(), count,
         from_front ? unread.data() + reach - count : unread.last(reach).data());
    unread = unread.subspan(from_front ? count : 0, unread.size() - count);
  }
  deal(held.data(), held_count, held.data());
  return static_cast<std::size_t>(front - keys.data());
}

template std::size_t partition_keys(std::span<int32_t>, int32_t, bool);
template std::size_t partition_keys(std::span<uint32_t>, uint32_t, bool);
template std::size_t partition_keys(std::span<int64_t>, int64_t, bool);
template std::size_t partition_keys(std::span<uint64_t>, uint64_t, bool);

}  // namespace bolt::cl::detail::on_host
#endif
