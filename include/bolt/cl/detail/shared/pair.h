// bolt::cl::pair. Compiled by the host compiler and by the front end.
#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

namespace bolt::cl {

#ifndef BOLT_ON_DEVICE
namespace detail {

template <class U>
concept Ignored = std::is_same_v<U, decltype(std::ignore)&>;

template <class T, class U>
concept ServesAs = Ignored<U> || std::is_same_v<U, T&> || std::is_same_v<U, const T&> ||
                   (!std::is_reference_v<U> && std::is_convertible_v<const T&, U>);

/// Assigning a tuple of references only reads through them.
template <class U, class T>
U served_as([[maybe_unused]] const T& member) {
  if constexpr (Ignored<U>) {
    return std::ignore;
  } else {
    return const_cast<T&>(member);
  }
}

}  // namespace detail
#endif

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

  template <class U1, class U2>
    requires std::is_convertible_v<const T1&, U1> && std::is_convertible_v<const T2&, U2>
  operator std::pair<U1, U2>() const {
    return {first, second};
  }

  /// What `std::tie` makes can be assigned only its own type, so this gives references too.
  template <class U1, class U2>
    requires detail::ServesAs<T1, U1> && detail::ServesAs<T2, U2>
  operator std::tuple<U1, U2>() const {
    return {detail::served_as<U1>(first), detail::served_as<U2>(second)};
  }

  template <class U1, class U2>
  friend bool operator==(const pair& a, const std::pair<U1, U2>& b) {
    return a.first == b.first && a.second == b.second;
  }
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
