// Concepts, class template argument deduction, `<=>` and the smaller additions of C++17 and C++20.

namespace concepts_choose_overloads {
  template <class T> concept Sized = requires(const T& t) { { t.size() } -> std::convertible_to<int>; typename T::value_type; };
  template <class T, int N> concept Narrow = sizeof(T) <= N;
  int kind(auto) { return 0; }
  int kind(std::integral auto) { return 1; }
  template <std::signed_integral T> int kind(T) { return 2; }
  template <class T> requires std::floating_point<T> && Narrow<T, 4> int kind(T) { return 3; }
  template <class T> int kind(T) requires Sized<T> || std::is_pointer_v<T> { return 4; }
  template <Narrow<2>... Ts> int all_narrow(Ts...) { return 1; }
  template <class... Ts> int all_narrow(Ts...) { return 0; }
  template <class T> struct Box { int get() const requires(sizeof(T) == 1) { return 1; } int get() const { return 2; } };
  template <class T> struct Rank { static constexpr int value = 0; };
  template <std::integral T> struct Rank<T> { static constexpr int value = 1; };
  template <std::unsigned_integral T> struct Rank<T> { static constexpr int value = 2; };
  template <class T> int negated(T t) { if constexpr (requires { -t; requires sizeof t > 1; }) return -t; else return 0; }
  void run(const Input& in, Trace& out) {
    SEE(kind(in.u)); SEE(kind(in.i)); SEE(kind(in.x)); SEE(kind(in.d)); SEE(kind(&in)); SEE(kind(std::array{1, 2})); SEE(kind(in));
    SEE(all_narrow(in.c, in.s)); SEE(all_narrow(in.c, in.i)); SEE(Box<char>().get()); SEE(Box<int>().get());
    SEE(Rank<float>::value); SEE(Rank<int>::value); SEE(Rank<bool>::value); SEE(negated(in.s)); SEE(negated(in.c)); SEE(negated(in));
    const std::integral auto sum = [](std::integral auto... v) { return (v + ...); }(in.i, in.s);
    SEE(sum);
  }
}

namespace class_arguments_are_deduced {
  template <class T> struct Box { using Value = T; T v; Box(const T& x) : v(x) {} Box(T&& x) : v(x) {} Box(Value, int n) : v(n) {} };
  template <class T, class U = char> struct Plain { T a; U b; };
  template <class T, int N> struct Row { T cells[N]; };
  template <class T> struct Guided { T v; template <class U> Guided(U u) : v(u) {} };
  template <class U> Guided(U) -> Guided<decltype(U() + U())>;
  Guided(bool) -> Guided<double>;
  template <class... Ts> struct Count { Count(Ts...) {} int n = sizeof...(Ts); };
  void run(const Input& in, Trace& out) {
    short s = in.s;
    Box a(s); Box moved = 1.5f; Box aliased(in.d, 2);
    Box copy{a};
    s = 0;
    const Plain p{in.x, in.l}; const Plain designated{.a = in.uc};
    Row row{{in.i, in.j, 3}};
    SEE(a.v); SEE(moved.v); SEE(aliased.v); SEE(copy.v); SEE(p.b); SEE(designated.a); SEE(designated.b); SEE(sizeof row);
    SEE(Guided(in.c).v); SEE(Guided{in.b}.v); SEE(Count(1, 'a', 2.0).n); SEE(Count{}.n);
  }
}

namespace three_way_comparison {
  struct Version { short major; int parts[2]; auto operator<=>(const Version&) const = default; };
  struct Sample : Version { float value; friend auto operator<=>(const Sample&, const Sample&) = default; };
  struct Parity { int n; std::weak_ordering operator<=>(int other) const { return (n & 1) <=> (other & 1); } };
  enum class Level { low, high };
  template <class T> int bits(const T& a, const T& b) { return (a < b) | (a <= b) << 1 | (a > b) << 2 | (a >= b) << 3 | (a == b) << 4 | (a != b) << 5; }
  void run(const Input& in, Trace& out) {
    const Version a{1, {2, in.i}}, b{1, {2, in.j}};
    const Sample s{a, in.x}, t{a, in.b ? NAN : in.y};
    SEE(bits(a, b)); SEE(bits(a, a)); SEE(bits(s, t)); SEE((s <=> t) == std::partial_ordering::unordered);
    SEE(Parity{in.i} < 1); SEE(0 < Parity{in.i}); SEE(std::is_gt(1 <=> Parity{in.i}));
    SEE((in.c <=> in.l) >= 0); SEE(0 > (in.i <=> in.d)); SEE((Level(in.b) <=> Level::low) == std::strong_ordering::greater);
    SEE(std::is_same_v<decltype(a <=> b), std::strong_ordering>); SEE(std::is_same_v<decltype(s <=> t), std::partial_ordering>);
  }
}

namespace small_additions {
  enum class Axis : char { x, y };
  template <class T> struct Wrap { T v; explicit(sizeof(T) > 4) Wrap(T t) noexcept(sizeof(T) > 1) : v(t) {} };
  struct Options { int a = 1; float b = 2; bool c; static inline const int shared = 4; };
  [[nodiscard("kept")]] consteval int square(int n) noexcept { return n * n; }
  int name(Axis axis) { switch (axis) { using enum Axis; case x: return 1; [[likely]] case y: return 2; } return 0; }
  void run(const Input& in, Trace& out) {
    [[maybe_unused]] Options o{.b = in.x};
    SEE(name(Axis(in.b))); SEE(std::is_convertible_v<int, Wrap<int>>); SEE(std::is_convertible_v<long, Wrap<long>>);
    SEE(o.a + o.b + o.c + o.shared); SEE(square(3));
    for (int k = 0; const auto v : {in.i, in.j}) if (const int w = v + k++; w > 0) [[unlikely]] SEE(w);
  }
}
