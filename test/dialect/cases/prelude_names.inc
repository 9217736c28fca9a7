// The constants of the prelude, and those of its other names that no other suite uses.

namespace integer_macros {
  void run(const Input&, Trace& out) {
    SEE(CHAR_BIT); SEE(SCHAR_MIN); SEE(SCHAR_MAX); SEE(UCHAR_MAX); SEE(CHAR_MIN); SEE(CHAR_MAX); SEE(SHRT_MIN); SEE(SHRT_MAX);
    SEE(USHRT_MAX); SEE(INT_MIN); SEE(INT_MAX); SEE(UINT_MAX); SEE(LONG_MIN); SEE(LONG_MAX); SEE(ULONG_MAX); SEE(LLONG_MIN);
    SEE(LLONG_MAX); SEE(ULLONG_MAX); SEE(INT8_MIN); SEE(INT8_MAX); SEE(UINT8_MAX); SEE(INT16_MIN); SEE(INT16_MAX); SEE(UINT16_MAX);
    SEE(INT32_MIN); SEE(INT32_MAX); SEE(UINT32_MAX); SEE(INT64_MIN); SEE(INT64_MAX); SEE(UINT64_MAX); SEE(SIZE_MAX);
    SEE(INTMAX_MIN); SEE(INTMAX_MAX); SEE(UINTMAX_MAX); SEE(PTRDIFF_MIN); SEE(PTRDIFF_MAX); SEE(FLT_RADIX); SEE(FLT_DIG);
    SEE(FLT_MANT_DIG); SEE(FLT_MIN_EXP); SEE(FLT_MAX_EXP); SEE(FLT_MIN); SEE(FLT_MAX); SEE(FLT_EPSILON); SEE(DBL_DIG);
    SEE(DBL_MANT_DIG); SEE(DBL_MIN_EXP);
  }
}

namespace floating_macros {
  void run(const Input&, Trace& out) {
    SEE(DBL_MAX_EXP); SEE(DBL_MIN); SEE(DBL_MAX); SEE(DBL_EPSILON); SEE(MAXFLOAT); SEE(INFINITY); SEE(HUGE_VALF); SEE(HUGE_VAL);
    SEE(NAN); SEE(FP_NAN); SEE(FP_INFINITE); SEE(FP_ZERO); SEE(FP_SUBNORMAL); SEE(FP_NORMAL); SEE(M_E); SEE(M_LOG2E);
    SEE(M_LOG10E); SEE(M_LN2); SEE(M_LN10); SEE(M_PI); SEE(M_PI_2); SEE(M_PI_4); SEE(M_1_PI); SEE(M_2_PI); SEE(M_2_SQRTPI);
    SEE(M_SQRT2); SEE(M_SQRT1_2); SEE(FP_ILOGB0); SEE(FP_ILOGBNAN);
  }
}

namespace opencl_macros {
  void run(const Input&, Trace& out) {
#ifdef __OPENCL_C_VERSION__
    out.observe(0, M_E_F); out.observe(0, M_LOG2E_F); out.observe(0, M_LOG10E_F); out.observe(0, M_LN2_F);
    out.observe(0, M_LN10_F); out.observe(0, M_PI_F); out.observe(0, M_PI_2_F); out.observe(0, M_PI_4_F); out.observe(0, M_1_PI_F);
    out.observe(0, M_2_PI_F); out.observe(0, M_2_SQRTPI_F); out.observe(0, M_SQRT2_F); out.observe(0, M_SQRT1_2_F);
#else
    out.observe(0, float(M_E)); out.observe(0, float(M_LOG2E)); out.observe(0, float(M_LOG10E)); out.observe(0, float(M_LN2));
    out.observe(0, float(M_LN10)); out.observe(0, float(M_PI)); out.observe(0, float(M_PI_2)); out.observe(0, float(M_PI_4));
    out.observe(0, float(M_1_PI)); out.observe(0, float(M_2_PI)); out.observe(0, float(M_2_SQRTPI));
    out.observe(0, float(M_SQRT2)); out.observe(0, float(M_SQRT1_2));
#endif
    SEE(INT8_C(1)); SEE(UINT8_C(1)); SEE(INT16_C(1)); SEE(UINT16_C(1)); SEE(INT32_C(1)); SEE(UINT32_C(1)); SEE(INT64_C(1));
    SEE(UINT64_C(1));
  }
}

namespace numbers {
  void run(const Input&, Trace& out) {
    SEE(std::numbers::e); SEE(std::numbers::e_v<float>); SEE(std::numbers::log2e); SEE(std::numbers::log2e_v<float>);
    SEE(std::numbers::log10e); SEE(std::numbers::log10e_v<float>); SEE(std::numbers::pi); SEE(std::numbers::pi_v<float>);
    SEE(std::numbers::inv_pi); SEE(std::numbers::inv_pi_v<float>);
    SEE(std::numbers::inv_sqrtpi); SEE(std::numbers::inv_sqrtpi_v<float>); SEE(std::numbers::ln2); SEE(std::numbers::ln2_v<float>);
    SEE(std::numbers::ln10); SEE(std::numbers::ln10_v<float>); SEE(std::numbers::sqrt2); SEE(std::numbers::sqrt2_v<float>);
    SEE(std::numbers::sqrt3); SEE(std::numbers::sqrt3_v<float>);
    SEE(std::numbers::inv_sqrt3); SEE(std::numbers::inv_sqrt3_v<float>);
    SEE(std::numbers::egamma); SEE(std::numbers::egamma_v<float>); SEE(std::numbers::phi); SEE(std::numbers::phi_v<float>);
  }
}

namespace limits {
  template <class T> void show(Trace& out) {
    using L = std::numeric_limits<T>;
    SEE(L::is_specialized); SEE(L::is_integer); SEE(L::is_signed); SEE(L::has_infinity); SEE(L::has_quiet_NaN); SEE(L::digits);
    SEE(L::is_exact); SEE(L::is_bounded); SEE(L::is_iec559); SEE(L::is_modulo); SEE(L::radix); SEE(L::digits10);
    SEE(L::max_digits10); SEE(L::max_exponent); SEE(L::min_exponent); SEE(L::max_exponent10); SEE(L::min_exponent10);
    SEE(L::max()); SEE(L::lowest()); SEE(L::min()); SEE(L::epsilon()); SEE(L::round_error()); SEE(L::denorm_min());
    SEE(L::infinity()); SEE(L::quiet_NaN());
  }
  template <class... Ts> void show_one(int which, Trace& out) { ((which-- == 0 ? show<Ts>(out) : void()), ...); }
  void run(const Input& in, Trace& out) {
    show_one<bool, char, signed char, unsigned char, short, unsigned short, int, unsigned, long, unsigned long, long long, unsigned long long, float, double>(in.serial % 14, out);
  }
}

namespace constants_that_are_not_finite {
  using Float = std::numeric_limits<float>;
  using Double = std::numeric_limits<double>;
  struct Box { float low, high; double far[2]; };
  constexpr float far = Float::infinity(), none = Float::quiet_NaN();
  constexpr double farther = -Double::infinity();
  constexpr float floats[] = {INFINITY, -HUGE_VALF, NAN, -NAN, FLT_MAX, Float::denorm_min(), -0.0f, 1};
  constexpr double doubles[] = {HUGE_VAL, -INFINITY, NAN, Double::quiet_NaN(), DBL_MAX, Double::denorm_min(), -0.0, 1};
  constexpr Box boxes[] = {{far, -far, {farther, none}}, {none, 0, {1, HUGE_VAL}}};
  constexpr std::array<std::complex<float>, 2> poles{{{far, 0}, {none, -far}}};
  void run(const Input& in, Trace& out) {
    const int i = in.serial % 8;
    SEE(std::max(in.x, far)); SEE(std::min(none, in.x)); SEE(std::min(in.d, farther));
    SEE(std::bit_cast<unsigned>(floats[i])); SEE(std::bit_cast<unsigned long long>(doubles[i]));
    SEE(boxes[i % 2].low); SEE(boxes[i % 2].high); SEE(boxes[i % 2].far[i / 4]); SEE(poles[i % 2].real()); SEE(poles[i % 2].imag());
  }
}

namespace bits {
  template <class T> void show(T x, int by, Trace& out) {
    SEE(std::popcount(x)); SEE(std::countl_zero(x)); SEE(std::countr_zero(x)); SEE(std::countl_one(x)); SEE(std::countr_one(x));
    SEE(std::bit_width(x)); SEE(std::bit_floor(x)); SEE(std::bit_ceil(T(x / 2))); SEE(std::has_single_bit(x));
    SEE(std::rotl(x, by)); SEE(std::rotr(x, by)); SEE(std::midpoint(x, T(by))); SEE(std::gcd(x, T(by)));
  }
  void run(const Input& in, Trace& out) {
    show(in.uc, in.i, out); show((unsigned short)in.s, in.i, out); show(in.u, in.i, out); show(in.w, in.i, out);
    SEE(__builtin_popcount(in.u)); SEE(__builtin_popcountl(in.w)); SEE(__builtin_popcountll(in.w));
    SEE(__builtin_clz(in.u | 1)); SEE(__builtin_clzl(in.w | 1)); SEE(__builtin_clzll(in.w | 1));
    SEE(__builtin_ctz(in.u | 256)); SEE(__builtin_ctzl(in.w | 256)); SEE(__builtin_ctzll(in.w | 256));
  }
}

namespace integer_types {
  void run(const Input& in, Trace& out) {
    SEE(std::int_least8_t(in.l)); SEE(std::uint_least8_t(in.l)); SEE(std::int_least16_t(in.l)); SEE(std::uint_least16_t(in.l));
    SEE(std::int_least32_t(in.l)); SEE(std::uint_least32_t(in.l)); SEE(std::int_least64_t(in.l)); SEE(std::uint_least64_t(in.l));
    SEE(std::int_fast8_t(in.l)); SEE(std::uint_fast8_t(in.l)); SEE(std::int_fast16_t(in.l)); SEE(std::uint_fast16_t(in.l));
    SEE(std::int_fast32_t(in.l)); SEE(std::uint_fast32_t(in.l)); SEE(std::int_fast64_t(in.l)); SEE(std::uint_fast64_t(in.l));
    SEE(std::intmax_t(in.l)); SEE(std::uintmax_t(in.l)); SEE(std::float_t(in.d)); SEE(std::double_t(in.x));
    const std::div_t narrow = std::div(in.i, in.j);
    const std::ldiv_t wide = std::div(long(in.i), long(in.j));
    const std::lldiv_t widest = std::div(in.l / 2, (long long)in.j);
    SEE(narrow.quot); SEE(wide.rem); SEE(widest.quot); SEE(std::labs(in.i)); SEE(std::llabs(in.i)); SEE(std::abs(in.s)); SEE(std::lcm(in.s, in.j));
  }
}

namespace function_objects {
  template <template <class> class... Fs> void unary(short a, Trace& out) { ((SEE(Fs<short>()(a)), SEE(Fs<void>()(a))), ...); }
  template <template <class> class... Fs> void binary(short a, short b, Trace& out) { ((SEE(Fs<short>()(a, b)), SEE(Fs<void>()(a, b))), ...); }
  void run(const Input& in, Trace& out) {
    unary<std::negate, std::bit_not, std::logical_not>(in.s, out);
    binary<std::plus, std::minus, std::multiplies, std::divides, std::modulus, std::bit_and, std::bit_or, std::bit_xor, std::equal_to,
           std::not_equal_to, std::less, std::less_equal, std::greater_equal, std::logical_and, std::logical_or>(in.s, in.j, out);
    SEE(std::ranges::less()(in.i, in.j));
  }
}

namespace small_helpers {
  template <class T, T... Is> T sum(std::integer_sequence<T, Is...>) { return (Is + ...); }
  int none(std::nullopt_t) { return 1; }
  void run(const Input& in, Trace& out) {
    const auto order = in.x <=> (in.b ? NAN : in.y);
    SEE(std::is_eq(order)); SEE(std::is_neq(order)); SEE(std::is_lt(order)); SEE(std::is_lteq(order)); SEE(std::is_gteq(order));
    SEE(sum(std::make_integer_sequence<short, 5>())); SEE(sum(std::index_sequence_for<int, int, int>()));
    int row[] = {in.i, in.j, 1};
    const auto is_positive = [](int n) { return n > 0; };
    SEE(std::find_if(row, row + 3, is_positive) - row); SEE(std::count_if(row, row + 3, is_positive)); SEE(std::none_of(row, row + 2, is_positive));
    SEE(*std::prev(std::addressof(row[2]))); SEE(std::as_const(row)[0]); SEE(*std::make_optional(in.s)); SEE(none(std::nullopt));
    SEE(row + 0 == NULL);
  }
}

namespace traits {
  using namespace std;
  enum class Level : short {};
  union Either { int i; float f; };
  struct Base { int n; bool operator==(const Base&) const = default; };
  struct Callable : Base { Callable(int); Callable(const Callable&); bool operator()(int) const; };
  template <class T> void show(Trace& out) {
    SEE(is_void_v<T>); SEE(is_floating_point_v<T>); SEE(is_unsigned_v<T>); SEE(is_integral_v<T>); SEE(is_arithmetic_v<T>); SEE(is_class_v<T>);
    SEE(is_union_v<T>); SEE(is_enum_v<T>); SEE(is_aggregate_v<T>); SEE(is_trivially_copyable_v<T>); SEE(is_const_v<T>); SEE(is_volatile_v<T>);
    SEE(is_array_v<T>); SEE(is_reference_v<T>); SEE(is_lvalue_reference_v<T>); SEE(is_rvalue_reference_v<T>); SEE(is_scalar_v<T>);
    SEE(is_default_constructible_v<T>); SEE(is_copy_constructible_v<T>); SEE(is_move_constructible_v<T>); SEE(is_base_of_v<Base, T>);
    SEE(is_assignable_v<T&, int>); SEE(is_constructible_v<T, int>); SEE(is_invocable_v<T, int>); SEE(extent_v<T>);
    SEE(derived_from<T, Base>); SEE(constructible_from<T, int>); SEE(default_initializable<T>); SEE(move_constructible<T>);
    SEE(copy_constructible<T>); SEE(movable<T>); SEE(copyable<T>); SEE(semiregular<T>); SEE(equality_comparable<T>); SEE(regular<T>);
    SEE(totally_ordered<T>); SEE(invocable<T, int>); SEE(regular_invocable<T, int>); SEE(predicate<T, int>);
    SEE(same_as<remove_const_t<T>, T>); SEE(same_as<remove_volatile_t<T>, T>); SEE(same_as<remove_cv_t<T>, T>); SEE(same_as<remove_cvref_t<T>, T>);
    SEE(same_as<remove_pointer_t<T>, T>); SEE(same_as<remove_extent_t<T>, T>); SEE(same_as<remove_reference_t<T>, T>); SEE(same_as<decay_t<T>, T>);
    SEE(same_as<add_const_t<T>, T>); SEE(same_as<add_pointer_t<T>, int*>); SEE(same_as<add_lvalue_reference_t<T>, T>);
    SEE(same_as<add_rvalue_reference_t<T>, T>); SEE(same_as<decltype(declval<T>()), T>);
  }
  template <class... Ts> void show_one(int which, Trace& out) { ((which-- == 0 ? show<Ts>(out) : void()), ...); }
  void run(const Input& in, Trace& out) {
    show_one<unsigned, const float, volatile int, int*, int&, int&&, int[3], Level, Either, Base, Callable>(in.serial % 11, out);
    SEE(negation_v<true_type>); SEE(conjunction_v<true_type, false_type>); SEE(disjunction_v<false_type, bool_constant<true>>);
    SEE(integral_constant<short, 3>::value); SEE(is_void_v<void_t<int>>); SEE(type_identity_t<enable_if_t<true, conditional_t<false, int, char>>>());
    SEE(common_type_t<short, char>()); SEE(make_signed_t<unsigned long>()); SEE(make_unsigned_t<char>()); SEE(underlying_type_t<Level>());
    SEE(invoke_result_t<Callable, int>());
  }
}

namespace spans {
  int total(std::span<const int> items) { int sum = 0; for (int item : items) sum = sum * 3 + item; return sum; }
  int pick(std::span<const float>) { return 1; } int pick(std::span<const int>) { return 2; }
  int ends(std::span<int, 2> two) { return two.front() - two.back(); }
  struct Window { std::span<int> items; int& middle() const { return items[items.size() / 2]; } };
  void run(const Input& in, Trace& out) {
    int plain[5] = {in.i, in.j, 3, 4, 5};
    std::array<int, 3> boxed{in.j, 7, in.i};
    const std::array<int, 3>& fixed = boxed;
    const std::span all(plain);
    std::span<int> some(plain + 1, 3), none;
    SEE(all.extent); SEE(some.extent == std::dynamic_extent); SEE(std::span(boxed).extent); SEE(std::span(plain + 0, 2).extent); SEE(std::span(some).extent);
    SEE(sizeof(all)); SEE(sizeof(some)); SEE(none.empty()); SEE(none.data() == nullptr); SEE(some.size_bytes());
    SEE(total(plain)); SEE(total(boxed)); SEE(total(fixed)); SEE(total(all)); SEE(total(some)); SEE(total({plain + 2, plain + 4})); SEE(total({plain, 0})); SEE(pick(plain));
    SEE(total(some.first(2))); SEE(total(some.last(1))); SEE(total(all.subspan(in.u % 6))); SEE(total(all.subspan(1, 2)));
    SEE(ends(all.first<2>())); SEE(ends(some.last<2>())); SEE(ends(all.subspan<3>())); SEE(ends(some.subspan<1, 2>())); SEE(some.subspan<1>().size());
    SEE(std::is_const_v<decltype(std::span(fixed))::element_type>); SEE(std::is_convertible_v<std::span<int>, std::span<int, 2>>);
    SEE(std::is_constructible_v<std::span<int, 2>, std::span<int>>); SEE(std::is_constructible_v<std::span<int>, std::span<const int>>);
    SEE(std::is_constructible_v<std::span<int, 2>, std::array<int, 3>&>); SEE(std::is_default_constructible_v<std::span<int, 2>>);
    Window{some}.middle() = -9;
    std::sort(some.begin(), some.end());
    some = boxed;
    std::as_writable_bytes(some)[4] = std::byte{1};
    SEE(total(plain)); SEE(boxed[1]); SEE(std::as_bytes(all).extent); SEE(std::to_integer<int>(std::as_bytes(all)[1])); SEE(std::size(all));
  }
}

namespace memory_orders {
  void run(const Input& in, Trace& out) {
    const std::memory_order orders[] = {std::memory_order_relaxed, std::memory_order_consume, std::memory_order_acquire,
                                        std::memory_order_release, std::memory_order_acq_rel, std::memory_order_seq_cst};
    SEE(int(orders[in.u % 6])); SEE(std::memory_order::acq_rel == orders[in.u % 6]);
    SEE(sizeof(std::atomic_ref<float>::value_type)); SEE(std::is_void_v<decltype(std::atomic_thread_fence(orders[0]))>);
  }
}
