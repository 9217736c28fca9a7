// `half` and `vec`: the same layout and the same bits on both sides.
#include "bolt/cl/vec.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <random>

#include "kernels/support.h"

using namespace bolt::cl;

// clang-format off
BOLT_KERNEL(convert_halves, (view<const half> halves, view<float> widened, view<const float> floats, view<half> narrowed) {
  const size_t i = get_global_id(0);
  widened[i] = halves[i];
  narrowed[i] = floats[i];
})

BOLT_DEVICE_CODE(
  template <class V> V integer_mix(V a, V b) {
    V odd = (b >> 2 & 15) | 1;
    odd += a / odd - a % odd;
    return (a * b + -a) ^ (a << b) ^ (a >> b) ^ ~odd ^ min(a, b) ^ (3 * max(a, b)) ^ V(dot(a, b));
  }
  template <class V> V real_mix(V a, V b) {
    a *= b;
    return (a + b) / (b * b + 1) - normalize(b) * length(a) + min(-a, b);
  }
  struct Vectors {
    char2 c; uchar3 uc; short8 s; ushort2 us; int4 i; uint16 ui; long2 l; ulong4 ul;
    half3 h; half8 h8; float3 f; float16 f16; double2 d; double8 d8;
  };
)

// The wide ones do little, because a driver takes seconds to build the full mix for each.
BOLT_KERNEL(mix_vectors, (view<const Vectors> in, view<Vectors> out) {
  const Vectors& a = in[get_global_id(0)];
  const Vectors& b = in[get_global_id(0) + 1];
  Vectors& to = out[get_global_id(0)];
  to.c = integer_mix(a.c, b.c);
  to.uc = integer_mix(a.uc, b.uc);
  to.s = a.s * b.s;
  to.us = integer_mix(a.us, b.us);
  to.i = integer_mix(a.i, b.i) + int4(float4(a.f.x, a.f.y, a.f.z, 2.5F));
  to.ui = a.ui * b.ui;
  to.l = integer_mix(a.l, b.l);
  to.ul = a.ul * b.ul;
  to.h = real_mix(a.h, b.h) + half3(a.d.x, a.d.y, a.c[0]);
  to.h8 = a.h8 * b.h8;
  to.f = cross(real_mix(a.f, b.f), a.f != b.f ? a.f : b.f);
  to.f16 = a.f16 * b.f16;
  to.d = real_mix(a.d, b.d);
  to.d8 = a.d8 * b.d8;
})
// clang-format on

namespace kernels_test {
namespace {

template <class Ours, class OpenCl>
constexpr bool is_laid_out_as = sizeof(Ours) == sizeof(OpenCl) && alignof(Ours) == sizeof(OpenCl);
static_assert(is_laid_out_as<char2, cl_char2> && is_laid_out_as<ushort3, cl_ushort3> &&
              is_laid_out_as<float3, cl_float3> && is_laid_out_as<half4, cl_ushort4> &&
              is_laid_out_as<long8, cl_long8> && is_laid_out_as<double16, cl_double16>);

std::uint16_t bits_of(half value) { return std::bit_cast<std::uint16_t>(value); }

TEST(Half, RoundsToNearestEven) {
  EXPECT_EQ(bits_of(1), 0x3C00);
  EXPECT_EQ(bits_of(-0.0F), 0x8000);
  EXPECT_EQ(bits_of(65519), 0x7BFF);
  EXPECT_EQ(bits_of(65520), 0x7C00);
  EXPECT_EQ(bits_of(-1e300), 0xFC00);
  EXPECT_EQ(bits_of(0x1p-25F), 0);
  EXPECT_EQ(bits_of(0x1.8p-24F), 2);
  EXPECT_EQ(bits_of(1 + 0x1p-11), 0x3C00);
  // Through a float, these two would be ties.
  EXPECT_EQ(bits_of(1 + 0x1p-11 + 0x1p-40), 0x3C01);
  EXPECT_EQ(bits_of(-1 - 0x3p-11 + 0x1p-40), 0xBC01);
  EXPECT_TRUE(std::isnan(static_cast<float>(half(NAN))));
  EXPECT_EQ(half(2048) + half(1), 2048);
  EXPECT_EQ(half(2048) + 1, 2049);
}

TEST(Half, ConvertsAsTheDeviceDoes) {
  std::vector<half> halves;
  std::vector<float> floats;
  for (unsigned bits = 0; bits < 0x10000; ++bits) {
    if ((bits & 0x7FFF) > 0x7C00) continue;
    halves.push_back(std::bit_cast<half>(static_cast<std::uint16_t>(bits)));
    // At, just below and just above the tie with the next half.
    const float next = std::bit_cast<half>(static_cast<std::uint16_t>(bits + 1));
    const float tie = std::isfinite(next) ? (halves.back() + next) / 2 : 65520;
    floats.push_back(std::bit_cast<float>(std::bit_cast<unsigned>(tie) + bits % 3 - 1));
  }
  const device_vector<half> halves_in(halves.begin(), halves.end());
  const device_vector<float> floats_in(floats.begin(), floats.end());
  device_vector<float> widened(halves.size());
  device_vector<half> narrowed(halves.size());
  launch(device(), convert_halves, halves.size(), halves_in, widened, floats_in, narrowed);
  EXPECT_TRUE(std::ranges::equal(contents(widened), halves, {}, {}, &half::operator float));
  EXPECT_TRUE(std::ranges::equal(contents(narrowed), floats, {}, bits_of, bits_of));
}

TEST(Vec, ComputesByComponent) {
  EXPECT_EQ(int3(1, 2, 3) * 2 + int3({1, 1, 0}), int3(3, 5, 6));
  EXPECT_EQ(uchar2(200, 1) + uchar2(100), uchar2(44, 101));
  EXPECT_EQ(int2(INT_MAX, 1) + 1, int2(INT_MIN, 2));
  EXPECT_EQ(short2(1, -8) << 17, short2(2, -16));
  EXPECT_EQ(cross(float3(1, 0, 0), float3(0, 1, 0)), float3(0, 0, 1));
  EXPECT_EQ(length(double2(3, 4)), 5);
  EXPECT_EQ(int4(float4(1.9F, -1.9F, 0, 4)).y, -1);
  EXPECT_EQ(float8{}[7], 0);
  EXPECT_NE(int2(1, 2), int2(1, 3));
}

auto members(auto& v) {
  return std::tie(v.c, v.uc, v.s, v.us, v.i, v.ui, v.l, v.ul, v.h, v.h8, v.f, v.f16, v.d, v.d8);
}

TEST(Vec, GivesTheSameBitsOnBothSides) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): repeatable
  const auto fill = [&]<class T, int N>(vec<T, N>& v) {
    for (std::size_t i = 0; i < v.size(); ++i) {
      if constexpr (std::is_integral_v<T>) {
        v[i] = static_cast<T>(random());
      } else {
        v[i] = static_cast<T>(std::uniform_real_distribution(-4.0, 4.0)(random));
      }
    }
  };
  constexpr std::size_t count = 200;
  device_vector<Vectors> in(count + 1);
  for (Vectors& item : view(in)) std::apply([&](auto&... v) { (fill(v), ...); }, members(item));
  device_vector<Vectors> on_host(count);
  device_vector<Vectors> on_the_device(count);
  launch(in_mode(control::SerialCpu), mix_vectors, count, in, on_host);
  launch(device(), mix_vectors, count, in, on_the_device);
  for (std::size_t i = 0; i < count; ++i) {
    ASSERT_EQ(members(view(on_the_device)[i]), members(view(on_host)[i])) << i;
  }
}

}  // namespace
}  // namespace kernels_test
