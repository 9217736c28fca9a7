// Access to arrays and containers, and steps over random-access iterators.

#pragma provides begin end size ssize data distance next prev

#define BOLT_BY_MEMBER(name)                                 \
  template <class C>                                         \
  constexpr auto name(C&& items) -> decltype(items.name()) { \
    return items.name();                                     \
  }

namespace std {

template <class T, size_t N>
constexpr size_t size(const T (&)[N]) {
  return N;
}
template <class T, size_t N>
constexpr T* begin(T (&array)[N]) {
  return array;
}
template <class T, size_t N>
constexpr T* end(T (&array)[N]) {
  return array + N;
}
template <class T, size_t N>
constexpr T* data(T (&array)[N]) {
  return array;
}

BOLT_BY_MEMBER(size)
BOLT_BY_MEMBER(begin)
BOLT_BY_MEMBER(end)
BOLT_BY_MEMBER(data)

template <class C>
constexpr ptrdiff_t ssize(const C& items) {
  return std::size(items);
}
template <class It>
  requires requires(It at) { *at; }
constexpr auto distance(It first, It last) {
  return last - first;
}
template <class It>
  requires requires(It at) { *at; }
constexpr It next(It at, ptrdiff_t by = 1) {
  return at + by;
}
template <class It>
  requires requires(It at) { *at; }
constexpr It prev(It at, ptrdiff_t by = 1) {
  return at - by;
}

}  // namespace std

#undef BOLT_BY_MEMBER
