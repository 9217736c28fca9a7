// The program's own header. It knows nothing of Bolt.
#pragma once

#include <cstdint>
#include <ostream>

namespace swarm {

template <class T>
struct Vec {
  T x, y;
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
Vec<T> operator*(T factor, Vec<T> v) {
  return {factor * v.x, factor * v.y};
}

template <class T>
std::ostream& operator<<(std::ostream& out, Vec<T> v) {
  return out << '(' << v.x << ", " << v.y << ')';
}

template <class T>
T squared_length(Vec<T> v) {
  return v.x * v.x + v.y * v.y;
}

constexpr float field_size = 1024;

/// The points of a low-discrepancy sequence cover the field evenly.
inline Vec<float> start_of(std::uint32_t index) {
  constexpr float unit = field_size / (1U << 24U);
  return {unit * static_cast<float>(index * 3242174889U >> 8U),
          unit * static_cast<float>(index * 2447445414U >> 8U)};
}

}  // namespace swarm
