// Moving, forwarding and swapping: what nearly every other header needs.

#pragma provides remove_reference declval move forward swap exchange as_const addressof

namespace std {

template <class T>
struct remove_reference {
  using type = T;
};
template <class T>
struct remove_reference<T&> {
  using type = T;
};
template <class T>
struct remove_reference<T&&> {
  using type = T;
};
template <class T>
using remove_reference_t = typename remove_reference<T>::type;

template <class T>
T&& declval();
template <class T>
constexpr remove_reference_t<T>&& move(T&& x) {
  return static_cast<remove_reference_t<T>&&>(x);
}
template <class T>
constexpr T&& forward(remove_reference_t<T>& x) {
  return static_cast<T&&>(x);
}

template <class T>
constexpr T&& forward(remove_reference_t<T>&& x) {
  return static_cast<T&&>(x);
}
template <class T>
constexpr const T& as_const(T& x) {
  return x;
}
template <class T>
constexpr T* addressof(T& x) {
  return &x;
}

template <class T>
constexpr void swap(T& a, T& b) {
  T first = std::move(a);
  a = std::move(b);
  b = std::move(first);
}
template <class T, size_t N>
constexpr void swap(T (&a)[N], T (&b)[N]) {
  for (size_t i = 0; i < N; ++i) swap(a[i], b[i]);
}
template <class T, class U = T>
constexpr T exchange(T& object, U&& value) {
  T old = std::move(object);
  object = std::forward<U>(value);
  return old;
}

}  // namespace std
