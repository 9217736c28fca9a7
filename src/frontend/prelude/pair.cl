// `std::pair`
#include <compare>
#include <sequences>
#include <type_transformations>

#pragma provides pair make_pair minmax

namespace std {

namespace detail {
template <class To>
void copy_initialize(To);
template <class From, class To>
concept Implicit = requires { detail::copy_initialize<To>(std::declval<From>()); };
template <class A, class B>
concept NeitherConst = __is_same(A, remove_const_t<A>) && __is_same(B, remove_const_t<B>);
}  // namespace detail

template <class A, class B>
struct pair {
  using first_type = A;
  using second_type = B;

  A first;
  B second;

  constexpr pair()
    requires(__is_constructible(A) && __is_constructible(B))
      : first(), second() {}
  constexpr pair(const A& a, const B& b) : first(a), second(b) {}
  template <class U = A, class V = B>
    requires(__is_constructible(A, U) && __is_constructible(B, V))
  constexpr pair(U&& a, V&& b) : first(std::forward<U>(a)), second(std::forward<V>(b)) {}
  template <class U, class V>
    requires(__is_constructible(A, const U&) && __is_constructible(B, const V&))
  constexpr explicit(!detail::Implicit<const U&, A> || !detail::Implicit<const V&, B>)
      pair(const pair<U, V>& other)
      : first(other.first), second(other.second) {}
  template <class U, class V>
    requires(__is_constructible(A, U) && __is_constructible(B, V))
  constexpr explicit(!detail::Implicit<U, A> || !detail::Implicit<V, B>) pair(pair<U, V>&& other)
      : first(std::forward<U>(other.first)), second(std::forward<V>(other.second)) {}
  pair(const pair&) = default;
  pair(pair&&) = default;

  // Written out, because a pair of references assigns through them. The items of a map have none.
  constexpr pair& operator=(const pair& other)
    requires detail::NeitherConst<A, B>
  {
    return assign(other);
  }
  constexpr pair& operator=(pair&& other)
    requires detail::NeitherConst<A, B>
  {
    return assign(std::move(other));
  }
  template <class U, class V>
    requires detail::NeitherConst<A, B>
  constexpr pair& operator=(const pair<U, V>& other) {
    return assign(other);
  }
  template <class U, class V>
    requires detail::NeitherConst<A, B>
  constexpr pair& operator=(pair<U, V>&& other) {
    return assign(std::move(other));
  }

  constexpr void swap(pair& other) {
    using std::swap;
    swap(first, other.first);
    swap(second, other.second);
  }

 private:
  template <class Other>
  constexpr pair& assign(Other&& other) {
    first = std::forward<Other>(other).first;
    second = std::forward<Other>(other).second;
    return *this;
  }
};

template <class A, class B>
pair(A, B) -> pair<A, B>;

template <class A, class B>
constexpr pair<decay_t<A>, decay_t<B>> make_pair(A&& a, B&& b) {
  return {std::forward<A>(a), std::forward<B>(b)};
}

template <class T>
constexpr pair<const T&, const T&> minmax(const T& a, const T& b) {
  return {b < a ? b : a, b < a ? a : b};
}

template <class T, size_t N>
constexpr pair<T, T> minmax(const T (&list)[N]) {
  size_t least = 0, greatest = 0;
  for (size_t i = 1; i < N; ++i) {
    if (list[i] < list[least]) least = i;
    if (!(list[i] < list[greatest])) greatest = i;
  }
  return {list[least], list[greatest]};
}

template <class A, class B>
constexpr void swap(pair<A, B>& a, pair<A, B>& b) {
  a.swap(b);
}

template <class A, class B>
constexpr bool operator==(const pair<A, B>& a, const pair<A, B>& b) {
  return a.first == b.first && a.second == b.second;
}

template <class A, class B>
constexpr auto operator<=>(const pair<A, B>& a, const pair<A, B>& b)
    -> detail::Weakest<decltype(detail::order(a.first, b.first)),
                       decltype(detail::order(a.second, b.second))> {
  if (const auto order = detail::order(a.first, b.first); order != 0) return order;
  return detail::order(a.second, b.second);
}

template <class A, class B>
struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};
template <class A, class B>
struct tuple_element<0, pair<A, B>> : type_identity<A> {};
template <class A, class B>
struct tuple_element<1, pair<A, B>> : type_identity<B> {};

template <size_t I, class A, class B>
constexpr auto& get(pair<A, B>& both) {
  if constexpr (I == 0)
    return both.first;
  else
    return both.second;
}
template <size_t I, class A, class B>
constexpr const tuple_element_t<I, pair<A, B>>& get(const pair<A, B>& both) {
  return get<I>(const_cast<pair<A, B>&>(both));
}
template <size_t I, class A, class B>
constexpr tuple_element_t<I, pair<A, B>>&& get(pair<A, B>&& both) {
  return static_cast<tuple_element_t<I, pair<A, B>>&&>(get<I>(both));
}

}  // namespace std
