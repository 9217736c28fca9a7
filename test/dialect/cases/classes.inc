// Initialisation, copies, members and operators.

namespace members_start_in_declared_order {
  struct Counter { int next; int take() { return next++; } };
  struct Order {
    int a, b = a * 10, c, d = c + 1;
    Order(Counter& n) : c(n.take()), a(n.take()) {}
    Order(Counter& n, int a) : d(a), c(this->a + a), a(n.take()) {}
    Order(Counter& n, bool) : Order(n) { b += n.take(); }
  };
  void run(const Input& in, Trace& out) {
    Counter n = {in.i};
    const Order all[] = {Order(n), Order(n, in.j), {n, true}};
    for (const Order& o : all) { SEE(o.a); SEE(o.b); SEE(o.c); SEE(o.d); }
  }
}

namespace value_initialisation_zeroes {
  struct Plain { int a; float b[2]; };
  struct Part { int a; int b = 5; };
  struct Defaulted { int a; Defaulted() = default; };
  struct Made { int a; Made() : a(9) {} };
  struct Outer { Plain plain; int n[3]; Made made[2]; bool b; Outer() : plain(), n{1}, b() {} };
  struct Loose { int a; Made made; };
  template <class T> T zero() { return T(); }
  void run(const Input& in, Trace& out) {
    for (int pass = 0; pass < 2; ++pass) {
      Plain p = Plain(), q{in.i};
      Part r = Part(), s{in.j};
      Defaulted d{};
      Outer o;
      Loose l = {1}, m = Loose();
      int n[4] = {in.i}, k{};
      SEE(p.a); SEE(q.b[1]); SEE(r.a); SEE(r.b); SEE(s.b); SEE(d.a); SEE(o.plain.b[1]); SEE(o.n[2]);
      SEE(o.made[1].a); SEE(o.b); SEE(l.made.a); SEE(m.a); SEE(m.made.a); SEE(n[3]); SEE(k);
      SEE(zero<double>()); SEE(zero<Plain>().b[0]);
      p.a = q.b[1] = r.a = d.a = o.plain.b[1] = o.n[2] = m.a = n[3] = k = in.j;
    }
  }
}

namespace aggregates {
  struct Point { int x, y; };
  struct Line { Point from, to; int width = from.x + 1; };
  struct Grid { int cells[2][3]; Point corner; };
  Point swapped(Point p) { return {p.y, p.x}; }
  void run(const Input& in, Trace& out) {
    Point p = {in.i, in.j};
    Line flat = {1, 2, in.i, 4}, mixed = {p, 5, 6, 7}, named = {.to = p};
    SEE(flat.to.x); SEE(flat.width); SEE(mixed.from.y); SEE(mixed.to.y); SEE(mixed.width);
    SEE(named.from.x); SEE(named.to.y); SEE(named.width);
    Grid g = {1, 2, 3, in.j, 5, 6, 7}, h = {{{1}, {2, in.i}}};
    SEE(g.cells[1][0]); SEE(g.corner.x); SEE(h.cells[0][1]); SEE(h.cells[1][1]);
    p = {p.y, p.x}; SEE(p.x); SEE(p.y);
    p = Point{p.y + 1, p.x}; SEE(p.x); SEE(p.y);
    p = swapped(p); SEE(p.x); SEE(p.y); SEE(swapped({1, in.i}).x);
    auto [x, y] = p;
    auto& [rx, ry] = p;
    x = 1; ry = 2;
    SEE(x + y); SEE(p.x); SEE(p.y); SEE(rx);
  }
}

namespace copies_are_independent {
  struct Row { int v[3]; };
  Row bumped(Row r) { r.v[1]++; return r; }
  int read_after_write(Row copy, Row& original) { original.v[0] = -1; return copy.v[0]; }
  Row reversed(const Row& r) { Row result; for (int k = 0; k < 3; ++k) result.v[k] = r.v[2 - k]; return result; }
  struct Turn { int a, b; Turn(int a, int b) : a(a), b(b) {} Turn(const Turn& t, int) : a(t.b), b(t.a) {} };
  void run(const Input& in, Trace& out) {
    Row a = {{in.i, in.j, 3}}, b = a;
    b.v[0] = 5;
    SEE(a.v[0]); SEE(bumped(a).v[1]); SEE(a.v[1]); SEE(read_after_write(a, a)); SEE(a.v[0]);
    a = reversed(a); SEE(a.v[0]); SEE(a.v[2]);
    a = a; SEE(a.v[1]);
    Turn t(in.i, in.j);
    t = Turn(t, 0); SEE(t.a); SEE(t.b);
  }
}

namespace large_classes_travel_by_address {
  struct Cell { char tag; short grid[3][4]; };
  struct Big { int v[20]; Cell cells[20]; const int* extra; };
  Big counted(int from, const int* extra) { Big b{}; for (int k = 0; k < 20; ++k) b.cells[k].grid[2][3] = b.v[k] = from + k; b.extra = extra; return b; }
  Big reversed(const Big& b) { Big r = b; for (int k = 0; k < 20; ++k) r.v[k] = b.v[19 - k]; return r; }
  Big bumped(Big b, int& calls) { b.v[0] += ++calls; return b; }
  int read_after_write(Big copy, Big& original) { original.v[0] = -1; return copy.v[0]; }
  void run(const Input& in, Trace& out) {
    int calls = 0;
    Big a = counted(in.i % 100, &calls);
    a = reversed(a); SEE(a.v[0]); SEE(a.v[19]); SEE(a.cells[19].grid[2][3]);
    SEE(bumped(bumped(a, calls), calls).v[0]); SEE(a.v[0]); SEE(*a.extra);
    SEE(in.j > 0 && bumped(a, calls).v[0] > 20); SEE(calls);
    SEE((in.i > in.j ? bumped(a, calls) : reversed(a)).v[0]); SEE(calls);
    while (bumped(a, calls).v[0] < a.v[0] + 9) SEE(calls);
    bumped(a, calls); SEE(calls);
    SEE(read_after_write(a, a)); SEE(a.v[0]);
  }
}

namespace copy_constructors_run_where_required {
  struct Counted {
    int copies;
    Counted() : copies(0) {}
    Counted(const Counted& o) : copies(o.copies + 1) {}
    Counted& operator=(const Counted&) = default;
  };
  struct Holder { Counted one, many[2]; };
  int by_value(Counted c) { return c.copies; }
  Counted make() { return Counted(); }
  Counted from(const Counted& c) { return c; }
  void run(const Input& in, Trace& out) {
    Counted a, b = a, c(b), d = Counted(Counted()), e = make();
    SEE(b.copies); SEE(c.copies); SEE(d.copies); SEE(e.copies); SEE(by_value(c)); SEE(by_value(make()));
    SEE(from(c).copies); SEE((in.b ? a : b).copies); SEE((in.b ? c : make()).copies);
    Holder h = {a, {b, make()}}, g = h;
    SEE(g.one.copies); SEE(g.many[0].copies); SEE(g.many[1].copies);
    SEE([c] { return c.copies; }());
    for (Counted each : h.many) SEE(each.copies);
  }
}

namespace objects_are_built_in_place {
  struct Self {
    int seen_before;
    Self(const Self* target) : seen_before(this == target) {}
  };
  struct Linked { int value; int* at; Linked(int v) : value(v), at(&value) {} };
  void run(const Input& in, Trace& out) {
    Self self(&self);
    SEE(self.seen_before);
    Linked linked(in.i);
    linked.value++;
    SEE(*linked.at);
  }
}

namespace conversion_operators {
  struct Real { float v; operator float() const { return v; } };
  struct Flag { int v; explicit operator bool() const { return v > 0; } };
  struct Both { operator int() const { return 1; } operator double() const { return 2.5; } };
  struct Cell { int v; operator int&() { return v; } };
  struct Metres { double v; Metres(double v) : v(v) {} explicit Metres(int v) : v(v * 100) {} };
  void run(const Input& in, Trace& out) {
    const Real r = {in.x};
    const Flag f = {in.i};
    int i = Both(); double d = Both();
    SEE(r * 2); SEE(r + in.d); SEE(-r); SEE((int)r); SEE(r < in.y); SEE(in.b ? r : 1.0f);
    SEE(f ? 1 : 2); SEE(!f); SEE(f && in.b); SEE(i); SEE(d);
    Cell c = {in.j};
    int& inside = c;
    inside += 2;
    Metres copied = in.i, direct(in.i);
    SEE(c.v); SEE(copied.v); SEE(direct.v);
  }
}

namespace other_operators {
  struct Vec {
    int v[2];
    int& operator[](int k) { return v[k]; }
    int operator[](int k) const { return -v[k]; }
    Vec& operator+=(const Vec& o) { v[0] += o.v[1]; v[1] += o.v[0]; return *this; }
    bool operator!() const { return v[0] == 0; }
    friend Vec operator*(int k, Vec a) { a.v[0] *= k; return a; }
    friend bool operator==(const Vec& a, int k) { return a.v[0] == k; }
  };
  Vec operator<<(Vec a, int k) { a[1] = a[0]; a[0] = k; return a; }
  int operator&&(const Vec& a, int k) { return a[0] + k; }
  struct Handle { Vec held; Vec* operator->() { return &held; } Vec& operator*() { return held; } };
  enum class Bits { a = 1, b = 2 };
  Bits operator|(Bits x, Bits y) { return Bits(int(x) + 10 * int(y)); }
  void run(const Input& in, Trace& out) {
    Vec a = {{in.i, in.j}};
    const Vec& c = a;
    a[0] += 2;
    SEE(a[0]); SEE(c[0]); SEE((a += a)[1]); SEE(!a); SEE((3 * a)[0]); SEE((a << 1 << 2)[1]);
    SEE(a == 1); SEE(a != 1); SEE(1 == a);
    int evaluated = 0;
    SEE(Vec{} && ++evaluated);
    Handle h = {a};
    h->v[0] = 4; (*h)[1]++;
    SEE(h.held.v[0]); SEE(h->v[1]); SEE(int(Bits::a | Bits::b));
  }
}

namespace static_nested_and_mutable_members {
  struct Outer {
    struct Inner { int v; int scaled() const { return v * factor; } };
    static constexpr int factor = 3;
    static const int legacy = factor + 1;
    static constexpr float weights[3] = {0.25f, 0.5f, 2};
    enum { size = 2 };
    static int twice(int v) { return later(v) * 2; }
    static int later(int v) { return v + legacy; }
    int peek() const { return ++reads; }
    int outside(int extra = factor) const;
    mutable int reads;
    Inner inner[size];
  };
  int Outer::outside(int extra) const { return inner[1].scaled() + extra; }
  Outer& touch(Outer& o) { o.reads += 100; return o; }
  void run(const Input& in, Trace& out) {
    const Outer o = {0, {{1}, {in.i}}};
    SEE(sizeof(Outer)); SEE(Outer::twice(in.j)); SEE(o.twice(1)); SEE(o.peek()); SEE(o.peek());
    SEE(o.outside()); SEE(o.outside(1)); SEE(Outer::weights[in.u % 3]);
    Outer p = o;
    SEE(touch(p).twice(1)); SEE(+touch(p).factor); SEE(p.reads);
  }
}

namespace unions {
  union Word { unsigned whole; unsigned char bytes[4]; };
  struct Tagged { bool is_real; union { int whole; double real; }; };
  void run(const Input& in, Trace& out) {
    Word w = {in.u}, zero = {};
    Word copy = w;
    SEE(copy.whole); SEE(zero.whole); SEE(sizeof(Word)); SEE(sizeof(Tagged));
    Tagged t;
    t.is_real = in.b;
    if (t.is_real) t.real = in.d; else t.whole = in.i;
    const Tagged u = t;
    SEE(u.is_real ? u.real : u.whole);
  }
}

namespace vector_members {
  struct Particle { char tag; cl_float4 position; cl_int2 cell; cl_uchar4 colour; };
  void run(const Input& in, Trace& out) {
    Particle p = {};
    p.position.s[in.u % 4] = in.x;
    p.cell.s[1] = in.i;
    p.colour.s[3] = in.big;
    const Particle q = p;
    SEE(sizeof(Particle)); SEE(alignof(Particle)); SEE(sizeof(cl_float3));
    SEE(q.position.s[0]); SEE(q.position.s[3]); SEE(q.cell.s[1]); SEE(q.colour.s[3]);
  }
}

namespace vectors_start_as_aggregates {
  void run(const Input& in, Trace& out) {
    const cl_float4 one = {in.x}, two = {{in.x, in.y}}, none = cl_float4();
    cl_int2 cells[2] = {{{1, in.i}}};
    cl_int2 copy = cells[0];
    copy.s[0]++;
    SEE(one.s[0]); SEE(one.s[1]); SEE(two.s[1]); SEE(two.s[2]); SEE(none.s[3]); SEE(cl_int4{in.i}.s[2]);
    SEE(cells[1].s[1]); SEE(cells[0].s[0]); SEE(copy.s[0]);
  }
}

namespace moves_are_told_from_copies {
  struct Marked {
    int how;
    Marked() : how(0) {}
    Marked(const Marked&) : how(1) {}
    Marked(Marked&& o) : how(2) { o.how = -1; }
    Marked& operator=(const Marked&) { how = 3; return *this; }
    Marked& operator=(Marked&&) { how = 4; return *this; }
  };
  struct Holder { Marked m; };
  Marked pass(Marked m) { return m; }
  void run(const Input& in, Trace& out) {
    Marked a, b = static_cast<Marked&&>(a);
    SEE(a.how); SEE(b.how); SEE(pass(a).how); SEE((a = b).how); SEE((a = Marked()).how);
    Holder h, g = static_cast<Holder&&>(h);
    SEE(h.m.how); SEE(g.m.how); SEE((g = Holder()).m.how); SEE((g = h).m.how); SEE(Marked(Holder().m).how);
  }
}

namespace seldom_written_operators {
  struct Odd {
    int v;
    int operator&() const { return v + 1; }
    int operator,(int k) const { return v + k; }
    Odd operator~() const { return {v * 2}; }
    Odd& operator<<=(int k) { v += k; return *this; }
    bool operator==(const Odd& o) const { return v == o.v; }
  };
  void run(const Input& in, Trace& out) {
    Odd o = {in.i};
    SEE(&o); SEE(o, 5); SEE((~o).v); SEE((o <<= 3).v); SEE(o == Odd{in.i + 3}); SEE(o != ~o);
  }
}

namespace arrays_of_objects {
  struct Serial { int id; Serial() : id(7) {} Serial(int& next) : id(next++) {} };
  struct Label { char text[6]; int n; };
  void run(const Input& in, Trace& out) {
    int next = in.i;
    Serial grid[2][2] = {{next}, {next, next}}, plain[2][3];
    const Label labels[] = {{"ab", 1}, "bolts", 2};
    int row[2] = {in.i, in.j};
    auto [first, second] = row;
    row[0] = 0;
    SEE(grid[0][1].id); SEE(grid[1][1].id); SEE(plain[1][2].id); SEE(sizeof labels);
    SEE(labels[0].text[4]); SEE(labels[1].text[in.u % 6]); SEE(labels[1].n); SEE(first + second);
  }
}

namespace defaulted_equality {
  struct Parity { int v; bool operator==(const Parity& o) const { return (v ^ o.v) % 2 == 0; } };
  struct Grid { float cells[2][2]; friend bool operator==(Grid, Grid) = default; };
  template <class T> struct Entry { T key; Grid grid; bool operator==(const Entry&) const = default; };
  static_assert(Entry<int>{1} == Entry<int>{1} && Entry<int>{1} != Entry<int>{2});
  void run(const Input& in, Trace& out) {
    const Entry<Parity> a = {{in.i}, {1, 2, 3, in.x}};
    SEE(a == a); SEE(a == Entry<Parity>{{in.j}, a.grid}); SEE(a != Entry<Parity>{{in.i}, {1, 2, 3, in.y}});
    SEE(Grid{0.0f} == Grid{-0.0f}); SEE(Grid{NAN} == Grid{NAN});
  }
}

// NVIDIA's compiler has taken these for copies of the whole variables.
namespace copying_a_leading_part_keeps_the_rest {
  struct Part { float a, b; };
  struct Whole { Part head; float tail; };
  void assign(Part& to, const Part& from) { to = from; }
  void run(const Input& in, Trace& out) {
    Whole x{{}, 43}, y{{in.x, in.y}, 1}, z{{}, 44};
    Part row[2] = {{}, {45, 46}}, other[2] = {{in.x, 2}, {3, 4}};
    x.head = y.head;
    assign(z.head, y.head);
    row[0] = other[0];
    SEE(x.head.b); SEE(x.tail); SEE(z.head.a); SEE(z.tail); SEE(row[0].a); SEE(row[1].b);
  }
}
