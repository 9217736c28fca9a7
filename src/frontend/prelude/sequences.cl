// Integer sequences, and the protocol that pairs, tuples and arrays share.

#pragma provides integer_sequence index_sequence make_integer_sequence make_index_sequence
#pragma provides index_sequence_for tuple_size tuple_element get

namespace std {

template <class T, T... Is>
struct integer_sequence {
  using value_type = T;
  static constexpr size_t size() { return sizeof...(Is); }
};

namespace detail {
template <class T, T... Is, T... Js>
integer_sequence<T, Is..., T(sizeof...(Is) + Js)...> joined(integer_sequence<T, Is...>,
                                                            integer_sequence<T, Js...>);

/// By halves, so that a long sequence stays within the depth limit.
template <class T, size_t N>
struct Count {
  using type =
      decltype(joined(typename Count<T, N / 2>::type(), typename Count<T, N - N / 2>::type()));
};
template <class T>
struct Count<T, 0> {
  using type = integer_sequence<T>;
};
template <class T>
struct Count<T, 1> {
  using type = integer_sequence<T, 0>;
};
}  // namespace detail

template <size_t... Is>
using index_sequence = integer_sequence<size_t, Is...>;
template <class T, T N>
using make_integer_sequence = typename detail::Count<T, N>::type;
template <size_t N>
using make_index_sequence = make_integer_sequence<size_t, N>;
template <class... Ts>
using index_sequence_for = make_index_sequence<sizeof...(Ts)>;

template <class T>
struct tuple_size;
template <class T>
struct tuple_size<const T> : tuple_size<T> {};
template <class T>
constexpr size_t tuple_size_v = tuple_size<T>::value;

template <size_t I, class T>
struct tuple_element;
template <size_t I, class T>
using tuple_element_t = typename tuple_element<I, T>::type;
template <size_t I, class T>
struct tuple_element<I, const T> {
  using type = const tuple_element_t<I, T>;
};

/// Lets `get<I>` parse before any of its overloads is declared.
template <class>
void get() = delete;

}  // namespace std
