// A user's header, written with no thought of a device.
#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <ostream>
#include <string>
#include <vector>

namespace geo {
inline namespace v2 {

template <class T>
struct Vec {
  T x, y;

  T dot(const Vec& other) const { return x * other.x + y * other.y; }
  std::string text() const { return std::to_string(x); }
  friend bool operator==(const Vec&, const Vec&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Vec& v) {
    return out << v.x << ' ' << v.y;
  }
};

template <class T>
Vec<T> operator+(Vec<T> a, Vec<T> b) {
  return {a.x + b.x, a.y + b.y};
}
template <class T>
Vec<T> operator-(Vec<T> a, Vec<T> b) {
  return {a.x - b.x, a.y - b.y};
}
template <class T>
Vec<T> operator*(const T& factor, const Vec<T>& v) {
  return {factor * v.x, factor * v.y};
}

}  // namespace v2

using Cell = Vec<int>;
inline bool operator<(Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

struct Polygon {
  std::vector<Vec<float>> corners;
};

/// Ahead of <math.h>, this is the function of C, which takes a `double`.
inline double root(float x) { return sqrt(x); }  // NOLINT(performance-type-promotion-in-math-fn)

inline int weight(int x) { return 3 * x; }
inline int weight(const Polygon& polygon) { return static_cast<int>(polygon.corners.size()); }

enum class Side : signed char { left = -1, right = 1 };
constexpr Side side_of(int x) { return x < 0 ? Side::left : Side::right; }

struct Fixed {
  int raw;
};

int defined_elsewhere(int x);

}  // namespace geo

template <>
struct std::hash<geo::Fixed> {
  std::size_t operator()(geo::Fixed value) const { return static_cast<std::size_t>(value.raw); }
};

template <>
struct std::numeric_limits<geo::Fixed> {
  static constexpr geo::Fixed max() { return {1000}; }
};
