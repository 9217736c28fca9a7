// bolt::cl::pair. Compiled by the host compiler and by the front end.
#pragma once

#include <utility>

namespace bolt::cl {

template <class T1, class T2>
struct pair {
  using first_type = T1;
  using second_type = T2;

  T1 first;
  T2 second;

  pair() : first(), second() {}
  // NOLINTNEXTLINE(modernize-pass-by-value): Bolt's signature
  pair(const T1& x, const T2& y) : first(x), second(y) {}

  template <class U1, class U2>
  pair(const pair<U1, U2>& other) : first(other.first), second(other.second) {}

#ifndef BOLT_ON_DEVICE
  template <class U1, class U2>
  pair(const std::pair<U1, U2>& other) : first(other.first), second(other.second) {}
#endif
};

template <class T1, class T2>
bool operator==(const pair<T1, T2>& a, const pair<T1, T2>& b) {
  return a.first == b.first && a.second == b.second;
}

template <class T1, class T2>
bool operator!=(const pair<T1, T2>& a, const pair<T1, T2>& b) {
  return !(a == b);
}

template <class T1, class T2>
bool operator<(const pair<T1, T2>& a, const pair<T1, T2>& b) {
  return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
}

template <class T1, class T2>
bool operator>(const pair<T1, T2>& a, const pair<T1, T2>& b) {
  return b < a;
}

template <class T1, class T2>
bool operator<=(const pair<T1, T2>& a, const pair<T1, T2>& b) {
  return !(b < a);
}

template <class T1, class T2>
bool operator>=(const pair<T1, T2>& a, const pair<T1, T2>& b) {
  return !(a < b);
}

template <class T1, class T2>
pair<T1, T2> make_pair(T1 x, T2 y) {
  return pair<T1, T2>(x, y);
}

template <int N, class Pair>
struct tuple_element;

template <class T1, class T2>
struct tuple_element<0, pair<T1, T2>> {
  using type = T1;
};

template <class T1, class T2>
struct tuple_element<1, pair<T1, T2>> {
  using type = T2;
};

template <class Pair>
struct tuple_size;

template <class T1, class T2>
struct tuple_size<pair<T1, T2>> {
  static constexpr int value = 2;
};

template <int N, class T1, class T2>
typename tuple_element<N, pair<T1, T2>>::type& get(pair<T1, T2>& p) {
  if constexpr (N == 0) {
    return p.first;
  } else {
    return p.second;
  }
}

template <int N, class T1, class T2>
const typename tuple_element<N, pair<T1, T2>>::type& get(const pair<T1, T2>& p) {
  if constexpr (N == 0) {
    return p.first;
  } else {
    return p.second;
  }
}

}  // namespace bolt::cl
