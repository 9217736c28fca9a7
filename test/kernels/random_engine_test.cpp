// The engine and the distributions of random.h.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "bolt/cl/lambda.h"
#include "bolt/cl/random.h"
#include "kernels/support.h"

namespace kernels_test::draws {

using bolt::cl::philox4x32, bolt::cl::view;
using Words = std::vector<std::uint32_t>;

// clang-format off
BOLT_KERNEL(known_answers, (view<std::uint32_t> out) {
  bolt::cl::philox4x32 standard;
  for (int i = 1; i < 10000; ++i) standard();
  out[0] = standard();
  bolt::cl::philox4x32 zeros(0);
  bolt::cl::philox4x32 ones(~0ULL);
  ones.set_counter({~0U, ~0U, ~0U, ~0U});
  bolt::cl::philox4x32 pi(0x299F31D0A4093822U);
  pi.set_counter({0x03707344U, 0x13198A2EU, 0x85A308D3U, 0x243F6A88U});
  for (size_t i = 0; i < 4; ++i) {
    out[1 + i] = zeros();
    out[5 + i] = ones();
    out[9 + i] = pi();
  }
})

BOLT_DEVICE_CODE(
  struct Draws {
    int face;
    float share;
    float noise;
    unsigned word;
    long wide;
    double fine_share;
    double fine_noise;
    bool operator==(const Draws&) const = default;
  };
)
// clang-format on

namespace {

static_assert(std::uniform_random_bit_generator<philox4x32>);

MODE_SUITE(Engine);

// The first is the C++26 standard's, and the others are Random123's.
TEST_P(Engine, GivesThePublishedWords) {
  device_vector<std::uint32_t> out(13);
  launch(ctl, known_answers, 1, out);
  EXPECT_EQ(Words(out), (Words{1955073260, 0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8,
                               0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD, 0xD16CFE09,
                               0x94FDCCEB, 0x5001E420, 0x24126EA1}));
}

TEST(Philox4x32, DiscardsAsItDraws) {
  for (unsigned drawn = 0; drawn < 6; ++drawn) {
    for (unsigned skipped = 0; skipped < 14; ++skipped) {
      philox4x32 walker(9);
      // The counter carries into the stream on the way.
      walker.set_counter({0, 1, ~0U, ~1U});
      for (unsigned i = 0; i < drawn; ++i) walker();
      philox4x32 jumper = walker;
      jumper.discard(skipped);
      EXPECT_EQ(jumper == walker, skipped == 0);
      for (unsigned i = 0; i < skipped; ++i) walker();
      EXPECT_EQ(jumper, walker);
      EXPECT_EQ(drawn + skipped == 8, walker == philox4x32(9, 2));
      EXPECT_EQ(jumper(), walker());
    }
  }
}

TEST(Distributions, GiveTheHostsBitsOnTheDevice) {
  const philox4x32 seeded(11);
  const bolt::cl::normal_distribution<float> noise(1, 2.5F);
  const auto draw = BOLT_LAMBDA((seeded, noise), (int i) {
    bolt::cl::philox4x32 engine = seeded;
    engine.discard(static_cast<unsigned long>(i) * 1001);
    return Draws{bolt::cl::uniform_int_distribution(-2, 3)(engine),
                 bolt::cl::uniform_real_distribution(-1.0F, 3.0F)(engine),
                 noise(engine),
                 engine(),
                 bolt::cl::uniform_int_distribution<long>()(engine),
                 bolt::cl::uniform_real_distribution<>()(engine),
                 bolt::cl::normal_distribution<>()(engine)};
  });
  functors_test::expect_as_on_host(iota(20'000), draw);
}

/// Kolmogorov's statistic, which exceeds 1.95 once in a thousand times. Half of the sample comes
/// from one stream, and the others from a stream each.
double misfit(const auto& distribution, const auto& share_up_to) {
  constexpr std::size_t n = 40'000;
  philox4x32 shared(3, n);
  std::vector<double> sample;
  for (std::size_t i = 0; i < n; ++i) {
    philox4x32 own(3, i);
    sample.push_back(share_up_to(static_cast<double>(distribution(i % 2 == 0 ? shared : own))));
  }
  std::ranges::sort(sample);
  double most = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const bool is_last_such = i + 1 == n || sample[i + 1] != sample[i];
    if (is_last_such) most = std::max(most, std::abs(sample[i] - static_cast<double>(i + 1) / n));
  }
  return most * std::sqrt(n);
}

TEST(Distributions, HaveTheirShapes) {
  namespace bc = bolt::cl;
  const auto flat = [](double x) { return (x + 1) / 4; };
  const auto bell = [](double x) { return std::erfc((1 - x) / 2 / std::numbers::sqrt2) / 2; };
  EXPECT_LT(misfit(bc::uniform_real_distribution(-1.0F, 3.0F), flat), 1.95);
  EXPECT_LT(misfit(bc::uniform_real_distribution(-1.0, 3.0), flat), 1.95);
  EXPECT_LT(misfit(bc::uniform_int_distribution<short>(0, 3), flat), 1.95);
  EXPECT_LT(
      misfit(bc::uniform_int_distribution<std::int64_t>(), [](double x) { return x * 0x1p-63; }),
      1.95);
  EXPECT_LT(misfit(bc::normal_distribution(1.0F, 2.0F), bell), 1.95);
  EXPECT_LT(misfit(bc::normal_distribution(1.0, 2.0), bell), 1.95);
  EXPECT_GT(misfit(bc::normal_distribution(1.0, 2.2), bell), 1.95);
}

}  // namespace
}  // namespace kernels_test::draws
