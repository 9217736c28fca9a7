// <bit>

#pragma provides bit_cast popcount countl_zero countr_zero countl_one countr_one bit_width
#pragma provides bit_floor bit_ceil has_single_bit rotl rotr

namespace std {

template <class To, class From>
To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From), "bit_cast needs types of one size");
  union Both {
    From from;
    To to;
  };
  return Both{from}.to;
}
template <class T>
int popcount(T x) {
  return ::popcount(x);
}
template <class T>
int countl_zero(T x) {
  return clz(x);
}
template <class T>
int countr_zero(T x) {
  return ::popcount(T(~x & (x - 1)));
}
template <class T>
auto bit_width(T x) {
  return __BIT_WIDTH_TYPE__(T)(8 * sizeof(T) - clz(x));
}
template <class T>
T rotl(T x, int by) {
  return rotate(x, T(by));
}
template <class T>
T rotr(T x, int by) {
  return rotate(x, T(0U - by));
}

template <class T>
int countl_one(T x) {
  return countl_zero(T(~x));
}
template <class T>
int countr_one(T x) {
  return countr_zero(T(~x));
}
template <class T>
constexpr bool has_single_bit(T x) {
  return x != 0 && (x & (x - 1)) == 0;
}
template <class T>
T bit_floor(T x) {
  return x == 0 ? 0 : T(1) << (bit_width(x) - 1);
}
template <class T>
T bit_ceil(T x) {
  return x <= 1 ? 1 : T(1) << bit_width(T(x - 1));
}

}  // namespace std
