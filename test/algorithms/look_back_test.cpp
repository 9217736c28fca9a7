// The single-pass kernels while some tiles publish nothing, as if their groups had stalled. Each
// call ends only if other groups do those tiles' work.
#include <array>
#include <cstdint>

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

/// With every second tile silent no prefix is ever published. Small groups then walk further back
/// than the windows that they keep.
Backends with_silent_tiles() {
  Backends backends;
  for (Backend backend : joined(gpu_strategies(), {small_device(16)})) {
    backend.overrides.silent_tiles_every = backend.overrides.limits ? 2 : 3;
    backends.push_back(backend);
  }
  return backends;
}

BACKEND_SUITE(Fallback, with_silent_tiles());

const std::size_t many_tiles = affordable(360'007);

TEST_P(Fallback, KeepsOperandsInOrder) {
  const SealWatch watch;
  const auto scan = [](auto lib, auto in, auto out) {
    lib.inclusive_scan(in.begin(), in.end(), out.begin(), Compose());
  };
  compare(Bolt<WithControl>{{ctl}}, 1, scan, random_affines(many_tiles), room<Affine>(many_tiles));
}

TEST_P(Fallback, GivesAFloatScanTheSameBitsAsTheOwnersWould) {
  const auto spread = [](int n) { return static_cast<float>(n) / 7; };
  const Device<float> items = mapped(random_bits<int>(many_tiles), spread);
  const auto sums_under = [&](control& how) {
    Device<float> sums(many_tiles);
    bolt::cl::inclusive_scan(how, items.begin(), items.end(), sums.begin());
    return sums;
  };
  Backend undisturbed = GetParam();
  undisturbed.overrides.silent_tiles_every = 0;
  control other;
  undisturbed.apply_to(other);
  EXPECT_TRUE(holds(sums_under(ctl), Host<float>(sums_under(other))));
}

BACKEND_SUITE(FallbackOfEngines, Backends(1, with_silent_tiles().front()));

TEST_P(FallbackOfEngines, ByKey) {
  const auto calls = [](auto lib, auto keys, auto values, auto sums, auto keys_out, auto totals) {
    lib.inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), sums.begin());
    return lib.reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_out.begin(),
                             totals.begin())
               .first -
           keys_out.begin();
  };
  const Ints keys = mapped(indices(many_tiles), [count = static_cast<int>(many_tiles)](int i) {
    return i < count / 4 ? i / 7 : i / (count / 7);
  });
  const Ints blank = room<int>(many_tiles);
  compare(Bolt<WithControl>{{ctl}}, 1, calls, keys, random_ints(many_tiles), blank, blank, blank);
}

TEST_P(FallbackOfEngines, SelectionAndSets) {
  const auto calls = [](auto lib, auto in, auto kept, auto common) {
    const auto middle = in.begin() + static_cast<std::ptrdiff_t>(many_tiles / 2);
    return std::array{
        lib.copy_if(in.begin(), in.end(), kept.begin(), Above{0}) - kept.begin(),
        lib.set_intersection(in.begin(), middle, in.begin() + 999, in.end(), common.begin()) -
            common.begin()};
  };
  const Ints blank = room<int>(many_tiles);
  compare(Bolt<WithControl>{{ctl}}, 1, calls, in_order(random_ints(many_tiles)), blank, blank);
}

}  // namespace
}  // namespace support
