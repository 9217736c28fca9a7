// Scalars: literals, promotions, conversions and floating point.

namespace negated_shorts {
  void run(const Input& in, Trace& out) {
    short s = in.s, t = in.s;
    const int negated = 0 - s;
    SEE(short(0 - s)); SEE(short(s * -1)); SEE(short(s / -1)); SEE(short(negated)); SEE(short(-in.u));
    SEE(s *= -1); SEE(t /= -1); SEE(s -= in.uc); SEE(t++); SEE(--t); SEE(s ^= in.l);
  }
}

namespace integer_promotions {
  void run(const Input& in, Trace& out) {
    const unsigned short us = in.s;
    SEE(in.uc + in.uc); SEE(in.sc * in.sc); SEE(in.s - us); SEE(in.b + in.b);
    SEE(-in.uc); SEE(+in.sc); SEE(~in.uc); SEE(~us); SEE(-in.b); SEE(~in.b); SEE(!in.s);
    SEE(in.uc << 8); SEE(in.uc - 256 < 0); SEE(in.b & in.b); SEE(in.b ^ true);
    SEE(in.b ? in.uc : in.uc); SEE(in.b ? in.uc : in.sc); SEE(in.b ? in.b : !in.b);
    SEE(sizeof(in.uc + in.uc)); SEE(sizeof(in.i < in.j)); SEE(sizeof(!in.l)); SEE(sizeof('a'));
  }
}

namespace signed_meets_unsigned {
  void run(const Input& in, Trace& out) {
    const long l = in.l;
    const unsigned long ul = in.w;
    SEE(in.i < in.u); SEE(in.l < in.u); SEE(in.i < in.w); SEE(-1 < 1u); SEE(-1l < 1u);
    SEE(in.i + in.u); SEE(in.u / in.j); SEE(in.u % in.j); SEE(in.u - (long)in.i);
    SEE(in.l ^ ul); SEE(l ^ in.l); SEE(l + in.w); SEE(-in.u); SEE(-in.w);
    SEE(in.b ? in.i : in.u); SEE(in.b ? -1 : in.w); SEE(in.i / sizeof(int));
    SEE(in.i / in.j); SEE(in.i % in.j); SEE(in.sc == in.uc); SEE(in.u == in.big);
  }
}

namespace long_long_has_64_bits {
  void run(const Input& in, Trace& out) {
    long long a = in.l;
    unsigned long long b = in.w;
    long long int c = 1LL << 62;
    long unsigned long d = ~0ULL;
    SEE(sizeof(long long)); SEE(alignof(long long)); SEE(sizeof(1LL)); SEE(sizeof(b * b));
    SEE(a >> 63); SEE(b * b >> 32); SEE(b * b / 3); SEE(c); SEE(d + 1 == 0); SEE(d * d >> 1);
    SEE((long long)in.big * in.big); SEE(0xFFFFFFFFFFFFFFFFull + 2 > 5);
  }
}

namespace integer_literals {
  void run(const Input& in, Trace& out) {
    SEE(2147483647); SEE(2147483648); SEE(-2147483648); SEE(-2147483647 - 1); SEE(0x7FFFFFFF);
    SEE(0x80000000); SEE(-0x80000000); SEE(0x100000000); SEE(0x8000000000000000); SEE(020000000000);
    SEE(4294967296u); SEE(0b101); SEE(0B1'0000'0000); SEE(1'000'000); SEE(017); SEE(0);
    SEE(1l); SEE(1LL); SEE(1lu); SEE(1uLL); SEE(1LLU); SEE(0xFFFFFFFFFFFFFFFFl); SEE(0xE + 1);
    constexpr long long lowest = -9223372036854775807LL - 1;
    constexpr int lowest_int = -2147483647 - 1;
    SEE(lowest); SEE(lowest_int); SEE(lowest_int < in.u); SEE(lowest / 2 - lowest_int);
    constexpr int minus_one = -1;
    SEE(in.i - minus_one); SEE(-minus_one); SEE(- -in.i); SEE(+ +in.i); SEE(in.i - -in.j);
  }
}

namespace floating_literals {
  void run(const Input& in, Trace& out) {
    SEE(0.1); SEE(0.1f); SEE(.5F); SEE(5.); SEE(1e10); SEE(1e10f); SEE(1E-3); SEE(0x1p3);
    SEE(0x1.8p-1f); SEE(-0.0); SEE(-0.0f); SEE(1'000.5); SEE(16777217.0f); SEE(3.4028235e38f);
    SEE(1.7976931348623157e308); SEE(4.9e-324); SEE(1.17549435e-38f); SEE(0.1 + 0.2);
    // Rounding to double first would land on a tie, and then round down.
    SEE(1.00000005960464477539062500001f);
    SEE(0.1f == 0.1); SEE(in.x * 0.1); SEE(in.x * 0.1f); SEE(0.1f + 0.2f); SEE(1.0f / 3);
  }
}

namespace conversions_to_bool {
  bool pass(bool b) { return b; }
  bool give(float x) { return x; }
  struct Flags { bool a, b; };
  void run(const Input& in, Trace& out) {
    bool half = 0.5f, wide = 1ull << 32, byte = 256;
    SEE(half); SEE(wide); SEE(byte); SEE(pass(in.w)); SEE(pass(in.u)); SEE(give(in.y / 200));
    SEE((bool)in.d); SEE(bool(in.s)); SEE(!in.x); SEE(!!in.w); SEE(in.x && in.d); SEE(-0.0f || 0);
    SEE(in.y / 200 ? 1 : 2); SEE(in.w ? 1 : 2); SEE((in.i < in.j) + (in.x < in.y) + (in.l < 0));
    Flags flags = {};
    flags.a = in.u; flags.b = in.y / 200;
    SEE(flags.a + flags.b); SEE(flags.a == true);
    flags.a += 1; SEE(flags.a + 0);
    flags.a -= 1; SEE(flags.a + 0);
    flags.b <<= 8; SEE(flags.b + 0);
    flags.b &= 2; SEE(flags.b + 0);
    flags.b |= in.w; SEE(flags.b + 0);
    flags.b *= 0.25f; SEE(flags.b + 0);
    SEE((float)in.b); SEE(sizeof(bool)); SEE(sizeof(Flags));
    const int* none = nullptr;
    SEE(pass(&in.i)); SEE(!none);
  }
}

namespace narrowing_wraps {
  unsigned char low(int value) { return value; }
  void run(const Input& in, Trace& out) {
    signed char a = in.big; unsigned char b = in.l; short c = in.u; int d = in.w; unsigned e = in.sc;
    SEE(a); SEE(b); SEE(c); SEE(d); SEE(e); SEE(low(in.i) + 1); SEE((unsigned long long)in.sc);
    SEE((long long)(unsigned)in.big); SEE((short)70000); SEE((unsigned char)-1);
    SEE(a = 200); SEE((b = in.big) + 1); SEE(d = c = b = in.i);
    a = 127; SEE(++a); SEE(a--); SEE(a);
    b = 255; SEE(b++); SEE(b); SEE(--b);
  }
}

namespace compound_assignment_widens_first {
  void run(const Input& in, Trace& out) {
    int i = in.i; unsigned char c = in.uc; float x = in.x; short s = in.s; unsigned u = in.u;
    SEE(i *= 1.5); SEE(i += 0.9f); SEE(i /= 0.3); SEE(i -= in.y);
    SEE(c /= -1); SEE(c %= 300); SEE(c >>= 9); SEE(c += 300); SEE(c <<= 7);
    SEE(x += 0.1); SEE(x *= in.d); SEE(x /= 3); SEE(x -= in.w); SEE(x++); SEE(--x);
    SEE(s /= 2u); SEE(s >>= 17); SEE(u /= -1l); SEE(u %= 1ll << 32); SEE(i /= 2u);
  }
}

namespace shifts {
  void run(const Input& in, Trace& out) {
    const int n = in.u & 31, m = in.u & 63;
    SEE(in.big >> n); SEE(in.u >> n); SEE(in.big << n); SEE(in.u << n); SEE(1 << 31); SEE(-1 << 4);
    SEE(in.l >> m); SEE(in.w << m); SEE(1ll << m); SEE(in.uc << n); SEE(in.sc >> n); SEE(in.b << n);
    SEE(in.big >> (unsigned long long)n); SEE(1 << 2ll); SEE(in.s << (char)20); SEE(-8 >> 1u);
  }
}

namespace between_integers_and_floats {
  void run(const Input& in, Trace& out) {
    SEE((int)in.x); SEE((long long)(in.d * 1e15)); SEE((signed char)in.y); SEE((unsigned)-0.5f);
    SEE((unsigned)(in.x * in.x * 4e5f)); SEE((unsigned long long)1.8e19); SEE((int)-2.999);
    SEE((float)in.big); SEE((float)in.u); SEE((float)in.l); SEE((float)in.w); SEE((double)in.w);
    SEE((float)in.d); SEE(in.w * 1.0f); SEE(in.l < in.x); SEE(16777217 == 16777216.0f);
    // Going through double would round twice.
    SEE((float)0x20000020000001ll); SEE((float)(0x20000020000001ll + in.b));
    SEE(in.b ? 1 : 2.5f); SEE(in.b ? in.x : in.d); SEE(in.i / in.j * 1.0f);
  }
}

namespace no_fused_multiply_add {
  float mad_like(float a, float b, float c) { return a * b + c; }
  void run(const Input& in, Trace& out) {
    // Fused, these would give the rounding error of the product.
    const float product = in.x * in.y;
    SEE(in.x * in.y - product); SEE(mad_like(in.x, in.y, -product));
    const double square = in.d * in.d;
    SEE(in.d * in.d - square); SEE(in.x * in.x - in.y * in.y); SEE(in.d * in.x + in.y);
    float sum = in.y;
    sum += in.x * in.x;
    SEE(sum); SEE(in.x + 1e8f - 1e8f); SEE(in.x + (in.y + 1e4f)); SEE(in.x * (in.y * 0.1f));
  }
}

namespace divide_and_root_round_correctly {
  void run(const Input& in, Trace& out) {
    float x = in.x;
    for (int k = 3; k < 40; k += 3) {
      SEE(x /= in.y + k * 0.37f); SEE(std::sqrt(x * x + k));
      x += k;
    }
    SEE(in.x / 3); SEE(1 / in.x); SEE(in.d / in.x); SEE(std::sqrt(in.d * in.d + 1));
  }
}

namespace infinities_nans_and_zeros {
  void run(const Input& in, Trace& out) {
    const float zero = in.x - in.x, infinite = in.y / zero, unordered = infinite - infinite;
    SEE(infinite); SEE(-zero); SEE(0 - zero); SEE(1 / -zero); SEE(-zero + 0); SEE(in.y * 0);
    SEE(unordered == unordered); SEE(unordered != unordered); SEE(!(unordered < 1));
    SEE(unordered >= 1); SEE((bool)unordered); SEE(!unordered); SEE(unordered ? 1 : 2);
    SEE((float)(in.d * 1e300)); SEE(zero == -zero);
  }
}

namespace math_overloads {
  void run(const Input& in, Trace& out) {
    SEE(std::abs(in.i)); SEE(std::abs(in.x)); SEE(std::abs(in.d)); SEE(std::abs(in.sc));
    SEE(std::abs(in.i * 1ll)); SEE(std::abs(in.i) - 2000 < 0); SEE(abs(in.i) - 2000 < 0);
    SEE(std::fabs(in.x)); SEE(std::fabs(in.i)); SEE(std::floor(in.x)); SEE(std::ceil(in.d));
    SEE(std::round(in.x)); SEE(std::trunc(in.y)); SEE(std::sqrt(in.uc)); SEE(std::fmod(in.x, in.y));
    SEE(std::fmod(in.x, 3)); SEE(std::fmin(in.x, in.d)); SEE(std::fma(in.x, in.y, 1.0f));
    SEE(std::copysign(2.0f, in.x)); SEE(std::isnan(in.x)); SEE(std::signbit(in.y));
    SEE(std::min(in.i, in.j)); SEE(std::max(in.x, in.y)); SEE(std::max<long>(in.i, in.u));
    SEE(abs(in.x)); SEE(fabs(in.x)); SEE(sqrt(in.x * in.x + 1)); SEE(floorf(in.d)); SEE(fmod(in.i, 7));
    SEE(std::min(0.0f, -0.0f)); SEE(std::max(-0.0f, 0.0f));
  }
}

namespace enumerations {
  enum Plain { none, some = 5, more };
  enum Wide { huge = 0x80000000u };
  enum Byte : unsigned char { top = 255 };
  enum class Scoped : short { low = -2, high = low + 4 };
  enum { unnamed = more * 2 };
  int rank(int) { return 0; }
  int rank(unsigned) { return 1; }
  int rank(unsigned char) { return 2; }
  int rank(Plain) { return 3; }
  void run(const Input& in, Trace& out) {
    const Plain p = in.b ? some : more;
    SEE(+p); SEE(p - 7 < 0); SEE(+huge); SEE(top + 1); SEE(-unnamed); SEE(p * in.x);
    SEE(rank(p)); SEE(rank(+p)); SEE(rank(huge)); SEE(rank(top)); SEE(rank(unnamed));
    SEE((int)Scoped::high); SEE(static_cast<Scoped>(in.i) < Scoped::low); SEE(sizeof(Scoped));
    SEE(sizeof(Plain)); SEE(sizeof(top)); SEE(p == some); SEE(none > -1);
  }
}

namespace precedence {
  void run(const Input& in, Trace& out) {
    const int i = in.i, j = in.j;
    SEE(i - j - 3); SEE(i - (j - 3)); SEE(i / j * 3); SEE(i * (7 / j)); SEE(i & 3 == 3);
    SEE((i & 3) == 3); SEE(i + 1 << 2); SEE(i | j ^ 5 & i); SEE(i < j < 1); SEE(i < j == j > i);
    SEE(i || j && 0); SEE((i || j) && 0); SEE(-i % 7); SEE(!i + 1); SEE((char)i * 3 / 2);
    SEE(i ? 1 : j ? 2 : 3); SEE((i ? 0 : j) ? 2 : 3); SEE(i, j); SEE(sizeof i + 1);
    SEE(not i or (j bitand 2 and compl i xor 1));
    int k = 0, m = 0;
    in.b ? k = 1 : m = 2;
    SEE(k); SEE(m); SEE(k+++m); SEE(k);
  }
}

namespace enumerations_of_bool {
  enum Switch : bool { off, on };
  // Even numbers are left out: g++ 12 takes the lowest bit where C++ converts to bool.
  void run(const Input& in, Trace& out) { SEE(Switch(in.i | 1) + 0); SEE(Switch(in.u | 3) == on); }
}

namespace bits {
  struct Halves { unsigned short low, high; };
  void run(const Input& in, Trace& out) {
    SEE(__builtin_popcount(in.i)); SEE(__builtin_popcountll(in.i)); SEE(__builtin_clz(in.j));
    SEE(__builtin_clzl(in.u | 1)); SEE(__builtin_ctz(in.j)); SEE(__builtin_ctzll(UINT64_C(1) << in.u % 64));
    SEE(std::popcount(in.w)); SEE(std::countl_zero(in.uc)); SEE(std::countr_zero(in.uc));
    SEE(std::countr_zero(in.u * 0)); SEE(int(std::bit_width(in.u))); SEE(std::rotl(in.uc, in.i));
    SEE(std::rotr(in.w, in.i)); SEE(std::bit_cast<unsigned>(in.x)); SEE(std::bit_cast<Halves>(in.u).high);
    long long bytes;
    std::memcpy(&bytes, &in.d, sizeof bytes);
    SEE(bytes);
  }
}

namespace standard_utilities {
  void run(const Input& in, Trace& out) {
    int row[3] = {in.i, in.j, 3};
    assert(in.j != 0);
    SEE(std::exchange(*std::begin(row), in.x)); SEE(row[0]); SEE(std::end(row)[-1]); SEE(std::truncf(in.x));
  }
}
