// Scopes and lookup, and names that mean something else in OpenCL C.

namespace opencl_types_as_names {
  struct float4 { int x, xy, s0, lo; };
  struct image2d_t { int sampler_t; };
  typedef short uint;
  void run(const Input& in, Trace& out) {
    int half = in.i, uchar = in.j, int2 = 3, event_t = 4, quad = 5, complex = 6, size_t = 7;
    const float4 v = {half, uchar, int2, event_t};
    const image2d_t image = {quad + complex + size_t};
    SEE(v.x); SEE(v.xy); SEE(v.s0); SEE(v.lo); SEE(sizeof v); SEE(image.sampler_t); SEE(uint(in.big));
  }
}

namespace opencl_keywords_as_names {
  struct Ranges { int global, local, constant, kernel; };
  int generic(int read_only, int write_only) { return read_only - write_only; }
  void run(const Input& in, Trace& out) {
    int global = in.i, local = in.j;
    const int constant = 3, kernel = 4, restrict = 5, pipe = 6, uniform = 7, read_write = 8;
    local = global * constant;
    global += local;
    const Ranges r = {global, local, constant, kernel};
    SEE(r.global); SEE(r.local); SEE(r.constant * r.kernel); SEE(generic(restrict, pipe));
    SEE(uniform + read_write); SEE((local) - 1);
  }
}

namespace built_in_functions_as_names {
  int dot(int a, int b) { return a - b; }
  float mix(float a, float b, float t) { return a + b + t; }
  int min(int a, int b) { return a + b; }
  int barrier(int a) { return a + 1; }
  int get_local_id(int a) { return a + 2; }
  struct Shape { int step; int length() const { return step * 2; } int select(int a) const { return -a; } };
  void run(const Input& in, Trace& out) {
    const int clamp = in.i, sign = in.j, distance = 3, vec_step = 4, as_int = 5, printf = 6, main = 7;
    SEE(dot(clamp, sign)); SEE(mix(1, 2, in.x)); SEE(min(distance, vec_step)); SEE(barrier(as_int));
    SEE(get_local_id(0)); SEE(Shape{printf}.length()); SEE(Shape{}.select(main));
    const float sqrt = in.x * in.x;
    SEE(std::sqrt(sqrt));
  }
}

namespace names_that_lowering_might_invent {
  struct Pair { int self, result; int sum(int this_) const { int self = 1; return self + this->self + result + this_; } };
  namespace a { int b_c() { return 1; } namespace b { int c() { return 2; } } }
  int a_b_c() { return 3; }
  int Pair_sum(int tmp) { return tmp + 4; }
  int identity(const int& v) { return v; }
  void run(const Input& in, Trace& out) {
    int tmp = in.i, tmp0 = 1, tmp1 = 2, tmp_1 = 3, t0 = 4, t1 = 5, _1 = 6, temporary = 7, result = 8;
    SEE(identity(tmp + 1) + identity(tmp0 + tmp1) + identity(tmp_1 * t0) + t1 + _1 + temporary + result);
    SEE(Pair{in.i, in.j}.sum(3)); SEE(a::b_c()); SEE(a::b::c()); SEE(a_b_c()); SEE(Pair_sum(1));
  }
}

namespace shadowing {
  constexpr int v = 1;
  int twice(int v) { return v * 2; }
  struct Box { int v; int get(int v) const { return v + this->v + shadowing::v; } };
  void run(const Input& in, Trace& out) {
    SEE(+v);
    int before = v, v = in.i;
    {
      int copy = v;
      float v = copy + 0.5f;
      SEE(v);
      for (int v = 0; v < 2; ++v) SEE(v);
      if (int v = twice(copy)) SEE(v); else SEE(v - 1);
      int twice = shadowing::twice(3);
      SEE(twice);
    }
    SEE(v); SEE(before); SEE(Box{10}.get(100));
    int Box = 3;
    SEE(Box * v);
  }
}

namespace namespaces_and_aliases {
  namespace outer {
    int f(int) { return 1; }
    namespace inner { int f(double) { return 2; } int call() { return f(0); } }
    inline namespace current { int g() { return 3; } }
  }
  namespace outer::inner { int h() { return outer::f(0.0) + g(); } }
  namespace { int hidden() { return 4; } }
  namespace brief = outer::inner;
  using Count = unsigned short;
  typedef int Row[3], *Pointer;
  template <class T> using Twice = T[2];
  void run(const Input& in, Trace& out) {
    SEE(brief::call()); SEE(brief::h()); SEE(outer::g()); SEE(hidden()); SEE(Count(in.big));
    { using outer::f; using brief::f; SEE(f(1)); SEE(f(1.0f)); }
    { using namespace outer; SEE(f(1.0)); SEE(::dialect::namespaces_and_aliases::outer::inner::f(1)); }
    Row row = {1, in.i};
    const Pointer p = row;
    p[0] = 2;
    SEE(row[0] + p[1]); SEE(sizeof(Twice<Row>));
  }
}

namespace lookup_sees_only_earlier_declarations {
  int f(double) { return 1; }
  int early() { return f(0); }
  template <class T> int generic(T v) { return f(v) * 10 + f(0); }
  int f(int) { return 2; }
  namespace geometry { struct Point {}; }
  template <class T> int by_argument(T v) { return area(v); }
  namespace geometry { int area(Point) { return 3; } }
  int declared(int = 5);
  int uses_declared() { return declared(); }
  int declared(int v) { return v; }
  void run(const Input& in, Trace& out) {
    SEE(early()); SEE(generic(0)); SEE(f(0)); SEE(by_argument(geometry::Point()));
    SEE(area(geometry::Point{})); SEE(uses_declared());
  }
}

namespace declaration_or_expression {
  struct T { int v; T(int v = 7) : v(v) {} };
  template <int N> int f(int v) { return N + v; }
  void run(const Input& in, Trace& out) {
    int a = in.i, b = in.j, c = 1;
    { T(a); SEE(a.v); }
    { T * b = nullptr; SEE(!b); }
    SEE((a) - b); SEE((int) - b); SEE((a) * (b)); SEE(a < b > (c)); SEE(f<1>(c)); SEE(f<(2 > 1)>(c));
    int (d) = 4, *e = &d, (&g) = d, (h[2]) = {5, 6}, (*k)[2] = &h;
    SEE(*e + g + (*k)[1]); SEE(T(a).v);
  }
}

namespace macros {
#define NAMES_PASTE(a, b) a##b
#define NAMES_TEXT(a) #a
#define NAMES_SUM(first, ...) (first __VA_OPT__(+ sum(__VA_ARGS__)))
#define NAMES_SLOPPY(a) a + a
#define names_self (names_self_base + 1)
  int sum(int a, int b = 0) { return a + b; }
  void run(const Input& in, Trace& out) {
    const int NAMES_PASTE(names_, self_base) = in.i;
    SEE(names_self); SEE(NAMES_PASTE(0x, 1F)); SEE(sizeof NAMES_TEXT(a  +  "b")); SEE(NAMES_SLOPPY(in.i) * 2);
    SEE(NAMES_SUM(1)); SEE(NAMES_SUM(1, 2, NAMES_SUM(3, 4))); SEE(__LINE__);
#if defined(NAMES_PASTE) && -1 > 0u && !defined NAMES_OTHER && NAMES_UNDEFINED == 0
    SEE(1);
#elif 1
    SEE(2);
#endif
  }
}
