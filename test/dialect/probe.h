// What a case reads and what it reports. Compiled by the host compiler and by the front end.
#pragma once

/// Reports a value and its type, for the two sides to be compared.
#define SEE(...) out.observe(__LINE__, (__VA_ARGS__))
/// As `SEE`, for a result that has an error bound. Infinities, NaNs and signs of zeros must agree.
#define SEE_NEAR(...) out.observe_near(__LINE__, (__VA_ARGS__))

namespace dialect {

struct Input {
  char c;
  /// Within 1000 of zero, so that a case can compute without overflow. `j` is never zero.
  int i, j;
  bool b;
  long long l;
  signed char sc;
  short s;
  unsigned char uc;
  int big;
  unsigned u;
  unsigned long long w;
  /// Within 100 of zero, and never zero.
  float x, y;
  double d;
  /// The input's position. A suite that reads it gets 256 inputs.
  int serial;
};

/// Asks for one case on one input.
struct Probe {
  int case_index;
  Input input;
};

struct Observation {
  int line;
  /// The type's letter in the Itanium ABI: `c++filt -t` spells it out.
  int type;
  unsigned long long bits;
};

struct Trace {
  static constexpr unsigned capacity = 64;

  unsigned count;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): the harness should need little of the front end
  Observation observations[capacity];

  void observe(int line, bool value) { add(line, 'b', value); }
  void observe(int line, char value) { add(line, 'c', value); }
  void observe(int line, signed char value) { add(line, 'a', value); }
  void observe(int line, unsigned char value) { add(line, 'h', value); }
  void observe(int line, short value) { add(line, 's', value); }
  void observe(int line, unsigned short value) { add(line, 't', value); }
  void observe(int line, int value) { add(line, 'i', value); }
  void observe(int line, unsigned value) { add(line, 'j', value); }
  void observe(int line, long value) { add(line, 'l', value); }
  void observe(int line, unsigned long value) { add(line, 'm', value); }
  void observe(int line, long long value) { add(line, 'x', value); }
  void observe(int line, unsigned long long value) { add(line, 'y', value); }
  void observe(int line, float value) { add(line, 'f', bits_of<unsigned>(value)); }
  void observe(int line, double value) { add(line, 'd', bits_of<unsigned long long>(value)); }
  void observe_near(int line, float value) { add(line, 'F', bits_of<unsigned>(value)); }
  void observe_near(int line, double value) { add(line, 'D', bits_of<unsigned long long>(value)); }

 private:
  template <class Bits, class Real>
  static Bits bits_of(Real value) {
    union Pun {
      Real real;
      Bits bits;
    };
    const Pun pun = {value};
    return pun.bits;
  }

  template <class Integer>
  void add(int line, int type, Integer value) {
    observations[count++ % capacity] = {line, type, static_cast<unsigned long long>(value)};
  }
};

/// `x` if it lies between `low` and 127, so that converting it to an integer is defined.
template <class Real>
Real convertible(Real x, int low) {
  return x > static_cast<Real>(low) && x < 127 ? x : 1;
}

}  // namespace dialect
