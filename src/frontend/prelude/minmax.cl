// The least and the greatest of a few values.

#pragma provides min max clamp

namespace std {

template <class T>
constexpr const T& min(const T& a, const T& b) {
  return b < a ? b : a;
}
template <class T>
constexpr const T& max(const T& a, const T& b) {
  return a < b ? b : a;
}
template <class T, class Less>
constexpr const T& min(const T& a, const T& b, Less less) {
  return less(b, a) ? b : a;
}
template <class T, class Less>
constexpr const T& max(const T& a, const T& b, Less less) {
  return less(a, b) ? b : a;
}
// An array takes a braced list as well as an `initializer_list` does, and stays in registers.
template <class T, size_t N, class Less>
constexpr T min(const T (&list)[N], Less less) {
  size_t least = 0;
  for (size_t i = 1; i < N; ++i)
    if (less(list[i], list[least])) least = i;
  return list[least];
}
template <class T, size_t N, class Less>
constexpr T max(const T (&list)[N], Less less) {
  return std::min(list, [&](const T& a, const T& b) { return less(b, a); });
}
template <class T, size_t N>
constexpr T min(const T (&list)[N]) {
  return std::min(list, [](const T& a, const T& b) { return a < b; });
}
template <class T, size_t N>
constexpr T max(const T (&list)[N]) {
  return std::max(list, [](const T& a, const T& b) { return a < b; });
}
template <class T>
constexpr const T& clamp(const T& x, const T& low, const T& high) {
  return x < low ? low : high < x ? high : x;
}
template <class T, class Less>
constexpr const T& clamp(const T& x, const T& low, const T& high, Less less) {
  return less(x, low) ? low : less(high, x) ? high : x;
}

}  // namespace std
