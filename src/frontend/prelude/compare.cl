// <compare>, and the built-in `<=>`.

#pragma provides <=> strong_ordering weak_ordering partial_ordering is_eq is_neq is_lt is_lteq
#pragma provides is_gt is_gteq

namespace std {

namespace detail {

/// Or-ing categories gives the weakest of them.
enum Category { strong = 0, weak = 1, partial = 3 };

template <int C>
struct Ordering {
  static constexpr int category = C;
  static constexpr Ordering less{-1}, equivalent{0}, equal{0}, greater{1}, unordered{__UNORDERED__};

  signed char sign;

  constexpr explicit Ordering(int value) : sign(value) {}
  template <int Stronger>
    requires(Stronger < C)
  constexpr Ordering(Ordering<Stronger> other) : sign(other.sign) {}

  // The `int` is the literal 0.
  constexpr bool operator==(Ordering other) const { return sign == other.sign; }
  constexpr bool operator==(int) const { return sign == 0; }
  constexpr bool operator<(int) const { return sign == -1; }
  constexpr bool operator>(int) const { return sign == 1; }
  constexpr bool operator<=(int) const { return sign == -1 || sign == 0; }
  constexpr bool operator>=(int) const { return sign == 0 || sign == 1; }
  constexpr Ordering operator<=>(int) const { return *this; }
  friend constexpr bool operator<(int, Ordering order) { return order > 0; }
  friend constexpr bool operator>(int, Ordering order) { return order < 0; }
  friend constexpr bool operator<=(int, Ordering order) { return order >= 0; }
  friend constexpr bool operator>=(int, Ordering order) { return order <= 0; }
  friend constexpr Ordering operator<=>(int, Ordering order) {
    return Ordering(order.sign == __UNORDERED__ ? __UNORDERED__ : -order.sign);
  }
};

/// How pairs, tuples and arrays order their elements.
template <class A, class B>
constexpr auto order(const A& a, const B& b) {
  if constexpr (requires { a <=> b; })
    return a <=> b;
  else
    return Ordering<weak>(a < b ? -1 : b < a ? 1 : 0);
}

template <class... Orders>
using Weakest = Ordering<(Orders::category | ... | 0)>;

}  // namespace detail

using strong_ordering = detail::Ordering<detail::strong>;
using weak_ordering = detail::Ordering<detail::weak>;
using partial_ordering = detail::Ordering<detail::partial>;

/// The resolver calls this for `<=>` on two numbers or pointers of one type.
template <class T>
constexpr auto __three_way(T a, T b) {
  if constexpr (__is_same(T, float) || __is_same(T, double) || __is_same(T, half))
    return partial_ordering(a < b ? -1 : a == b ? 0 : a > b ? 1 : __UNORDERED__);
  else
    return strong_ordering(a < b ? -1 : a == b ? 0 : 1);
}

constexpr bool is_eq(partial_ordering order) { return order == 0; }
constexpr bool is_neq(partial_ordering order) { return order != 0; }
constexpr bool is_lt(partial_ordering order) { return order < 0; }
constexpr bool is_lteq(partial_ordering order) { return order <= 0; }
constexpr bool is_gt(partial_ordering order) { return order > 0; }
constexpr bool is_gteq(partial_ordering order) { return order >= 0; }

}  // namespace std
