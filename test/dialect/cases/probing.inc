// Code that asks whether something would compile: access and narrowing count there.

namespace member_access {
  struct Pal; template <class> struct Pals; template <class T> struct Trusting { friend T; private: int n; };
  class Vault {
    friend struct Pal;
    template <class> friend struct Pals;
    template <class T> friend constexpr bool befriended();
    int field;
    static constexpr int constant = 1;
    using Type = int;
    enum { enumerator };
    int method() const { return 1; }
    int both(float) const { return 2; }
    operator int() const { return 3; }
    bool operator<(const Vault&) const { return true; }
   protected:
    int guarded;
   public:
    int both(int) const { return 4; }
    template <class T> static constexpr bool inside = requires(T t) { t.field; t.method(); };
  };
  struct Pal { template <class T> static constexpr bool sees = requires(T t) { t.field; }; template <class T> static constexpr bool trusted = requires(T t) { t.n; }; };
  template <class T> struct Pals { static constexpr bool sees() { return requires(T t) { t.field; }; } };
  template <class T> constexpr bool befriended() { return requires(T t) { t.method(); }; }
  struct Heir : Vault { template <class T> static constexpr bool sees = requires(T t) { t.guarded; }; };
  template <class T> concept HasField = requires(T t) { t.field; };
  template <class T, class = void> constexpr bool has_type = false;
  template <class T> constexpr bool has_type<T, std::void_t<typename T::Type>> = true;
  template <class T> auto pick(const T& t, int) -> decltype(t.method()) { return t.method(); }
  template <class T> int pick(const T&, long) { return -1; }
  template <class T> void show(Trace& out) {
    SEE(HasField<T>); SEE(has_type<T>); SEE(pick(T(), 0)); SEE(requires { T::constant; }); SEE(requires { T::enumerator; });
    SEE(requires(T t) { t.both(1); }); SEE(requires(T t) { t.both(1.0f); }); SEE(requires(T t) { t < t; }); SEE(requires(T t) { t.guarded; });
    SEE(std::is_convertible_v<T, int>); SEE(Vault::inside<T>); SEE(Pal::sees<T>); SEE(Pals<T>::sees()); SEE(befriended<T>()); SEE(Heir::sees<T>);
  }
  void run(const Input&, Trace& out) {
    show<Vault>(out); show<Heir>(out);
    SEE(Pal::trusted<Trusting<Pal>>); SEE(Pal::trusted<Trusting<Heir>>);
  }
}

namespace base_access {
  struct Base { int n; int get() const { return n; } int put() { return n; } };
  struct Open : Base {};
  class Closed : Base { public: using Base::get; };
  struct Guarded : protected Base {};
  struct Hiding : Base { private: using Base::get; };
  class Sealed { Sealed(const Sealed&); Sealed(int); void operator=(const Sealed&); public: Sealed() {} };
  struct HoldsSealed { Sealed s; };
  class Mixin { protected: Mixin() {} };
  struct Mixed : Mixin {};
  template <class T> void show(Trace& out) {
    SEE(std::is_convertible_v<T*, Base*>); SEE(std::is_convertible_v<T&, Base&>); SEE(std::is_convertible_v<T, Base>); SEE(std::derived_from<T, Base>);
    SEE(requires(T t) { t.n; }); SEE(requires(T t) { t.get(); }); SEE(requires(T t) { t.put(); }); SEE(requires(Base* b) { static_cast<T*>(b); });
    SEE(requires(T* t) { (Base*)t; });
  }
  template <class T> void show_special(Trace& out) {
    SEE(std::is_default_constructible_v<T>); SEE(std::is_copy_constructible_v<T>); SEE(std::is_constructible_v<T, int>); SEE(std::is_assignable_v<T&, const T&>);
  }
  void run(const Input&, Trace& out) {
    show<Open>(out); show<Closed>(out); show<Guarded>(out); show<Hiding>(out);
    show_special<Sealed>(out); show_special<HoldsSealed>(out); show_special<Mixin>(out); show_special<Mixed>(out);
  }
}

namespace narrowing {
  enum Small : signed char { two = 2 };
  enum class Byte : unsigned char {};
  struct Field { short s; };
  struct Made { Made(short) {} };
  struct Wide { operator long() const { return 1; } };
  template <class To, class From> constexpr bool fits = requires(From from) { To{from}; };
  template <class To, class... Froms> unsigned row() { unsigned bits = 0; ((bits = bits * 2 + fits<To, Froms>), ...); return bits; }
  template <class... Tos> void show(Trace& out) {
    (SEE(row<Tos, bool, char, unsigned char, short, int, unsigned, long, unsigned long, float, double, Small, int*, Wide>()), ...);
  }
  template <class T> void show_constants(Trace& out) {
    SEE(requires { T{1}; }); SEE(requires { T{-1}; }); SEE(requires { T{300}; }); SEE(requires { T{16777217}; });
    SEE(requires { T{0.1}; }); SEE(requires { T{1e300}; }); SEE(requires { T{~0UL}; });
  }
  template <class T> void show_lists(Trace& out) {
    SEE(requires(T t) { Field{.s = t}; }); SEE(requires(T t) { Field(t); }); SEE(requires(T t) { std::array<short, 2>{1, t}; }); SEE(requires(T t, short s) { s = {t}; });
  }
  void run(const Input&, Trace& out) {
    show<bool, signed char, unsigned char, short, int, unsigned, long, unsigned long, float, double, Field, Made>(out);
    SEE(fits<Byte, unsigned char>); SEE(fits<Byte, int>);
    show_constants<bool>(out); show_constants<unsigned char>(out); show_constants<long>(out); show_constants<float>(out);
    show_lists<char>(out); show_lists<int>(out);
  }
}

namespace moves_on_return {
  struct Moves { int n = 0; Moves() {} Moves(Moves&& other) : n(other.n + 10) {} };
  struct Copies { int n = 0; Copies() {} Copies(const Copies& other) : n(other.n + 1) {} };
  struct Plain { int n = 0; Plain() {} Plain(const Plain& other) : n(other.n) {} };
  template <class T> T either(bool first) { T a, b; if (first) return a; return b; }
  template <class T> T or_new(bool first) { T a; if (first) return a; return T(); }
  template <class T> T only(bool early) { T a; if (early) return a; a.n += 5; return a; }
  template <class T> T given(T a) { return a; }
  template <class T> T chosen() { T a, b; return true ? a : b; }
  Plain inner(bool first) { if (first) { Plain a; a.n = 1; return a; } Plain b; return b; }
  template <class T> void show(bool b, Trace& out) { SEE(either<T>(b).n); SEE(or_new<T>(b).n); SEE(only<T>(b).n); SEE(given(T()).n); }
  void run(const Input& in, Trace& out) {
    show<Moves>(in.b, out); show<Copies>(in.b, out); SEE(chosen<Copies>().n); SEE(inner(in.b).n);
  }
}

namespace independent_operands {
  struct Random { unsigned state; unsigned next() { return state = state * 1664525u + 1013904223u; } };
  struct Pair { unsigned a, b; Pair(unsigned x, unsigned y) : a(x), b(y) {} };
  struct Walker { Random random; unsigned scale; unsigned step() { return scale * random.next(); } };
  unsigned differ(Random& a, Random& b) { return a.next() - b.next(); }
  unsigned own(unsigned seed) { Random r{seed}; return r.next(); }
  unsigned last(const Random& r, unsigned n) { return r.state - n; }
  void run(const Input& in, Trace& out) {
    Random r{in.u}, s{in.u + 1};
    std::array<Random, 2> both{r, s};
    SEE(Pair(r.next(), s.next()).a); SEE(Pair{r.next(), r.next()}.a); SEE(differ(r, s)); SEE(own(1) - own(in.u)); SEE(r.next() + r.next());
    SEE(Walker{r, 3}.step()); SEE(both[0].next() - both[1].next()); SEE(last(r, r.next())); SEE(r.next() >> (r.next() & 7));
  }
}
