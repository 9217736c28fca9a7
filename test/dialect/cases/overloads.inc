// Which function a call chooses.

namespace promotion_beats_conversion {
  int f(int) { return 1; }
  int f(unsigned) { return 2; }
  int f(long) { return 3; }
  int f(long long) { return 4; }
  int f(double) { return 5; }
  int f(unsigned long) { return 6; }
  int g(short) { return 1; }
  int g(int) { return 2; }
  int g(float) { return 3; }
  void run(const Input& in, Trace& out) {
    SEE(f(in.b)); SEE(f(in.c)); SEE(f(in.uc)); SEE(f((unsigned short)1)); SEE(f(in.u)); SEE(f(1l));
    SEE(f(in.l)); SEE(f(in.x)); SEE(f(in.u + 1l)); SEE(f(std::int64_t(1))); SEE(f(&in.j - &in.j));
    SEE(g(in.s)); SEE(g(in.sc)); SEE(g(+in.s)); SEE(g(in.x)); SEE(g(in.b ? in.s : in.s));
  }
}

namespace references_rank_by_value_category {
  int f(int&) { return 1; }
  int f(const int&) { return 2; }
  int f(int&&) { return 3; }
  struct Box {
    int v;
    int get() & { return 1; }
    int get() const& { return 2; }
    int get() && { return 3; }
  };
  template <class T> int forwarded(T&& v) { return f(static_cast<T&&>(v)) * 10 + f(v); }
  void run(const Input& in, Trace& out) {
    int a = 0, row[1] = {};
    short s = 0;
    Box box = {};
    const Box fixed = {};
    SEE(f(a)); SEE(f(in.i)); SEE(f(1)); SEE(f(s)); SEE(f(+a)); SEE(f(++a)); SEE(f(a++)); SEE(f(a = 1));
    SEE(f((0, a))); SEE(f(in.b ? a : a)); SEE(f(in.b ? a : in.i)); SEE(f(in.b ? a : 0)); SEE(f(row[0]));
    SEE(f(box.v)); SEE(f(fixed.v)); SEE(f(Box().v)); SEE(f((int)a)); SEE(f((int&)in.i));
    SEE(box.get()); SEE(fixed.get()); SEE(Box().get());
    SEE(forwarded(a)); SEE(forwarded(in.i)); SEE(forwarded(2));
  }
}

namespace pointers_and_arrays {
  int f(int*) { return 1; }
  int f(const int*) { return 2; }
  int f(const void*) { return 3; }
  int f(bool) { return 4; }
  int g(int (&)[2]) { return 1; }
  int g(int (&)[3]) { return 2; }
  int decayed(int v[8]) { return sizeof v; }
  void run(const Input& in, Trace& out) {
    int two[2] = {}, three[3] = {};
    const int fixed[2] = {};
    float x = 0;
    SEE(f(two)); SEE(f(fixed)); SEE(f(&x)); SEE(f(x)); SEE(g(two)); SEE(g(three)); SEE(decayed(two));
  }
}

namespace standard_conversion_beats_a_written_one {
  struct Wrapped { Wrapped(int) {} };
  struct Source { operator short() const { return 1; } };
  int f(Wrapped) { return 1; }
  int f(double) { return 2; }
  int g(int) { return 1; }
  int g(long) { return 2; }
  int h(int, double) { return 1; }
  int h(long, float) { return 2; }
  int k(int a, int b = 20) { return a + b; }
  int k(float a) { return 3; }
  struct Pair { int a, b; };
  int braces(Pair) { return 1; }
  int braces(int) { return 2; }
  void run(const Input& in, Trace& out) {
    SEE(f(in.i)); SEE(f(Wrapped(1))); SEE(g(Source())); SEE(h(in.s, in.d)); SEE(h(in.u, in.x));
    SEE(k(in.i)); SEE(k(in.x)); SEE(k(in.x, 1)); SEE(braces({1, 2})); SEE(braces({1}));
  }
}

namespace templates_against_functions {
  template <class T> int f(T) { return 1; }
  int f(int) { return 2; }
  template <> int f<float>(float) { return 3; }
  template <class T> int g(T&&) { return 1; }
  int g(const int&) { return 2; }
  template <class T> int h(T) { return 1; }
  template <> int h(int*) { return 2; }
  template <class T> int h(T*) { return 3; }
  template <class T> int k(T);
  template <class T> int k(T*) { return 1; }
  template <> int k(int*) { return 2; }
  template <> int k(short) { return 3; }
  template <class T> int k(T) { return 4; }
  template <class T> int same(T, T) { return 1; }
  int same(double, double) { return 2; }
  void run(const Input& in, Trace& out) {
    int a = 0;
    SEE(f(in.i)); SEE(f(in.s)); SEE(f(in.x)); SEE(f<>(in.i)); SEE(f<float>(1)); SEE(g(a)); SEE(g(in.i));
    SEE(g(1)); SEE(h(&a)); SEE(h<int*>(&a)); SEE(same(1, 2)); SEE(same(1, 2u)); SEE(same(1.0, 2.0));
    SEE(k(&a)); SEE(k<int*>(&a)); SEE(k(in.s)); SEE(k(a));
  }
}

namespace partial_ordering {
  template <class T> struct Box {};
  template <class T> int f(T) { return 1; }
  template <class T> int f(T*) { return 2; }
  template <class T> int f(const T*) { return 3; }
  template <class T> int f(Box<T>) { return 4; }
  template <class T> int f(Box<Box<T>>) { return 5; }
  template <class T, class U> int g(T, U) { return 1; }
  template <class T> int g(T, T) { return 2; }
  template <class... Ts> int g(Ts...) { return 3; }
  template <class T> int h(T&) { return 1; }
  template <class T> int h(const T&) { return 2; }
  template <class T, int N> int h(T (&)[N]) { return 3; }
  template <class T> int k(T) { return 1; }
  template <class T, class... Ts> int k(T, Ts...) { return 2; }
  template <class T> int m(T&&) { return 1; }
  template <class T> int m(T&) { return 2; }
  void run(const Input& in, Trace& out) {
    int a = 0, row[2] = {};
    const int b = 0;
    SEE(f(a)); SEE(f(&a)); SEE(f(&b)); SEE(f(row)); SEE(f(Box<int>())); SEE(f(Box<Box<int>>()));
    SEE(g(1, 1u)); SEE(g(1, 1)); SEE(g(1)); SEE(g()); SEE(h(a)); SEE(h(b)); SEE(h(1)); SEE(h(row));
    SEE(k(1)); SEE(k(1, 2)); SEE(m(a)); SEE(m(1));
  }
}

namespace failed_substitution_drops_a_candidate {
  template <bool, class T = int> struct When {};
  template <class T> struct When<true, T> { using type = T; };
  template <class T> typename When<sizeof(T) <= 4>::type size(T) { return 1; }
  template <class T> typename When<(sizeof(T) > 4)>::type size(T) { return 2; }
  struct Has { using tag = int; int get() const { return 7; } };
  template <class T> auto read(const T& v, int) -> decltype(v.get()) { return v.get(); }
  template <class T> int read(const T&, long) { return -1; }
  template <class T, class = typename T::tag> int tagged(T, int) { return 1; }
  template <class T> int tagged(T, long) { return 2; }
  void run(const Input& in, Trace& out) {
    SEE(size(in.x)); SEE(size(in.d)); SEE(read(Has(), 0)); SEE(read(in.i, 0));
    SEE(tagged(Has(), 0)); SEE(tagged(in, 0));
  }
}

namespace operators_compete {
  struct Number {
    int v;
    operator int() const { return v; }
    int operator+(double) const { return -1; }
    int operator-(int) const { return -2; }
  };
  int operator-(Number&, int) { return -3; }
  template <class T> int operator*(const Number&, T) { return -4; }
  void run(const Input& in, Trace& out) {
    Number n = {in.i};
    const Number fixed = n;
    SEE(n + 1.0); SEE(1 + n); SEE(n - 1); SEE(fixed - 1); SEE(n * 2); SEE(2 * n); SEE(n / 2);
    SEE(n.operator-(1)); SEE(operator-(n, 1)); SEE(n == fixed);
  }
}

namespace explicit_conversions_to_classes {
  template <class T, class U> struct Both { T first; U second; };
  struct Built { int n; Built(int a, int b) : n(a - b) {} };
  template <class T> struct Source {
    T value;
    template <class W> explicit operator Both<T, W>() const { return {value, W(3)}; }
    explicit operator Built() const { return Built(value, 1); }
  };
  void run(const Input& in, Trace& out) {
    const Source<short> source{short(in.c)};
    const Built built(source);
    SEE(static_cast<Both<short, float>>(source).second); SEE(Both<short, long>(source).first); SEE(built.n);
    SEE(std::is_convertible_v<Source<short>, Built>);
  }
}
