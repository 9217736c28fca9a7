// `std::tuple`. Its bases mirror those of the host's, which gives it the same layout.
#include <pair>

#pragma provides tuple make_tuple tie forward_as_tuple ignore apply make_from_tuple tuple_cat

// The explicit argument is the index or the type. Deduction finds the other among the bases.
#define BOLT_GET(...)                                      \
  template <__VA_ARGS__>                                   \
  constexpr T& get(detail::Leaf<I, T>& leaf) {             \
    return leaf.value;                                     \
  }                                                        \
  template <__VA_ARGS__>                                   \
  constexpr const T& get(const detail::Leaf<I, T>& leaf) { \
    return leaf.value;                                     \
  }                                                        \
  template <__VA_ARGS__>                                   \
  constexpr T&& get(detail::Leaf<I, T>&& leaf) {           \
    return static_cast<T&&>(leaf.value);                   \
  }

namespace std {

template <class... Ts>
struct tuple;

namespace detail {

/// Keeps the forwarding constructors apart from the copying ones.
struct Elements {};

template <class T>
constexpr bool shares_address = __is_empty(T);
template <class T, class... Ts>
constexpr bool shares_address<tuple<T, Ts...>> = false;

template <size_t I, class T>
struct Leaf {
  T value;
  constexpr Leaf() : value() {}
  template <class U>
  constexpr Leaf(Elements, U&& given) : value(std::forward<U>(given)) {}
};
template <size_t I, class T>
  requires shares_address<T>
struct Leaf<I, T> {
  [[no_unique_address]] T value;
  constexpr Leaf() : value() {}
  template <class U>
  constexpr Leaf(Elements, U&& given) : value(std::forward<U>(given)) {}
};

#if __HAS_LIBCXX__
/// libc++ holds the leaves in a member.
template <class Indices, class... Ts>
struct Leaves {
  Leaves() = default;
  constexpr Leaves(Elements) {}
};
template <size_t... Is, class... Ts>
  requires(sizeof...(Ts) > 0)
struct [[bolt::as_member]] Leaves<index_sequence<Is...>, Ts...> : Leaf<Is, Ts>... {
  Leaves() = default;
  template <class... Us>
  constexpr Leaves(Elements tag, Us&&... values) : Leaf<Is, Ts>(tag, std::forward<Us>(values))... {}
};

template <class... Ts>
using Storage = Leaves<index_sequence_for<Ts...>, Ts...>;
#else
template <size_t I, class... Ts>
struct Chain {
  Chain() = default;
  constexpr Chain(Elements) {}
};
template <size_t I, class T>
struct Chain<I, T> : Leaf<I, T> {
  using Leaf<I, T>::Leaf;
};
template <size_t I, class T, class Next, class... Rest>
struct Chain<I, T, Next, Rest...> : Chain<I + 1, Next, Rest...>, Leaf<I, T> {
  Chain() = default;
  template <class U, class... Us>
  constexpr Chain(Elements tag, U&& first, Us&&... rest)
      : Chain<I + 1, Next, Rest...>(tag, std::forward<Us>(rest)...),
        Leaf<I, T>(tag, std::forward<U>(first)) {}
};

template <class... Ts>
using Storage = Chain<0, Ts...>;
#endif

struct Ignore {
  template <class T>
  constexpr const Ignore& operator=(const T&) const {
    return *this;
  }
};

template <class Tuple>
using IndicesOf = make_index_sequence<tuple_size_v<remove_reference_t<Tuple>>>;

}  // namespace detail

BOLT_GET(size_t I, class T)
BOLT_GET(class T, size_t I)

template <class... Ts>
struct tuple : detail::Storage<Ts...> {
  tuple() = default;
  tuple(const tuple&) = default;
  tuple(tuple&&) = default;
  constexpr tuple(const Ts&... values)
    requires(sizeof...(Ts) > 0)
      : Storage(detail::Elements(), values...) {}

  template <class... Us>
    requires(sizeof...(Us) > 0 && (__is_constructible(Ts, Us) && ...))
  constexpr explicit(!(detail::Implicit<Us, Ts> && ...)) tuple(Us&&... values)
      : Storage(detail::Elements(), std::forward<Us>(values)...) {}

  template <class... Us>
    requires(__is_constructible(Ts, const Us&) && ...)
  constexpr explicit(!(detail::Implicit<const Us&, Ts> && ...)) tuple(const tuple<Us...>& other)
      : tuple(detail::Elements(), other, Indices()) {}

  template <class... Us>
    requires(__is_constructible(Ts, Us) && ...)
  constexpr explicit(!(detail::Implicit<Us, Ts> && ...)) tuple(tuple<Us...>&& other)
      : tuple(detail::Elements(), std::move(other), Indices()) {}

  template <class A, class B>
    requires(sizeof...(Ts) == 2)
  constexpr tuple(const pair<A, B>& both) : Storage(detail::Elements(), both.first, both.second) {}

  // Written out, because a tuple of references assigns through them.
  constexpr tuple& operator=(const tuple& other) { return assign(other, Indices()); }
  constexpr tuple& operator=(tuple&& other) { return assign(std::move(other), Indices()); }
  template <class Other>
    requires(tuple_size<remove_cvref_t<Other>>::value == sizeof...(Ts))
  constexpr tuple& operator=(Other&& other) {
    return assign(std::forward<Other>(other), Indices());
  }

  constexpr void swap(tuple& other) {
    [&]<size_t... Is>(index_sequence<Is...>) {
      using std::swap;
      (swap(get<Is>(*this), get<Is>(other)), ...);
    }(Indices());
  }

 private:
  using Storage = detail::Storage<Ts...>;
  using Indices = index_sequence_for<Ts...>;

  template <class Other, size_t... Is>
  constexpr tuple(detail::Elements tag, Other&& other, index_sequence<Is...>)
      : Storage(tag, get<Is>(std::forward<Other>(other))...) {}

  template <class Other, size_t... Is>
  constexpr tuple& assign(Other&& other, index_sequence<Is...>) {
    (static_cast<void>(get<Is>(*this) = get<Is>(std::forward<Other>(other))), ...);
    return *this;
  }
};

template <class... Ts>
tuple(Ts...) -> tuple<Ts...>;
template <class A, class B>
tuple(pair<A, B>) -> tuple<A, B>;

template <class... Ts>
struct tuple_size<tuple<Ts...>> : integral_constant<size_t, sizeof...(Ts)> {};
template <size_t I, class T, class... Ts>
struct tuple_element<I, tuple<T, Ts...>> : tuple_element<I - 1, tuple<Ts...>> {};
template <class T, class... Ts>
struct tuple_element<0, tuple<T, Ts...>> : type_identity<T> {};

constexpr detail::Ignore ignore;

template <class... Ts>
constexpr tuple<decay_t<Ts>...> make_tuple(Ts&&... values) {
  return tuple<decay_t<Ts>...>(std::forward<Ts>(values)...);
}
template <class... Ts>
constexpr tuple<Ts&...> tie(Ts&... objects) {
  return tuple<Ts&...>(objects...);
}
template <class... Ts>
constexpr tuple<Ts&&...> forward_as_tuple(Ts&&... values) {
  return tuple<Ts&&...>(std::forward<Ts>(values)...);
}
template <class... Ts>
constexpr void swap(tuple<Ts...>& a, tuple<Ts...>& b) {
  a.swap(b);
}

namespace detail {

template <class F, class Tuple, size_t... Is>
constexpr decltype(auto) spread(F&& function, Tuple&& values, index_sequence<Is...>) {
  return std::forward<F>(function)(get<Is>(std::forward<Tuple>(values))...);
}

template <class A, class B, size_t... Is, size_t... Js>
constexpr auto concatenated(const A& a, const B& b, index_sequence<Is...>, index_sequence<Js...>) {
  return tuple<tuple_element_t<Is, A>..., tuple_element_t<Js, B>...>(get<Is>(a)..., get<Js>(b)...);
}

template <class A, class B, size_t... Is>
constexpr bool are_equal(const A& a, const B& b, index_sequence<Is...>) {
  return (bool(get<Is>(a) == get<Is>(b)) && ...);
}

template <class A, class B, size_t... Is>
constexpr auto order_elements(const A& a, const B& b, index_sequence<Is...>) {
  Weakest<decltype(detail::order(get<Is>(a), get<Is>(b)))...> result(0);
  static_cast<void>((((result = detail::order(get<Is>(a), get<Is>(b))) == 0) && ...));
  return result;
}

}  // namespace detail

template <class F, class Tuple>
constexpr decltype(auto) apply(F&& function, Tuple&& values) {
  return detail::spread(std::forward<F>(function), std::forward<Tuple>(values),
                        detail::IndicesOf<Tuple>());
}

template <class T, class Tuple>
constexpr T make_from_tuple(Tuple&& values) {
  return std::apply([]<class... Us>(Us&&... each) { return T(std::forward<Us>(each)...); },
                    std::forward<Tuple>(values));
}

constexpr tuple<> tuple_cat() { return {}; }
template <class First, class... Rest>
constexpr auto tuple_cat(const First& first, const Rest&... rest) {
  const auto others = tuple_cat(rest...);
  return detail::concatenated(first, others, detail::IndicesOf<First>(),
                              detail::IndicesOf<decltype(others)>());
}

template <class... Ts, class... Us>
constexpr bool operator==(const tuple<Ts...>& a, const tuple<Us...>& b) {
  return detail::are_equal(a, b, index_sequence_for<Ts...>());
}
template <class... Ts, class... Us>
constexpr auto operator<=>(const tuple<Ts...>& a, const tuple<Us...>& b) {
  return detail::order_elements(a, b, index_sequence_for<Ts...>());
}

}  // namespace std

#undef BOLT_GET
