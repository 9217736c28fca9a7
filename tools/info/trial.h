// One run of a workload: its data, its call, and the comparison with the host's answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "bolt/cl/device_vector.h"
#include "launchers/tuning.h"

namespace bolt::cl::info {

using detail::Index;

/// The device's answer is not the host's.
struct Disagreement : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws a `Disagreement` that names the first item whose bytes differ.
void require_same_bytes(std::span<const std::byte> found, std::span<const std::byte> expected,
                        std::size_t item_bytes, Index first_position = 0);

/// The same items on both sides. The device's lie between others, which no call may change.
template <class T>
class Items {
 public:
  Items(const control& ctl, std::vector<T> values, Index offset)
      : host(std::move(values)),
        offset_(offset),
        device_(host.size() + static_cast<std::size_t>(offset) + guard_items, T(guard),
                CL_MEM_READ_WRITE, true, ctl) {
    if (!host.empty()) std::copy(host.begin(), host.end(), device_.data().get() + offset);
  }

  auto begin() { return device_.begin() + offset_; }
  auto end() { return begin() + std::ssize(host); }

  /// Where a reference has written fewer items than `host` has, the device must have too.
  void require_same() const {
    std::vector<T> expected(static_cast<std::size_t>(offset_), T(guard));
    expected.insert(expected.end(), host.begin(), host.end());
    expected.resize(device_.size(), T(guard));
    require_same_bytes(std::as_bytes(std::span(device_.data().get(), device_.size())),
                       std::as_bytes(std::span(expected)), sizeof(T), -offset_);
  }

  std::vector<T> host;

 private:
  static constexpr std::size_t guard_items = 16;
  static constexpr int guard = 77;

  Index offset_;
  device_vector<T> device_;
};

class Trial {
 public:
  using Call = std::function<void()>;
  /// Gets the workload's call, and what restores any input that the call changes.
  using Runner = std::function<void(const Call& call, const Call& restore)>;

  /// With a `runner`, nothing is compared.
  Trial(const control& ctl, Index count, Index offset, Runner runner = {})
      : ctl(ctl), count(count), offset_(offset), runner_(std::move(runner)) {}

  /// `count` numbers from `[0, bound)`.
  std::vector<int> numbers(int bound);
  /// Each is the one before plus such a number.
  std::vector<int> rising_numbers(int bound);
  /// Runs of equal numbers, of a few items and of many.
  std::vector<int> runs();
  /// The bounds of such runs, from 0 to `count`.
  std::vector<int> offsets();
  /// Of both signs and every exponent, so denormal ones too, but all finite.
  std::vector<float> floats();
  std::vector<int> positions() const;
  std::vector<int> zeros() const { return std::vector<int>(static_cast<std::size_t>(count)); }

  template <class T>
  Items<T> items(std::vector<T> values) const {
    return {ctl, std::move(values), offset_};
  }

  /// Runs `call` on the device, and tells whether the workload should go on to compare.
  bool run(const Call& call, const Call& restore = [] {}) const;

  const control& ctl;
  const Index count;

 private:
  Index offset_;
  Runner runner_;
  std::mt19937_64 random_{static_cast<std::uint64_t>(count)};
};

/// Throws a `Disagreement` unless they are equal.
void require_same(std::string_view what, std::int64_t found, std::int64_t expected);

/// A row of the tuning table that decides a workload's speed.
struct TunedRow {
  detail::Tiling tiling;
  /// As the launcher gives them for the workload's call.
  detail::ItemSizes items{4, 4};
  /// Whether the kernels also take more work-items, items and groups than the table gives them.
  bool may_grow = true;
};

struct Workload {
  std::string_view name;
  void (*run)(Trial& trial);
  std::vector<TunedRow> rows{};
  /// Long enough for the kernels that only long ranges take. Also see `long_count_of`.
  Index long_count = 300'007;
};

/// At least one for each engine.
const std::vector<Workload>& workloads();

}  // namespace bolt::cl::info
