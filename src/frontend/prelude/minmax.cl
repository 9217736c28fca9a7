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
template <class T, size_t N>
constexpr T min(const T (&list)[N]) {
  size_t least = 0;
  for (size_t i = 1; i < N; ++i)
    if (list[i] < list[least]) least = i;
  return list[least];
}
template <class T, size_t N>
constexpr T max(const T (&list)[N]) {
  size_t greatest = 0;
  for (size_t i = 1; i < N; ++i)
    if (list[greatest] < list[i]) greatest = i;
  return list[greatest];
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
