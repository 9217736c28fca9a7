// Base classes: lookup, conversions, construction and layout.

namespace members_of_bases {
  struct Named { int id = 7; int twice() const { return 2 * id; } int which() const { return 1; } static int count() { return 3; } using Key = short; enum { limit = 9 }; };
  struct Weighed { float weight; int which() const { return 2; } void add(float more) { weight += more; } };
  struct Parcel : Named, Weighed { int id; int which() const { return Named::which() * 10 + this->Weighed::which(); } Key key() const { return limit + count() + id; } };
  void run(const Input& in, Trace& out) {
    Parcel p{{in.i}, {in.x}, in.j}, flat{1, in.y, 2}, zero{};
    p.add(in.y);
    SEE(p.id); SEE(p.Named::id); SEE(p.twice()); SEE(p.which()); SEE(p.Weighed::which()); SEE(p.key());
    SEE(p.weight); SEE(flat.weight); SEE(zero.twice()); SEE(Parcel::count()); SEE(Parcel::Key(in.big));
  }
}

namespace conversions_to_bases {
  struct A { int a; }; struct B : A { int b; }; struct Other { double d; }; struct C : Other, B { int c; };
  int pick(const A&) { return 1; } int pick(const B&) { return 2; }
  int point(const void*) { return 0; } int point(const A*) { return 1; } int point(bool) { return 2; }
  int by_value(A copy) { return ++copy.a; }
  B* up(C* c) { return c; }
  void run(const Input& in, Trace& out) {
    C c{{in.d}, {{in.i}, in.j}, 3};
    A sliced = c, listed{c}, &alias = c, other{5};
    alias.a += 1;
    SEE(pick(c)); SEE(pick(sliced)); SEE(point(&c)); SEE(by_value(c)); SEE(sliced.a); SEE(listed.a); SEE(c.a);
    B* b = up(&c);
    SEE(b->b); SEE(up(nullptr) == nullptr); SEE(b == &c); SEE((char*)b - (char*)&c);
    SEE(static_cast<C*>(b)->c); SEE(static_cast<C&>(alias).d); SEE(((Other&)c).d);
    b = nullptr;
    SEE(static_cast<C*>(b) == nullptr);
    (in.b ? c : other).a = 8;
    SEE(c.a); SEE(other.a);
    const A& kept = B{{in.j}, 1};
    alias = kept;
    SEE(c.a); SEE(c.b);
  }
}

namespace tail_padding_is_reused {
  struct Padded { double d; char c; Padded(double x, char y) : d(x), c(y) {} };
  struct Filled : Padded { char e; short s; Filled(double x, char y, short z) : Padded(x, y), e(1), s(z) {} };
  struct Full : Filled { int i = 4; using Filled::Filled; };
  struct Plain { double d; char c; }; struct AfterPlain : Plain { char e; };
  class Hidden { int i; public: char c; }; struct AfterHidden : Hidden { char e; };
  constexpr struct Seeded { int i = 1; char c = 2; } seeded;
  struct Table : Seeded { char e; };
  constexpr Table table[2] = {{{3, 4}, 5}, {seeded, 6}};
  void reset(Padded& base) { base = Padded(2, 3); }
  void run(const Input& in, Trace& out) {
    SEE(sizeof(Filled)); SEE(sizeof(Full)); SEE(sizeof(AfterPlain)); SEE(sizeof(AfterHidden)); SEE(sizeof(Table));
    Full f(in.d, in.c, in.s), row[2] = {f, f};
    SEE((char*)&f.e - (char*)&f); SEE((char*)&f.i - (char*)&f);
    reset(f);
    SEE(f.d); SEE(f.c); SEE(f.e); SEE(f.s); SEE(f.i);
    std::swap<Padded>(f, row[in.b]);
    row[!in.b] = f;
    SEE(row[0].c); SEE(row[1].d); SEE(row[1].s); SEE(table[in.b].c); SEE(table[in.b].e);
  }
}

namespace empty_bases_take_no_room {
  struct Tag {}; struct Mark { Mark() = default; Mark(int& count) { ++count; } };
  struct Data { int i; };
  struct Both : Data, Tag, Mark { Both(int v, int& count) : Data{v}, Tag(), Mark(count) {} };
  struct Clash : Tag { Tag tag; char c; };
  struct Left : Tag {}; struct Right : Tag {}; struct Twice : Left, Right {}; struct Then : Twice { char c; };
  struct alignas(8) Wide {}; struct Aligned : Wide { char c; };
  struct Member { int i; [[no_unique_address]] Tag tag; [[no_unique_address]] Tag again; };
  struct Listed : Data, Tag {};
  void run(const Input& in, Trace& out) {
    int count = 0;
    Both both(in.big, count);
    static_cast<Tag&>(both) = Tag();
    Listed listed{{in.big}, Tag{}};
    Member member{in.big, {}, {}};
    member.tag = member.again;
    Clash clashes[2] = {{{}, {}, in.c}, {{}, {}, 'x'}};
    Then then{{}, in.c};
    SEE(both.i); SEE(count); SEE(listed.i); SEE(member.i); SEE(clashes[in.b].c); SEE(then.c);
    SEE(sizeof both); SEE(sizeof clashes); SEE(sizeof(Twice)); SEE(sizeof then); SEE(sizeof(Aligned)); SEE(sizeof member);
    SEE(&clashes[1].c - (char*)clashes); SEE(std::is_empty_v<Twice>);
  }
}

namespace construction_runs_in_order {
  struct Step { int seen; Step(int& clock) : seen(clock++) {} Step(const Step& other) : seen(other.seen + 100) {} };
  template <int N> struct Nth : Step { using Step::Step; int extra = N + seen; };
  struct All : Nth<1>, Nth<2> { Step last; All(int& clock) : last(clock), Nth<2>(clock), Nth<1>(clock) {} };
  struct Counted { int n = 0; Counted& operator=(const Counted& other) { n = other.n + 1; return *this; } };
  struct Implicit : Counted { int own; };
  struct Written : Implicit { Written& operator=(const Written& other) { Implicit::operator=(other); own *= 2; return *this; } };
  struct Choice { int kind; Choice(int) : kind(1) {} Choice(float) : kind(2) {} template <class T> Choice(T*) : kind(3) {} };
  struct Heir : Choice { using Choice::Choice; Heir(float) : Choice(0) { kind = 4; } };
  int kind_of(Heir heir) { return heir.kind; }
  void run(const Input& in, Trace& out) {
    int clock = in.i;
    All all(clock), copy = all;
    SEE(all.Nth<1>::seen); SEE(all.Nth<2>::extra); SEE(all.last.seen); SEE(copy.Nth<2>::seen);
    Written a{{{in.i}, in.j}}, b{};
    b = a;
    SEE(b.n); SEE(b.own); SEE(kind_of(in.i)); SEE(kind_of(in.x)); SEE(Heir{&clock}.kind);
  }
}

namespace dependent_bases_are_not_searched {
  int value() { return 1; }
  template <class T> struct Base { T held; int value() const { return 2; } template <int N> T times() const { return held * N; } };
  template <class T> struct Derived : Base<T> {
    using Base<T>::held;
    int plain() const { return value(); }
    int qualified() const { return this->value() + Base<T>::value() + this->Base<T>::value() + [&] { return Base<T>::value(); }(); }
    T scaled() const { return this->template times<3>() + held; }
  };
  template <class T> struct Fixed : Base<int> { int plain() const { return value(); } };
  template <class T> T held_by(const Base<T>& base) { return base.held; }
  template <class T> T held_at(const Base<T>* base) { return base->held; }
  void run(const Input& in, Trace& out) {
    Derived<float> d{{in.x}};
    SEE(d.plain()); SEE(d.qualified()); SEE(d.scaled()); SEE(Fixed<char>().plain()); SEE(held_by(d)); SEE(held_at(&d));
  }
}

namespace mixins_and_overload_sets {
  template <class Self> struct Doubling { auto doubled() const { return 2 * static_cast<const Self*>(this)->get(); } };
  struct Offset { long pad; };
  template <class Self> struct Bumping { int by = 2; void bump() { static_cast<Self&>(*this).n += by; } };
  struct Number : Offset, Doubling<Number>, Bumping<Number> { int n; int get() const { return n; } };
  template <class... Fs> struct Overloaded : Fs... { using Fs::operator()...; };
  template <class... Ts> struct Pack : Ts... { Pack(const Ts&... parts) : Ts(parts)... {} };
  struct Old { int f(int) { return 1; } int f(char) { return 2; } operator int() const { return 5; } };
  struct New : Old { using Old::f; int f(int) { return 3; } int f(double) { return 4; } };
  namespace far { struct Base { int v; friend int operator-(const Base& b) { return -b.v; } }; int found(const Base& b) { return b.v; } }
  struct Near : far::Base {};
  void run(const Input& in, Trace& out) {
    Number number{{}, {}, {}, in.i};
    number.bump();
    int total = 0;
    Overloaded visit{[&](int v) { total += v; return 1; }, [](float) { return 2; }, [k = in.j](const auto&) { return k; }};
    SEE(number.doubled()); SEE(visit(in.i)); SEE(visit(in.x)); SEE(visit(in.d)); SEE(total);
    Pack<Offset, far::Base> pack({in.l}, {in.j});
    New n;
    auto [v] = Near{{in.i}};
    SEE(pack.pad); SEE(pack.v); SEE(n.f(1)); SEE(n.f('a')); SEE(n.f(1.0)); SEE(n + 1); SEE(found(Near{{in.j}})); SEE(-Near{{v}});
  }
}

namespace bases_that_hold_pointers {
  struct Cursor { const int* at; char step = 1; int next() { at += step; return *at; } };
  struct Bounded : Cursor { char left; };
  void run(const Input& in, Trace& out) {
    const int row[3] = {1, in.i, in.j};
    Bounded b{{row}, 2};
    while (b.left-- > 0) SEE(b.next());
  }
}
