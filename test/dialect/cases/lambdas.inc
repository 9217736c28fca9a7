// Local lambdas.

namespace captures_copy_when_made {
  void run(const Input& in, Trace& out) {
    int a = in.i, row[2] = {in.i, in.j};
    int& alias = a;
    auto copy = [a] { return a; };
    auto view = [&a] { return a; };
    auto all = [=] { return alias + row[1]; };
    auto most = [&, row] { return alias + row[0]; };
    auto named = [b = a + 1, &c = row[1]] { return b * c++; };
    a = 5; row[0] = 6; row[1] = 7;
    SEE(copy()); SEE(view()); SEE(all()); SEE(most()); SEE(named()); SEE(row[1]);
  }
}

namespace mutable_lambdas_keep_their_state {
  template <class F> int call_copy(F f) { return f(); }
  template <class F> int call_same(F&& f) { return f(); }
  void run(const Input& in, Trace& out) {
    int n = in.i;
    auto next = [n]() mutable { return n++; };
    SEE(next()); SEE(next()); SEE(n);
    auto fork = next;
    SEE(fork()); SEE(call_copy(next)); SEE(call_same(next)); SEE(next()); SEE(fork());
  }
}

namespace captured_copies_are_const {
  int which(int&) { return 1; }
  int which(const int&) { return 2; }
  void run(const Input& in, Trace& out) {
    int n = in.i;
    SEE([=] { return which(n); }()); SEE([&] { return which(n); }());
    SEE([=]() mutable { return which(n); }()); SEE([=] { return [&] { return which(n); }(); }());
  }
}

namespace nested_lambdas {
  auto adder(int k) { return [k](int v) { return v + k; }; }
  void run(const Input& in, Trace& out) {
    int a = in.i, b = in.j;
    auto outer = [a, &b](int p) mutable {
      auto inner = [&a, b, p] { a += p; return a + b; };
      b = 0;
      return inner() + inner();
    };
    SEE(outer(1)); SEE(outer(2)); SEE(a); SEE(b);
    auto curry = [=](int p) { return [=](int q) { return a * p + q; }; };
    SEE(curry(2)(3)); SEE(adder(in.i)(adder(1)(in.j)));
  }
}

namespace lambdas_in_methods {
  struct Account {
    int total;
    int add(int v) { auto step = [this](int k) { total += k; }; step(v); step(1); return total; }
    int implicit() { auto read = [=] { return total + get(); }; total = 3; return read(); }
    int copied() { auto read = [*this] { return total; }; total = 4; return read(); }
    int get() const { return [&] { return total * 2; }(); }
  };
  void run(const Input& in, Trace& out) {
    Account a = {in.i};
    SEE(a.add(in.j)); SEE(a.implicit()); SEE(a.copied()); SEE(a.total);
  }
}

namespace generic_lambdas_and_results {
  template <int N, class F> void repeat(F f) { for (int k = 0; k < N; ++k) f(k); }
  void run(const Input& in, Trace& out) {
    auto twice = [](auto v) { return v + v; };
    auto same = [](const auto& v) { return v; };
    auto narrow = [](float v) -> short { return v; };
    auto sum = [](auto... v) { return (v + ...); };
    auto typed = []<class T>(T a, T b) { return T(a ^ b); };
    SEE(twice(in.uc)); SEE(twice(in.x)); SEE(same(in.uc)); SEE(narrow(in.x)); SEE(sum(1, in.u, in.d));
    SEE(typed(in.s, in.s));
    int a = 0, b = 0;
    auto choose = [&](bool first) -> int& { return first ? a : b; };
    choose(in.b) = in.j;
    repeat<3>([&](int k) { if (k == 1) return; a += k + 1; });
    SEE(a); SEE(b);
    constexpr int size = 3;
    const int known = 4;
    SEE([] { int v[size] = {known}; return v[0] + sizeof v; }());
  }
}

namespace each_iteration_has_its_own_closure {
  void run(const Input& in, Trace& out) {
    int total = 0;
    for (int k = 0; k < 3; ++k) {
      auto next = [k, n = in.i]() mutable { return n += k; };
      total += next();
      total += next();
    }
    SEE(total);
    int shadow = 1;
    SEE([shadow = shadow + 1](int total) { return shadow * total; }(in.j)); SEE(shadow);
  }
}

namespace packs_are_captured {
  template <class... Ts> auto plain(Ts... values) { return [values...] { return (values + ... + 0); }; }
  template <class... Ts> auto counted(Ts... values) { return [... next = values + 1]() mutable { return (next++ + ... + 0); }; }
  template <class... Ts> void clear(Ts&... values) { [&... each = values] { ((each = 0), ...); }(); }
  void run(const Input& in, Trace& out) {
    auto counter = counted(in.i, in.x);
    SEE(plain(in.s, in.d)()); SEE(counter()); SEE(counter()); SEE(counted()());
    int a = in.i; float b = in.x;
    clear(a, b);
    SEE(a); SEE(b);
  }
}
