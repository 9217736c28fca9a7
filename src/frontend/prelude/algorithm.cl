// Loops over the few items that one work-item holds, from <algorithm> and <numeric>.
#include <functional>
#include <move>

#pragma provides fill copy reverse find find_if count count_if all_of any_of none_of min_element
#pragma provides max_element lower_bound upper_bound accumulate inner_product iota gcd lcm
#pragma provides sort midpoint

namespace std {

template <class It, class T>
constexpr void fill(It first, It last, const T& value) {
  for (; first != last; ++first) *first = value;
}
template <class It, class T>
constexpr void iota(It first, It last, T value) {
  for (; first != last; ++first, ++value) *first = value;
}
template <class It, class Out>
constexpr Out copy(It first, It last, Out out) {
  for (; first != last; ++first, ++out) *out = *first;
  return out;
}
template <class It>
constexpr void reverse(It first, It last) {
  for (; first != last && first != --last; ++first) swap(*first, *last);
}

template <class It, class Test>
constexpr It find_if(It first, It last, Test test) {
  while (first != last && !test(*first)) ++first;
  return first;
}
template <class It, class T>
constexpr It find(It first, It last, const T& value) {
  return std::find_if(first, last, [&](const auto& item) { return item == value; });
}
template <class It, class Test>
constexpr ptrdiff_t count_if(It first, It last, Test test) {
  ptrdiff_t total = 0;
  for (; first != last; ++first) total += bool(test(*first));
  return total;
}
template <class It, class T>
constexpr ptrdiff_t count(It first, It last, const T& value) {
  return std::count_if(first, last, [&](const auto& item) { return item == value; });
}
template <class It, class Test>
constexpr bool any_of(It first, It last, Test test) {
  return std::find_if(first, last, test) != last;
}
template <class It, class Test>
constexpr bool none_of(It first, It last, Test test) {
  return !std::any_of(first, last, test);
}
template <class It, class Test>
constexpr bool all_of(It first, It last, Test test) {
  return std::none_of(first, last, [&](auto&& item) { return !test(item); });
}

template <class It, class Less = less<>>
constexpr It min_element(It first, It last, Less before = {}) {
  It least = first;
  while (first != last && ++first != last)
    if (before(*first, *least)) least = first;
  return least;
}
template <class It, class Less = less<>>
constexpr It max_element(It first, It last, Less before = {}) {
  return std::min_element(first, last, [&](const auto& a, const auto& b) { return before(b, a); });
}

template <class It, class T, class Less = less<>>
constexpr It lower_bound(It first, It last, const T& value, Less before = {}) {
  while (first != last) {
    const It middle = first + (last - first) / 2;
    if (before(*middle, value))
      first = middle + 1;
    else
      last = middle;
  }
  return first;
}
template <class It, class T, class Less = less<>>
constexpr It upper_bound(It first, It last, const T& value, Less before = {}) {
  return std::lower_bound(first, last, value,
                          [&](const auto& a, const auto& b) { return !before(b, a); });
}

/// By insertion.
template <class It, class Less = less<>>
constexpr void sort(It first, It last, Less before = {}) {
  for (It next = first; next != last; ++next) {
    for (It at = next; at != first && before(*at, *(at - 1)); --at) swap(*at, *(at - 1));
  }
}

template <class It, class T, class Add = plus<>>
constexpr T accumulate(It first, It last, T sum, Add add = {}) {
  for (; first != last; ++first) sum = add(std::move(sum), *first);
  return sum;
}
template <class It, class Other, class T>
constexpr T inner_product(It first, It last, Other other, T sum) {
  for (; first != last; ++first, ++other) sum = std::move(sum) + *first * *other;
  return sum;
}

/// Cannot overflow. Integers round towards `a`.
template <class T>
  requires(!__is_class(T))
constexpr T midpoint(T a, T b) {
  if constexpr (T(0.5f) == 0) {
    return a < b ? T(a + (ulong(b) - ulong(a)) / 2) : T(a - (ulong(a) - ulong(b)) / 2);
  } else {
    const T mean = (a + b) / 2;
    return mean - mean == 0 ? mean : a / 2 + b / 2;
  }
}

template <class A, class B, class T = remove_reference_t<decltype(true ? A() : B())>>
constexpr T gcd(A a, B b) {
  T x = a < 0 ? -T(a) : a, y = b < 0 ? -T(b) : b;
  while (y != 0) x = std::exchange(y, x % y);
  return x;
}
template <class A, class B>
constexpr auto lcm(A a, B b) {
  using T = decltype(std::gcd(a, b));
  return a == 0 || b == 0 ? T() : T(std::gcd(a, T()) / std::gcd(a, b) * std::gcd(b, T()));
}

}  // namespace std
