// Assertions that the host's compiler and the front end must both accept.

AGREE(literals,
  static_assert(0x1p-3 == 0.125 && 0b101 == 5 && 1'000 == 1000 && 017 == 15 && '\n' == 10);
  static_assert(std::is_same_v<decltype(2147483648), std::int64_t> && std::is_same_v<decltype(0x80000000), unsigned>);
  static_assert(std::is_same_v<decltype(1ull), unsigned long long> && sizeof("a" "bc") == 4);
  static_assert(double(0.1f) - 0.1 > 0 && 16777217.0f == 16777216.0f && 1e-45f > 0);
)

AGREE(arithmetic,
  static_assert(-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && 0u - 1 == 4294967295u);
  static_assert(static_cast<unsigned char>(300) == 44 && static_cast<short>(40000) == -25536);
  static_assert(static_cast<int>(-2.9) == -2 && static_cast<bool>(0.5) && 0.1f + 0.2f == 0.3f);
  static_assert(std::is_same_v<decltype(short() << 1L), int> && std::is_same_v<decltype(1LL + 1UL), std::conditional_t<sizeof(long) == 8, unsigned long long, long long>>);
  static_assert(std::is_same_v<decltype(true ? 'a' : 'b'), char> && std::is_same_v<decltype(1u + 1L), std::conditional_t<sizeof(long) == 8, long, unsigned long>>);
  static_assert(!std::is_same_v<char, signed char> && !std::is_same_v<long, long long>);
  static_assert(std::is_same_v<decltype(std::pow(1.f, 2)), double> && std::is_same_v<decltype(std::abs(-1)), int>);
)

AGREE(limits,
  static_assert(std::numeric_limits<int>::min() == -2147483647 - 1 && std::numeric_limits<bool>::max());
  static_assert(std::numeric_limits<std::uint64_t>::max() == ~0ull && std::numeric_limits<short>::digits == 15);
  static_assert(std::numeric_limits<float>::lowest() == -0x1.fffffep127f && std::numeric_limits<double>::epsilon() == 0x1p-52);
  static_assert(std::numeric_limits<float>::infinity() > 1e38f && std::clamp(7, 1, 5) == std::max(2, 5));
)

AGREE(functions,
  constexpr int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
  constexpr int sorted_middle() {
    int items[] = {5, 1, 4, 2, 3};
    for (int* a = items; a != items + 5; ++a)
      for (int& b : items)
        if (*a < b) std::swap(*a, b);
    return items[2];
  }
  constexpr int fall(int n) { int sum = 0; switch (n) { case 1: sum += 1; [[fallthrough]]; case 2: sum += 2; break; default: sum = 9; } return sum; }
  constexpr int count() { int n = 0; auto add = [&](auto x) { n += x; }; add(1); add('\2'); do { ++n; } while (n < 0); return n; }
  static_assert(fibonacci(12) == 144 && sorted_middle() == 3 && count() == 4);
  constexpr bool aliases() { int a[2] = {}; int& r = (a[1] = 1); return &r == a + 1 && &r != a; }
  static_assert(aliases() && fall(1) == 3 && fall(2) == 2 && fall(0) == 9);
)

AGREE(objects,
  struct Point { int x = 1; int y = x + 1; constexpr Point operator+(Point o) const { return {x + o.x, y + o.y}; } };
  struct Counted { int copies; constexpr explicit Counted(int n = 0) : copies(n) {} constexpr Counted(const Counted& o) : copies(o.copies + 1) {} };
  struct Holder { Counted items[2]; };
  constexpr int copied() { Holder a{{Counted(), Counted(5)}}; Holder b = a; return b.items[1].copies; }
  constexpr Point table[2][2] = {{{}, {3}}, {{.x = 4, .y = 0}, {}}};
  static_assert((table[0][1] + table[1][0]).y == 4 && table[1][1].y == 2 && copied() == 6);
)

AGREE(idioms,
  struct Cell { int v; constexpr operator int&() { return v; } };
  constexpr int stepped() { Cell c{1}; c += 2; ++c; for (int i : {1, 2}) c *= i; return c; }
  constexpr auto doubled = [](auto n) { constexpr int twice = 2 * n; return twice; };
  struct Range { int min; };
  static_assert(stepped() == 8 && doubled(std::integral_constant<int, 3>()) == 6);
  static_assert(std::max({1, 3, 2}) == 3 && std::min({2, 1}) == 1);
  constexpr bool both(bool a, bool b) { return a && b; }
  static_assert(both(Range{1}.min < 2, 3 > (2)));
)

AGREE(enumerations,
  enum Plain { minus = -1, zero, far = zero + 7 };
  enum class Small : unsigned char { a = 200, b };
  enum Wide { wide = 0xffffffff };
  static_assert(zero == 0 && far == 7 && static_cast<int>(Small::b) == 201 && sizeof(Small) == 1);
  static_assert(std::is_same_v<decltype(+zero), int> && std::is_same_v<decltype(+wide), unsigned>);
)

AGREE(overloads,
  constexpr int number(int) { return 1; } constexpr int number(long) { return 2; } constexpr int number(double) { return 3; }
  constexpr int bind(int&) { return 1; } constexpr int bind(const int&) { return 2; } constexpr int bind(int&&) { return 3; }
  constexpr int bound() { int a = 0; const int b = 0; return 100 * bind(a) + 10 * bind(b) + bind(1); }
  template <class T> constexpr int shape(T) { return 1; } template <class T> constexpr int shape(T*) { return 2; }
  template <class T> constexpr int shape(const T*) { return 3; } constexpr int shape(int) { return 4; }
  struct Wrapped { constexpr operator short() const { return 1; } };
  static_assert(number('a') == 1 && number(1.f) == 3 && number(1L) == 2 && number(Wrapped()) == 1 && bound() == 123);
  static_assert(shape(1L) == 1 && shape(static_cast<int*>(nullptr)) == 2 && shape("a") == 3 && shape(1) == 4);
)

AGREE(lookup,
  constexpr int later(long) { return 1; }
  template <class T> constexpr int early(T x) { return later(x); }
  constexpr int later(int) { return 2; }
  namespace inner { struct Tag { friend constexpr int hidden(Tag) { return 5; } }; constexpr int later(Tag) { return 3; } inline namespace v1 { constexpr int version = 1; } }
  namespace other = inner;
  static_assert(early(0) == 1 && later(0) == 2 && early(inner::Tag()) == 3 && hidden(other::Tag{}) == 5 && inner::version == 1);
)

AGREE(templates,
  template <class... Ts> struct List { static constexpr int size = sizeof...(Ts); };
  template <class> struct First;
  template <class T, class... Rest> struct First<List<T, Rest...>> { using type = T; using rest = List<Rest...>; };
  template <class A, class B = A> constexpr int match = 0;
  template <class A> constexpr int match<A, A> = 1;
  template <class A> constexpr int match<A*, A*> = 2;
  template <int... Ns> constexpr int left = (100 - ... - Ns);
  template <int... Ns> constexpr int right = (Ns - ...);
  template <template <class...> class F> using Applied = F<int, char>;
  template <class T, int N> constexpr int length(const T (&)[N]) { return N; }
  template <class T> struct Box { template <class U> static constexpr int size(); };
  template <class V> template <class W> constexpr int Box<V>::size() { return sizeof(V) + sizeof(W); }
  static_assert(std::is_same_v<First<Applied<List>>::type, int> && First<List<int>>::rest::size == 0);
  static_assert(match<int, char> == 0 && match<int> == 1 && match<int*> == 2 && length("abc") == 4);
  static_assert(left<> == 100 && left<1, 2> == 97 && right<8, 4, 2> == 6 && Box<int>::size<char>() == 5);
)

AGREE(substitution,
  template <class T, class = void> constexpr bool has_x = false;
  template <class T> constexpr bool has_x<T, std::void_t<decltype(std::declval<T>().x)>> = true;
  template <class T> constexpr auto adds(T a, int) -> decltype(a + a, true) { return sizeof(a) > 0; }
  template <class T> constexpr bool adds(T, long) { return false; }
  template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0> constexpr int kind() { return 1; }
  template <class T, std::enable_if_t<!std::is_integral_v<T>, int> = 0> constexpr int kind() { return 2; }
  struct X { int x; };
  static_assert(has_x<X> && !has_x<int> && adds(1, 0) && !adds(X{}, 0) && kind<char>() == 1 && kind<X>() == 2);
)

AGREE(layouts,
  struct Empty {};
  struct Mixed { char a; double b; bool c; Empty d; short e[3]; };
  struct alignas(32) Aligned { char a; alignas(8) char b[9]; };
  struct __attribute__((packed)) Packed { char a; int b; };
  union Either { char a[5]; int b; };
  struct Unnamed { char a; union { short b; char c[3]; }; };
  static_assert(sizeof(Empty) == 1 && sizeof(Mixed) == 24 && alignof(Mixed) == 8 && sizeof(Either) == 8);
  static_assert(sizeof(Aligned) == 32 && alignof(Aligned) == 32 && sizeof(Packed) == 5 && sizeof(Unnamed) == 6);
)

AGREE(type_traits,
  using namespace std;
  enum class Small : short {};
  struct Base { int a; }; struct Derived : Base {};
  struct Strict { explicit Strict(int); Strict(const Strict&); };
  static_assert(is_same_v<decay_t<const int (&)[3]>, const int*> && is_same_v<decay_t<const int&>, int> && is_same_v<remove_cvref_t<const volatile int&&>, int>);
  static_assert(is_same_v<common_type_t<char, short, float>, float> && is_same_v<common_type_t<const char&, char>, char>);
  static_assert(is_same_v<make_unsigned_t<long long>, unsigned long long> && is_same_v<make_signed_t<const char>, const signed char>);
  static_assert(is_same_v<underlying_type_t<Small>, short> && is_same_v<remove_pointer_t<int* const>, int> && extent_v<int[2][3], 1> == 3);
  static_assert(is_pointer<int*>() && !is_const_v<const int&> && is_rvalue_reference_v<int&&> && !is_lvalue_reference_v<void> && is_array_v<int[1]>);
  static_assert(is_base_of_v<Base, Derived> && !is_base_of_v<int, int> && is_convertible_v<Derived*, Base*> && !is_convertible_v<Base*, Derived*>);
  static_assert(is_constructible_v<Strict, char> && !is_convertible_v<int, Strict> && !is_constructible_v<long, int*> && !is_default_constructible_v<Strict>);
  static_assert(is_trivially_copyable_v<Derived> && !is_trivially_copyable_v<Strict> && !is_trivially_copyable_v<pair<int, int>> && is_aggregate_v<Derived>);
  static_assert(is_assignable_v<int&, float> && !is_assignable_v<int, int> && !is_invocable_v<Base, int> && is_scalar_v<Small>);
  static_assert(conjunction_v<> && !conjunction_v<is_void<int>, int> && disjunction_v<is_void<int>, is_signed<int>>);
  static_assert(regular<int> && semiregular<Derived> && !regular<Derived> && totally_ordered<Small> && derived_from<Derived, Base> && !copyable<const int>);
  constexpr auto is_odd = [](int n) { return n % 2; };
  static_assert(predicate<decltype(is_odd), char> && is_same_v<invoke_result_t<decltype(is_odd), char>, int>);
)

AGREE(more_limits,
  using Float = std::numeric_limits<float>; using Double = std::numeric_limits<double>;
  static_assert(Float::digits10 == 6 && Float::max_digits10 == 9 && Float::max_exponent10 == 38 && Float::min_exponent10 == -37 && Float::min_exponent == -125);
  static_assert(Double::digits10 == 15 && Double::max_digits10 == 17 && Double::max_exponent10 == 308 && Double::min_exponent10 == -307);
  static_assert(std::numeric_limits<int>::digits10 == 9 && std::numeric_limits<std::uint64_t>::digits10 == 19 && std::numeric_limits<unsigned>::is_modulo);
  static_assert(std::numbers::inv_sqrtpi == 0.5641895835477563 && std::numbers::phi == 1.618033988749895 && std::numbers::pi_v<float> == 3.14159274f);
)

AGREE(constant_containers,
  constexpr std::tuple<char, int, double> t{1, 2, 3};
  static_assert(std::get<1>(t) == 2 && t < std::tuple(1, 2, 4) && std::pair(1, 2) > std::pair(1, 1));
  static_assert(std::make_index_sequence<300>::size() == 300);
)
