// `std::array`
#include <compare>
#include <move>
#include <sequences>

#pragma provides array to_array

#define BOLT_ACCESS(Result, declarator, value)  \
  constexpr Result declarator { return value; } \
  constexpr const Result declarator const { return value; }

namespace std {

namespace detail {
/// A work-item cannot throw. It goes on with the first element, and the call throws at its end.
constexpr size_t checked(size_t index, size_t size) {
  if (index < size) return index;
  __assert_fail("the index of std::array::at is in range", __FILE__, __LINE__, );
  return 0;
}
}  // namespace detail

template <class T, size_t N>
struct array {
  using value_type = T;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using const_iterator = const T*;

  T elements[N];

  BOLT_ACCESS(T&, operator[](size_t i), elements[i])
  BOLT_ACCESS(T&, at(size_t i), elements[detail::checked(i, N)])
  BOLT_ACCESS(T&, front(), elements[0])
  BOLT_ACCESS(T&, back(), elements[N - 1])
  BOLT_ACCESS(T*, data(), elements)
  BOLT_ACCESS(T*, begin(), elements)
  BOLT_ACCESS(T*, end(), elements + N)
  constexpr const T* cbegin() const { return begin(); }
  constexpr const T* cend() const { return end(); }

  // Static, so that they are constants even for an array that is not.
  static constexpr size_t size() { return N; }
  static constexpr size_t max_size() { return N; }
  static constexpr bool empty() { return false; }

  constexpr void fill(const T& value) {
    for (T& element : elements) element = value;
  }
  constexpr void swap(array& other) { std::swap(elements, other.elements); }

  friend constexpr bool operator==(const array& a, const array& b) {
    for (size_t i = 0; i < N; ++i)
      if (!(a[i] == b[i])) return false;
    return true;
  }
  friend constexpr auto operator<=>(const array& a, const array& b) {
    for (size_t i = 0; i + 1 < N; ++i)
      if (const auto order = detail::order(a[i], b[i]); order != 0) return order;
    return detail::order(a.back(), b.back());
  }
};

template <class T>
struct array<T, 0> {
  using value_type = T;
#if __HAS_LIBCXX__
  alignas(T) char nothing[sizeof(T)];
#else
  struct {
  } nothing;
#endif

  constexpr T* begin() const { return nullptr; }
  constexpr T* end() const { return nullptr; }
  static constexpr size_t size() { return 0; }
  static constexpr bool empty() { return true; }
};

template <class T, class... Rest>
array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;

template <class T, size_t N>
constexpr void swap(array<T, N>& a, array<T, N>& b) {
  if constexpr (N > 0) a.swap(b);
}

template <class T, size_t N>
constexpr array<T, N> to_array(const T (&values)[N]) {
  return [&]<size_t... Is>(index_sequence<Is...>) {
    return array<T, N>{{values[Is]...}};
  }(make_index_sequence<N>());
}

template <class T, size_t N>
struct tuple_size<array<T, N>> {
  static constexpr size_t value = N;
};
template <size_t I, class T, size_t N>
struct tuple_element<I, array<T, N>> {
  using type = T;
};

template <size_t I, class T, size_t N>
constexpr T& get(array<T, N>& all) {
  return all[I];
}
template <size_t I, class T, size_t N>
constexpr const T& get(const array<T, N>& all) {
  return all[I];
}
template <size_t I, class T, size_t N>
constexpr T&& get(array<T, N>&& all) {
  return std::move(all[I]);
}

}  // namespace std

#undef BOLT_ACCESS
