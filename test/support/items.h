// Item types and functors for the host and the device. Tests share them to share programs.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdio>
#include <vector>

#include "bolt/cl/bolt.h"
#include "support/data.h"

// NOLINTBEGIN(modernize-avoid-c-arrays,modernize-loop-convert,modernize-use-std-print): device code

BOLT_FUNCTOR(
    Linear, struct Linear {
      int factor;
      int addend;
      int operator()(int x) const { return factor * x + addend; }
    };);

BOLT_FUNCTOR(
    Weighted, struct Weighted {
      int weight;
      int operator()(int x, int y) const { return weight * x - y; }
    };);

BOLT_FUNCTOR(
    Above, struct Above {
      int limit;
      bool operator()(int x) const { return x > limit; }
    };);

// Many items tie under it, so it shows stability. It agrees with `<` on 2 and 3, and on no more.
BOLT_FUNCTOR(
    ByLowBits, struct ByLowBits {
      int mask;
      bool operator()(int a, int b) const { return (a & mask) < (b & mask); }
    };);

// clang-format off
// `volatile` hides its key, which the radix sort would take.
BOLT_FUNCTOR(ByHiddenBits, struct ByHiddenBits {
  bool operator()(int a, int b) const {
    volatile int mask = 63;
    return (a & mask) < (b & mask);
  }
};);
// clang-format on

// Not symmetric, so it shows that the current key comes first and that only neighbours meet.
// clang-format off
BOLT_FUNCTOR(NoDescent, struct NoDescent {
  bool operator()(int current, int previous) const { return current >= previous; }
};);
// clang-format on

// The first is what a user's `<` does with NaNs; the others are plain mistakes.
BOLT_FUNCTOR(
    BrokenOrder, struct BrokenOrder {
      int kind;
      template <class T>
      bool operator()(T a, T b) const {
        if (kind == 0) return a < b;
        if (kind == 1) return a <= b;
        return kind == 2 || (a > 0) != (b > 100);
      }
    };);

// The map x -> a * x + b. It has no default constructor, and its seal tells it from padding.
BOLT_FUNCTOR(
    Affine, struct Affine {
      unsigned a;
      unsigned b;
      unsigned seal;
      Affine(unsigned factor, unsigned addend) : a(factor), b(addend), seal(0x5EA1) {}
      // A device has no other way to tell of a call whose result is dropped.
      void check() const {
        if (seal != 0x5EA1) printf("an operator was called on an invented item\n");
      }
    };);

// Associative, but not commutative.
// clang-format off
BOLT_FUNCTOR(Compose, struct Compose {
  Affine operator()(const Affine& f, const Affine& g) const {
    f.check();
    g.check();
    return Affine(f.a * g.a, f.b * g.a + g.b);
  }
};);
// clang-format on

BOLT_FUNCTOR(
    Rgb, struct Rgb {
      unsigned char channels[3];
      Rgb operator+(const Rgb& other) const {
        Rgb sum = *this;
        for (int i = 0; i < 3; ++i)
          sum.channels[i] = (unsigned char)(channels[i] + other.channels[i]);
        return sum;
      }
    };);

BOLT_TEMPLATE_FUNCTOR2(
    Bulky, cl_uchar, cl_ulong, template <class Part> struct Bulky {
      Part parts[sizeof(Part) == 1 ? 384 : 512];
      Bulky operator+(const Bulky& other) const {
        Bulky sum = *this;
        for (unsigned i = 0; i < sizeof(parts) / sizeof(Part); ++i) {
          sum.parts[i] = (Part)(parts[i] + other.parts[i]);
        }
        return sum;
      }
      bool operator<(const Bulky& other) const { return parts[7] % 64 < other.parts[7] % 64; }
    };);

// NOLINTEND(modernize-avoid-c-arrays,modernize-loop-convert,modernize-use-std-print)

// For any item type that converts to and from `int`.
// clang-format off
BOLT_DEVICE_CODE(
  struct Triple {
    int key;
    short twice;
    short one;
    int negated;

    Triple() = default;
    explicit Triple(int k) : key(k), twice(static_cast<short>(2 * k)), one(1), negated(-k) {}
    explicit operator int() const { return key; }
    bool operator==(const Triple& other) const { return key == other.key; }
    bool operator<(const Triple& other) const { return key < other.key; }
  };

  struct Exceeds {
    int limit;
    template <class T>
    bool operator()(T item) const { return static_cast<int>(item) > limit; }
  };

  // Items tie under these two in groups of four.
  struct Coarsely {
    template <class T>
    bool operator()(T a, T b) const { return static_cast<int>(a) >> 2 < static_cast<int>(b) >> 2; }
  };
  struct Alike {
    template <class T>
    bool operator()(T a, T b) const { return static_cast<int>(a) >> 2 == static_cast<int>(b) >> 2; }
  };

  struct Mix {
    template <class T>
    T operator()(T item) const { return T(static_cast<int>(item) / 2 + 3); }
    template <class T>
    T operator()(T a, T b) const { return T(static_cast<int>(a) / 2 - static_cast<int>(b) / 4); }
  };

  struct Larger {
    template <class T>
    T operator()(T a, T b) const { return a < b ? b : a; }
  };

  struct HalveIfPositive {
    template <class T>
    void operator()(T& item) const {
      if (static_cast<int>(item) > 0) item = T(static_cast<int>(item) / 2);
    }
  };
);
// clang-format on

namespace support {

using Bytes384 = Bulky<cl_uchar>;
using Bytes4096 = Bulky<cl_ulong>;
static_assert(sizeof(Bytes384) == 384 && sizeof(Bytes4096) == 4096);

/// The factors are odd, so that no product forgets an operand.
inline std::vector<Affine> random_affines(std::size_t count) {
  return mapped(random_bits<unsigned>(count), [](unsigned x) { return Affine(x | 1U, x >> 9U); });
}

/// Fails the test if `Affine::check` finds a broken seal during its lifetime.
class SealWatch {
 public:
  SealWatch() { testing::internal::CaptureStdout(); }
  SealWatch(const SealWatch&) = delete;
  SealWatch& operator=(const SealWatch&) = delete;
  ~SealWatch() { EXPECT_EQ(testing::internal::GetCapturedStdout().substr(0, 1000), ""); }
};

}  // namespace support
