// C++ as programs written for Bolt 1.x use it.

namespace classes_with_private_state {
  class Scale {
    const float factor;
   protected:
    int offset;
   public:
    typedef int result_type;
    Scale(float f, int o) : factor(f), offset(o) {};
    float operator()(const float& x) const { return factor * x + offset; };
    ;
  };
  template <typename T>
  struct Saxpy {
    typedef T result_type;
    T a;
    Saxpy(T _a) : a(_a) {}
    result_type operator()(const T& x, const T& y) { return a * x + y; }
  };
  void run(const Input& in, Trace& out) {
    const Scale scale(in.x, in.i);
    SEE(scale(in.y)); SEE(scale(in.j)); SEE((Scale::result_type)scale(in.y));
    Saxpy<int> whole(in.x);
    SEE(whole(in.i, in.y)); SEE(Saxpy<float>(in.i)(in.x, 1)); SEE(Saxpy<double>(2)(in.x, in.d));
  }
}

namespace padded_data {
  struct Mixed { char a; double b; bool c; int d; char e[3]; float f; bool g; };
  struct Odd { char b[3]; };
  struct Nested { bool flag; Odd odd[3]; short s; Mixed mixed; char last; };
  struct Empty {};
  struct HoldsEmpty { Empty e; char c; Empty f; };
  struct alignas(16) Aligned { char c; };
  struct HoldsAligned { char c; Aligned a; alignas(8) char d; };
  template <class T, class M> long offset(const T& whole, const M& member) {
    return (const char*)&member - (const char*)&whole;
  }
  void run(const Input& in, Trace& out) {
    SEE(sizeof(Mixed)); SEE(alignof(Mixed)); SEE(sizeof(Odd)); SEE(sizeof(Nested));
    SEE(sizeof(Empty)); SEE(sizeof(HoldsEmpty)); SEE(sizeof(HoldsAligned)); SEE(sizeof(Odd[5]));
    Nested n = {in.b, {{{1, 2, in.c}}, {{3}}}, in.s, {in.c, in.d, !in.b, in.i, {4, 5, 6}, in.x, true}};
    const Nested copy = n;
    SEE(copy.flag); SEE(copy.odd[0].b[2]); SEE(copy.odd[1].b[1]); SEE(copy.s); SEE(copy.mixed.b);
    SEE(copy.mixed.c); SEE(copy.mixed.e[2]); SEE(copy.mixed.f); SEE(copy.mixed.g); SEE(copy.last);
    SEE(offset(n, n.s)); SEE(offset(n, n.mixed.d)); SEE(offset(n, n.mixed.g)); SEE(offset(n, n.last));
    HoldsAligned h = {};
    HoldsEmpty e = {};
    SEE(offset(h, h.a)); SEE(offset(h, h.d)); SEE(offset(e, e.c));
  }
}

namespace constructors_and_temporaries {
  struct Udd {
    int a;
    char b[4];
    Udd() : a(7) { for (int i = 0; i < 4; i++) b[i] = i; }
    Udd(int _a) : a(_a) { for (int i = 0; i < 4; ++i) this->b[i] = (char)(_a + i); }
    Udd(int x, int y) { *this = Udd(x * y); }
    Udd twice() const { Udd copy = *this; copy.a *= 2; return copy; }
    int sum() { return this->a + b[0] + b[3]; }
  };
  int take(Udd u) { return u.sum(); }
  Udd give(int i) { return i; }
  void run(const Input& in, Trace& out) {
    Udd a, b = in.i, c(in.i, in.j), d = {in.j}, e{in.j, 2}, f = Udd();
    SEE(a.sum()); SEE(b.sum()); SEE(c.sum()); SEE(d.sum()); SEE(e.sum()); SEE(f.sum());
    SEE(Udd(in.i, 3).twice().twice().sum()); SEE(take(in.j)); SEE(take(in.x)); SEE(give(in.i).a);
    a = 0; SEE(a.sum()); SEE(((Udd)in.j).b[1]); SEE(b.twice().a - b.a);
  }
}

namespace call_operators {
  struct Many {
    int calls;
    int operator()() { return ++calls; }
    int operator()() const { return -calls; }
    int operator()(int x) const { return x + 1; }
    float operator()(const float& x) const { return x + 2; }
    void operator()(int& a, int& b) { int t = a; a = b; b = t; ++calls; }
  };
  struct Key {
    int a, b;
    bool operator()(const Key& lhs, const Key& rhs) const { return lhs.a + lhs.b > rhs.a + rhs.b; }
  };
  void run(const Input& in, Trace& out) {
    Many many = {in.i};
    const Many& fixed = many;
    int a = in.i, b = in.j;
    SEE(many()); SEE(fixed()); SEE(many(in.s)); SEE(many(in.x));
    many(a, b);
    SEE(a); SEE(b); SEE(many.calls);
    Key k = {a, 1}, l = {b, 2};
    SEE(k(k, l)); SEE(Key()(l, k));
  }
}

namespace member_operators {
  struct Udd {
    int a;
    float b;
    bool operator==(const Udd& o) const { return a == o.a; }
    bool operator!=(const Udd& o) { return b != o.b; }
    bool operator<(const Udd& o) const { return a + b < o.a + o.b; }
    bool operator>(const Udd& o) const { return a > o.a; }
    bool operator>=(Udd o) { return b >= o.b; }
    Udd operator+(const Udd& o) const { Udd r = {a + o.a, b + o.b}; return r; }
    Udd operator-(const Udd& o) { a -= o.a; return *this; }
    Udd operator*(const Udd& o) const { Udd r = *this; r.b *= o.b; return r; }
    Udd operator-() const { Udd r; r.a = -a; r.b = -b; return r; }
    Udd operator++() { ++a; return *this; }
    Udd operator++(int) { Udd old = *this; b++; return old; }
  };
  void run(const Input& in, Trace& out) {
    Udd p = {in.i, in.x}, q = {in.i, in.y};
    SEE(p == q); SEE(p != q); SEE(p < q); SEE(p > q); SEE(p >= q);
    SEE((p + q * p).b); SEE((-p).a); SEE((p - q).a); SEE(p.a);
    SEE((++q).a); SEE(q++.b); SEE(q.b); SEE((++ ++q).a); SEE(q.a);
  }
}

namespace written_assignment {
  struct ToVoid { int a, b; void operator=(const ToVoid& o) { a = o.a + 1; } };
  struct ToValue { int a; ToValue operator=(const ToValue& o) { a = o.a * 2; return *this; } };
  struct FromScalar { int a; float b; FromScalar& operator=(int v) { a = v; b = -v; return *this; } };
  struct Holder { ToValue one; ToValue two[2]; int plain; };
  void run(const Input& in, Trace& out) {
    ToVoid a = {in.i, 1}, b = a, c = {0, 2};
    c = a;
    SEE(b.a); SEE(c.a); SEE(c.b);
    ToValue p = {in.j}, q = {0}, r = {0};
    r = q = p;
    SEE(q.a); SEE(r.a);
    (q = p) = r;
    SEE(q.a);
    FromScalar s, t;
    t = s = in.x;
    SEE(t.a); SEE(t.b);
    Holder from = {{in.i}, {{1}, {in.j}}, 3}, to = from;
    SEE(to.one.a);
    to = from;
    SEE(to.one.a); SEE(to.two[1].a); SEE(to.plain);
  }
}

namespace doubles_in_float_code {
#define BOLT1_HALF(x) ((x) * 0.5)
  float blend(float x) { double third = x / 3.0; return BOLT1_HALF(third) + 0.1; }
  void run(const Input& in, Trace& out) {
    SEE(blend(in.x)); SEE(sqrt(in.d * in.d + 2)); SEE((float)sqrt(in.x * in.x + 2)); SEE(sqrt(in.uc));
    SEE(fabs(log(in.x * in.x + 2) - log(in.x * in.x + 2.0)) < 1e-5); SEE(log(1.0));
    cl_long a = in.l; cl_uint b = in.i; cl_uchar c = in.i; cl_float d = in.d; unsigned e = in.j;
    cl_char f = in.i; cl_short g = in.u; cl_ushort h = in.i; cl_ulong k = in.i; cl_double m = in.x;
    SEE(a); SEE(b); SEE(c); SEE(d); SEE(e); SEE(f); SEE(g); SEE(h); SEE(k); SEE(m); SEE(cl_int(d));
  }
}
