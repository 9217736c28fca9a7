// The prelude's containers and functions against the host's library.

namespace pairs {
  std::pair<int, float> split(float x) { return {int(x), x - int(x)}; }
  struct OnlyLess { int v; bool operator<(const OnlyLess& other) const { return v < other.v; } };
  void run(const Input& in, Trace& out) {
    auto [whole, part] = split(in.x);
    std::pair p{in.c, in.d};
    std::pair<long, double> wide = p, zero;
    SEE(whole); SEE(part); SEE(std::get<0>(p)); SEE(get<1>(p)); SEE(wide.first); SEE(zero.second); SEE(sizeof p);
    swap(wide, zero);
    auto& [first, second] = zero;
    first += 1;
    SEE(zero.first); SEE(zero == wide); SEE(zero < wide); SEE(std::make_pair(1, in.b ? NAN : in.x) >= std::make_pair(1, in.y));
    SEE(std::pair(OnlyLess{in.i}, 1) > std::pair(OnlyLess{in.j}, 2));
    int a = 1, b = 2;
    std::pair<int&, int&> refs(a, b);
    refs = std::pair(in.i, in.j);
    const auto [low, high] = std::minmax(a, b);
    SEE(low); SEE(high); SEE([=] { return whole; }());
  }
}

namespace standard_tuples {
  struct Empty {};
  template <int I, class T> long offset(T& t) { return (char*)&std::get<I>(t) - (char*)&t; }
  std::tuple<int, char, double> make(const Input& in) { return {in.i, in.c, in.d}; }
  constexpr std::tuple<char, short, int> fixed{1, 2, 3};
  void run(const Input& in, Trace& out) {
    auto t = make(in);
    auto [i, c, d] = t;
    std::get<char>(t) = 'x';
    SEE(i); SEE(c); SEE(d); SEE(std::get<1>(t)); SEE(sizeof t); SEE(offset<0>(t)); SEE(offset<1>(t));
    std::tuple<char, Empty, Empty, int> gaps{in.c, {}, {}, in.big};
    SEE(sizeof gaps); SEE(offset<0>(gaps)); SEE(std::get<0>(gaps)); SEE(std::get<3>(gaps));
    long l;
    std::tie(l, std::ignore, d) = make(in);
    std::tie(i, c) = std::pair(in.j, 'y');
    SEE(l); SEE(i); SEE(std::tie(in.b, in.x) < std::tie(i, in.y)); SEE(t == make(in)); SEE(std::tuple(1, in.i) >= std::tuple(1, in.j));
    std::tuple<long, int, float> wide = t, zero;
    swap(wide, zero);
    SEE(std::get<2>(zero)); SEE(std::get<0>(wide)); SEE(std::apply([](auto... v) { return (v + ...); }, fixed));
    const auto joined = std::tuple_cat(std::make_tuple(in.s), std::pair(in.x, in.u), std::tuple<>());
    SEE(std::tuple_size_v<decltype(joined)>); SEE(std::get<2>(joined)); SEE(std::tuple_element_t<1, decltype(joined)>(1));
    std::tuple nested{std::tuple{in.i}, in.c};
    SEE(std::get<0>(std::get<0>(nested))); SEE(sizeof nested); SEE(std::make_from_tuple<std::pair<int, long>>(std::forward_as_tuple(1, i)).second);
  }
}

namespace arrays {
  constexpr std::array<float, 4> weights{0.5f, 1.5f, 2.5f};
  constexpr auto squares = [] { std::array<int, 5> all{}; for (int k = 0; k < 5; ++k) all[k] = k * k; return all; }();
  template <std::size_t... Is> int sum(const std::array<int, sizeof...(Is)>& a, std::index_sequence<Is...>) { return (std::get<Is>(a) + ...); }
  void run(const Input& in, Trace& out) {
    std::array a{in.i, in.j, 3}, b = a;
    std::array<std::array<short, 2>, 2> grid{{{1, 2}, {3, in.s}}};
    for (int& v : b) v += in.b;
    auto [x, y, z] = b;
    SEE(weights[in.u % 4]); SEE(squares.at(in.u % 5)); SEE(a.size()); SEE(a < b); SEE(a == b); SEE(y); SEE(grid.back()[1]);
    SEE(sum(a, std::make_index_sequence<a.size()>())); SEE(std::to_array({in.c, 'b'}).front()); SEE(sizeof(std::array<int, 0>));
    b.fill(in.j);
    std::swap(a, b);
    SEE(*a.data()); SEE(b[0]); SEE(std::ssize(a)); SEE(std::end(a) - std::begin(a));
  }
}

namespace loops_over_few_items {
  void run(const Input& in, Trace& out) {
    std::array a{in.i, 7, in.j, 7, -4};
    const auto odd = [](int v) { return v & 1; };
    const auto first = a.begin(), last = a.end();
    SEE(std::max_element(first, last) - first); SEE(*std::min_element(first, last, std::greater<>())); SEE(std::count(first, last, 7));
    SEE(std::distance(first, std::find(first, last, 7))); SEE(std::all_of(first, last - 1, odd)); SEE(std::any_of(first, std::next(first), odd));
    SEE(std::accumulate(first, last, 0.5f)); SEE(std::inner_product(first, last, first, 1L));
    std::reverse(first, last);
    SEE(a[3]); SEE(a[4]);
    std::sort(first, last);
    SEE(a[1]); SEE(a[3]); SEE(std::midpoint(in.big, INT_MAX)); SEE(std::midpoint(in.w, 2ull)); SEE(std::midpoint(in.x, in.y));
    long steps[6];
    std::iota(std::begin(steps), std::end(steps), -2);
    std::fill(steps + 1, steps + 3, 0);
    SEE(std::lower_bound(steps, steps + 6, in.b) - steps); SEE(std::upper_bound(steps, steps + 6, in.b) - steps);
    SEE(std::copy(steps, steps + 2, first)[-2]); SEE(std::gcd(in.i, 12L)); SEE(std::lcm(in.i, in.j)); SEE(std::invoke(odd, in.i));
  }
}

namespace optionals {
  std::optional<float> inverse(int n) { if (n == 0) return std::nullopt; return 1.0f / n; }
  struct Hit { int at; Hit(int where) : at(where) {} };
  void run(const Input& in, Trace& out) {
    auto a = inverse(in.i);
    std::optional<std::pair<int, char>> b;
    if (in.b) b = std::pair(in.j, in.c);
    SEE(a.has_value()); SEE(a.value_or(2)); SEE(a == std::nullopt); SEE(a != -1.0f); SEE(b ? b->first : 0); SEE(sizeof b);
    a = 3;
    SEE(*a); SEE(a == inverse(in.j));
    a.reset();
    std::optional<Hit> hit;
    if (in.b) hit = Hit(in.i);
    SEE(!a); SEE(hit.value_or(5).at);
  }
}

namespace complex_arithmetic {
  template <class T> void show(Trace& out, std::complex<T> z) { SEE(z.real()); SEE(std::imag(z)); }
  void run(const Input& in, Trace& out) {
    const std::complex<float> a(in.x, in.y), b{in.y, 2}, huge(INFINITY, NAN);
    const std::complex<double> wide = a;
    show(out, a + b); show(out, a * b); show(out, 2.0f - a); show(out, a / in.y); show(out, -std::conj(a));
    show(out, wide * in.d); if (HOST_FOLLOWS_ANNEX_G) show(out, std::pow(wide, 3)); show(out, huge * a); show(out, a / std::complex<float>()); show(out, std::proj(huge));
    auto c = a;
    c *= c; c -= 1; c += wide;
    show(out, c);
    SEE(std::norm(a)); SEE(std::norm(in.i)); if (HOST_FOLLOWS_ANNEX_G) SEE(std::conj(in.x).imag()); SEE(a == b); SEE(std::complex(in.x) == in.x); SEE(sizeof wide); SEE(alignof(std::complex<float>));
  }
}

// Library functions round differently on the two sides, so each is held against a value or an identity.
namespace complex_functions {
  using C = std::complex<double>;
  bool is_near(C a, C b) { return std::abs(a - b) <= 1e-12 * (1 + std::abs(b)); }
  void run(const Input& in, Trace& out) {
    const C z(in.x / 40, in.y / 40), w(in.d / 40, 1), i(0, 1);
    SEE(is_near(z / w * w, z)); SEE(is_near(std::exp(std::log(z)), z)); SEE(is_near(std::polar(std::abs(z), std::arg(z)), z));
    SEE(is_near(sqrt(z) * sqrt(z), z)); SEE(sqrt(z).real() >= 0); SEE(is_near(sqrt(C(-4, -0.0)), -2.0 * i));
    SEE(is_near(cos(z) + i * sin(z), exp(i * z))); SEE(is_near(cosh(z) + sinh(z), exp(z)));
    SEE(is_near(tan(z) * cos(z), sin(z))); SEE(is_near(tanh(z) * cosh(z), sinh(z))); SEE(is_near(pow(10.0, log10(z)), z));
    SEE(is_near(pow(z, 0.5), sqrt(z))); SEE(is_near(pow(z, -2) * z * z, 1)); SEE(is_near(pow(i, i), std::exp(-std::numbers::pi / 2)));
  }
}

namespace the_rest_of_cmath {
  void run(const Input& in, Trace& out) {
    SEE(std::lerp(in.x, in.y, 0.25f)); SEE(std::lerp(in.i, in.d, 1)); SEE(std::lerp(in.y, in.x, 3.0f));
    SEE(std::abs(std::hypot(2, 3.0f, 6) - 7) < 1e-14); SEE(std::llrint(in.x)); SEE(std::scalbln(in.x, in.i / 20L));
    SEE(std::fpclassify(in.i)); SEE(std::fpclassify(in.d * 1e-320)); SEE(std::fpclassify(in.x / in.i)); SEE(std::isnan(std::nanf("")));
    SEE(std::nexttoward(in.x, in.d)); SEE(std::div(in.i, in.j).rem); SEE(std::numbers::sqrt2_v<float>);
  }
}

namespace bits_and_bytes {
  void run(const Input& in, Trace& out) {
    SEE(std::bit_ceil(in.u >> 1)); SEE(std::bit_floor(in.uc)); SEE(std::has_single_bit(in.w)); SEE(std::countl_one(in.uc)); SEE(std::countr_one(in.u));
    std::byte b{in.uc};
    b ^= ~std::byte{3} << 1;
    SEE(std::to_integer<int>(b)); SEE(std::int_fast16_t(in.l)); SEE(std::uint_least16_t(in.l));
  }
}

namespace containers_nest {
  void run(const Input& in, Trace& out) {
    const std::pair<std::array<char, 3>, std::tuple<short, bool>> mixed{{in.c}, {in.s, in.b}};
    const auto& [letters, rest] = mixed;
    SEE(letters[0]); SEE(std::get<bool>(rest)); SEE(std::is_same_v<decltype(letters), const std::array<char, 3>>); SEE(sizeof mixed);
  }
}

namespace initializer_lists {
  struct Poly { int kind, sum = 0; Poly() : kind(0) {} Poly(int, int) : kind(1) {} Poly(std::initializer_list<long> all) : kind(2) { for (long v : all) sum += v; } };
  template <class T> T last(std::initializer_list<T> all) { return all.begin()[all.size() - 1]; }
  int pick(int) { return 1; } int pick(std::initializer_list<long>) { return 2; }
  int kind_of(const Poly& poly) { return poly.kind; }
  void run(const Input& in, Trace& out) {
    const std::initializer_list<float> kept{in.x, in.y}, none{};
    SEE(Poly{in.i, in.j}.sum); SEE(Poly(in.i, in.j).kind); SEE(Poly{}.kind); SEE(kind_of({1, 2}));
    SEE(last({in.c, 'x'})); SEE(last(kept)); SEE(none.size()); SEE(pick({1})); SEE(pick(1));
    SEE(std::max({1, in.i, in.j}, std::greater<>())); SEE(std::minmax({in.x, in.y, 0.0f}).second);
  }
}

namespace containers_move_their_elements {
  struct Seen { int how = 0; Seen() = default; Seen(const Seen&) : how(1) {} Seen(Seen&&) : how(2) {} void operator=(const Seen&) { how = 3; } void operator=(Seen&&) { how = 4; } };
  void run(const Input& in, Trace& out) {
    std::pair<Seen, int> p, q;
    std::tuple<Seen, int> t, u;
    q = std::move(p); u = t;
    SEE(q.first.how); SEE(std::get<0>(u).how);
    q = p; u = std::move(t);
    SEE(q.first.how); SEE(std::get<0>(u).how);
    SEE(std::pair<Seen, long>(std::move(p)).first.how); SEE(std::get<0>(std::tuple<Seen, long>(std::move(t))).how); SEE(std::make_pair(p.first, 1).first.how);
  }
}

namespace transparent_functors {
  struct Counted { int copies; Counted() : copies(0) {} Counted(const Counted& other) : copies(other.copies + 1) {} };
  int operator+(const Counted& a, const Counted& b) { return a.copies + b.copies; }
  int operator-(Counted&) { return 1; }
  int operator-(Counted&&) { return 2; }
  template <class F, class T> concept Takes = requires(F f, T x) { f(x, x); };
  void run(const Input& in, Trace& out) {
    Counted c;
    int n = in.i;
    std::identity()(n) = 4;
    SEE(n); SEE(std::identity()(c).copies); SEE(std::plus<>()(c, c)); SEE(std::negate<>()(c)); SEE(std::negate<>()(Counted()));
    SEE(std::greater<>()(in.c, in.d)); SEE(Takes<std::less<>, Counted>); SEE(Takes<std::plus<>, Counted>);
  }
}
