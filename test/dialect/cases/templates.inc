// Templates, deduction and constant evaluation.

namespace class_specialisations {
  template <class T, class U = T> struct Kind { static constexpr int value = 0; };
  template <class T> struct Kind<T, T> { static constexpr int value = 1; };
  template <class T, class U> struct Kind<T*, U> { static constexpr int value = 2; };
  template <class T> struct Kind<T*, T*> { static constexpr int value = 3; };
  template <class T> struct Kind<const T, int> { static constexpr int value = 4; };
  template <class T, int N> struct Kind<T[N], void> { static constexpr int value = 10 + N; };
  template <class T> struct Kind<T&, void> { static constexpr int value = 5; };
  template <> struct Kind<long, long> { static constexpr int value = 6; };
  template <class... Ts> int kind() { return Kind<Ts...>::value; }
  void run(const Input& in, Trace& out) {
    SEE(kind<int, float>()); SEE(kind<int>()); SEE(kind<int*, int>()); SEE(kind<int*>());
    SEE(kind<const float, int>()); SEE(kind<const int*, int>()); SEE(kind<int[3], void>());
    SEE(kind<int&, void>()); SEE(kind<long>()); SEE(kind<long long>()); SEE(kind<long, long long>());
    SEE(kind<int, const int>()); SEE(kind<signed, int>()); SEE(kind<char, signed char>());
  }
}

namespace value_parameters {
  template <class T, int N> struct Array {
    T items[N];
    static constexpr int size() { return N; }
    T sum() const { T s = T(); for (int k = 0; k < N; ++k) s += items[k]; return s; }
    template <int M> Array<T, N + M> grown() const { Array<T, N + M> r = {}; r.items[N + M - 1] = sum(); return r; }
  };
  template <class T, int N> int length(const Array<T, N>& a) { return a.template grown<1>().size() - 1; }
  template <unsigned N> struct Factorial { static constexpr unsigned long long value = N * Factorial<N - 1>::value; };
  template <> struct Factorial<0> { static constexpr unsigned long long value = 1; };
  template <auto V> auto identity() { return V; }
  template <class T, T V> T typed() { return V; }
  template <int N> int halve() { return N / 2 - N; }
  template <unsigned char N, bool B = (N > 3)> auto flagged() { return B ? N : N; }
  void run(const Input& in, Trace& out) {
    const Array<unsigned char, 3> a = {{in.uc, 200, 100}};
    SEE(a.sum()); SEE(a.grown<2>().items[4]); SEE(length(a)); SEE(sizeof a); SEE(+Factorial<20>::value);
    SEE(identity<1>()); SEE(identity<1u>()); SEE(identity<true>()); SEE(identity<'a'>());
    SEE(typed<short, -3>()); SEE(halve<-7>()); SEE(halve<7>()); SEE(flagged<200>());
  }
}

namespace deduction {
  template <class T> struct Form { static constexpr int value = 0; };
  template <class T> struct Form<const T> { static constexpr int value = 1; };
  template <class T> struct Form<T&> { static constexpr int value = 10 + Form<T>::value; };
  template <class T> struct Form<T&&> { static constexpr int value = 20 + Form<T>::value; };
  template <class T> struct Form<T*> { static constexpr int value = 30 + Form<T>::value; };
  template <class T> int by_value(T) { return Form<T>::value; }
  template <class T> int by_reference(T&) { return Form<T>::value; }
  template <class T> int by_const(const T&) { return Form<T>::value; }
  template <class T> int by_forwarding(T&&) { return Form<T>::value; }
  template <class R, class T> R convert(T v) { return v; }
  template <class A, class B> auto add(A a, B b) -> decltype(a + b) { return a + b; }
  auto abbreviated(auto a, const auto& b) { return a * b; }
  void run(const Input& in, Trace& out) {
    int a = 0;
    const int b = 1, row[2] = {};
    auto c = b; auto& d = b; auto&& e = 1; auto* f = &b; auto g = row; auto h{in.s};
    SEE(by_value(b)); SEE(by_value(row)); SEE(by_reference(b)); SEE(by_const(b)); SEE(by_forwarding(a));
    SEE(by_forwarding(b)); SEE(by_forwarding(1)); SEE(convert<short>(in.big)); SEE(add(in.uc, in.uc));
    SEE(add(in.u, in.x)); SEE(abbreviated(in.sc, in.u)); SEE(h);
    SEE(+Form<decltype(c)>::value); SEE(+Form<decltype(d)>::value); SEE(+Form<decltype(e)>::value);
    SEE(+Form<decltype(f)>::value); SEE(+Form<decltype(g)>::value); SEE(+Form<decltype((a))>::value);
    SEE(+Form<decltype(in.i)>::value); SEE(+Form<decltype((in.i))>::value); SEE(+Form<decltype(b + 0)>::value);
  }
}

namespace packs {
  template <class... Ts> auto left(Ts... v) { return (... - v); }
  template <class... Ts> auto right(Ts... v) { return (v - ...); }
  template <class... Ts> auto seeded(Ts... v) { return (100 - ... - v) * 1000 + (v - ... - 100); }
  template <class... Ts> bool all(Ts... v) { return (v && ...); }
  template <class... Ts> bool any(Ts&... v) { return (v++ || ...); }
  template <class... Ts> void number(int first, Ts&... v) { ((v = first++), ...); }
  int digits() { return 0; }
  template <class T, class... Ts> int digits(T v, Ts... rest) { return v + 10 * digits(rest...); }
  template <int... N> struct Sequence {};
  template <int... N, class... Ts> int weighted(Sequence<N...>, Ts... v) { return digits((N * v + sizeof...(v))...); }
  template <class... Ts> int nested(Ts... v) { return digits(left(v..., v)...); }
  template <class... Ts> int listed(Ts... v) { const int row[] = {0, int(v)...}; return row[sizeof...(Ts)] + sizeof row; }
  void run(const Input& in, Trace& out) {
    SEE(left(in.i, 2, 3)); SEE(right(in.i, 2, 3)); SEE(left(in.uc)); SEE(right(1, in.u, in.x));
    SEE(seeded()); SEE(seeded(1, in.j)); SEE(all()); SEE(all(in.i, in.x)); SEE(any());
    int a, b; float c;
    number(in.i, a, c, b);
    SEE(any(a, b)); SEE(a); SEE(b); SEE(c); SEE(digits(1, 2, 3)); SEE(weighted(Sequence<1, 2>(), 3, in.i));
    SEE(nested(1, 5)); SEE(listed()); SEE(listed(1, in.x));
  }
}

namespace tuples {
  template <class... Ts> struct Tuple {};
  template <class T, class... Ts> struct Tuple<T, Ts...> {
    T head;
    Tuple<Ts...> tail;
    Tuple(T head, Ts... rest) : head(head), tail(rest...) {}
  };
  template <int N, class T> auto& get(T& t) { if constexpr (N == 0) return t.head; else return get<N - 1>(t.tail); }
  template <template <class...> class Of, class... Ts> Of<Ts...> make(Ts... v) { return Of<Ts...>(v...); }
  void run(const Input& in, Trace& out) {
    auto t = make<Tuple>(in.c, in.d, in.b, in.s);
    get<1>(t) *= 2;
    SEE(get<0>(t)); SEE(get<1>(t)); SEE(get<2>(t)); SEE(get<3>(t)); SEE(sizeof t);
  }
}

namespace template_template_parameters_are_deduced {
  template <class T> struct One { T a; };
  template <class T, class U> struct Two { T a; U b; };
  template <class T> struct Arity { static constexpr int value = -1; };
  template <template <class...> class Of, class... Ts> struct Arity<Of<Ts...>> { static constexpr int value = sizeof...(Ts); };
  template <template <class...> class Of, class T, class... Ts> auto widened(const Of<T, Ts...>& x) { return Of<long, Ts...>{x.a}; }
  template <template <class...> class Of, class... Ts> int kind(Of<Ts...>) { return 1; }
  template <class T> int kind(One<T>) { return 2; }
  void run(const Input& in, Trace& out) {
    One<short> one{in.s};
    SEE(Arity<int>::value); SEE(Arity<One<int>>::value); SEE((Arity<Two<int, char>>::value));
    SEE(sizeof widened(one)); SEE(widened(one).a); SEE(kind(one)); SEE(kind(Two<int, int>{}));
  }
}

namespace members_are_made_on_demand {
  template <class T> struct Box {
    using value_type = T;
    T v;
    Box(T v) : v(v) {}
    template <class U> Box(const Box<U>& o) : v(o.v + 1) {}
    T remainder() const { return v % 3; }
    T outside() const;
    template <class U> struct Rebind { using type = Box<U>; };
    friend T peek(const Box& b) { return b.v; }
  };
  template <class T> T Box<T>::outside() const { return v * 2; }
  template <> short Box<short>::outside() const { return -1; }
  template <class B> auto widen(const B& b) { return typename B::template Rebind<double>::type(b); }
  template <class T> constexpr T third = T(10) / 3;
  template <> constexpr short third<short> = 0;
  void run(const Input& in, Trace& out) {
    const Box<int> whole(in.i), copy(whole);
    const Box<float> real(whole);
    SEE(copy.v); SEE(real.v); SEE(whole.remainder()); SEE(real.outside()); SEE(Box<short>(1).outside());
    SEE(widen(real).v); SEE(peek(real)); SEE(+third<int>); SEE(+third<float>); SEE(+third<short>);
  }
}

namespace discarded_branches {
  struct Named { int name; };
  template <class T> auto read(T v) {
    if constexpr (sizeof(T) == 1) return v;
    else if constexpr (constexpr int size = sizeof(T); size == 8) return v / size;
    else return v.name;
  }
  template <int N> int count() { if constexpr (N > 0) return N + count<N - 1>(); return 0; }
  void run(const Input& in, Trace& out) {
    SEE(read(in.uc)); SEE(read(in.d)); SEE(read(Named{in.i})); SEE(count<5>());
  }
}

namespace constant_evaluation {
  constexpr int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
  constexpr int log2_of(unsigned v) { int n = 0; while (v >>= 1) ++n; return n; }
  constexpr unsigned hash(unsigned h) { for (int k = 0; k < 5; ++k) h = h * 2654435761u ^ h >> 7; return h; }
  constexpr void bump(int& v) { v += 2; }
  constexpr int through_reference() { int row[2] = {1, 2}; bump(row[1]); int* p = row; return p[1]; }
  constexpr float tenths() { float s = 0; for (int k = 0; k < 10; ++k) s += 0.1f; return s; }
  constexpr unsigned char wrapped() { unsigned char c = 250; c += 10; return c; }
  void run(const Input& in, Trace& out) {
    constexpr int a = gcd(84, 36), b = log2_of(1000), c = through_reference(), d = -7 / 2, e = -7 % 2;
    constexpr unsigned h = hash(1);
    constexpr float f = tenths(), g = 1.0f / 3;
    constexpr double widened = g, precise = 1.0 / 3;
    constexpr bool mixed = -1 < 1u, guarded = b > 100 && 1 / (b - 9);
    static_assert(wrapped() == 4, "wraps");
    char row[a + b];
    SEE(sizeof row); SEE(+c); SEE(+d); SEE(+e); SEE(+h); SEE(+f); SEE(+widened); SEE(+precise);
    SEE(!mixed); SEE(!guarded); SEE(hash(in.u)); SEE(log2_of(in.u)); SEE(tenths());
  }
}

namespace constant_objects {
  struct Shape {
    int items, threads;
    constexpr Shape(int bytes) : items(64 / bytes), threads(items > 8 ? 128 : 256) {}
    constexpr int tile() const { return items * threads; }
  };
  struct Table { unsigned v[8]; };
  constexpr Table squares() { Table t = {}; for (unsigned k = 0; k < 8; ++k) t.v[k] = k * k; return t; }
  constexpr Table table = squares();
  const float scale = 1.5f;
  template <class T> struct Tuned { static constexpr Shape shape{sizeof(T)}; char room[shape.tile()]; };
  int lookup(int k) { static const short primes[] = {2, 3, 5, 7}; return primes[k]; }
  void run(const Input& in, Trace& out) {
    SEE(sizeof(Tuned<int>)); SEE(Tuned<double>::shape.threads); SEE(table.v[in.u % 8]); SEE(scale * in.x);
    SEE(Shape(in.uc + 1).tile()); SEE(lookup(in.u % 4));
    constexpr auto cube = [](int v) { return v * v * v; };
    char row[cube(2)];
    SEE(sizeof row);
  }
}
