// References, pointers, temporaries, and the order of side effects.

namespace aliased_parameters {
  int write_then_read(int& a, const int& b) { a += 1; a *= 2; return b; }
  void exchange(int& a, int& b) { a ^= b; b ^= a; a ^= b; }
  struct Sum { int a, b; void add(const int& v) { a += v; b += v; } };
  void run(const Input& in, Trace& out) {
    int a = in.i, b = in.j;
    short s = 1;
    SEE(write_then_read(a, a)); SEE(write_then_read(a, b)); SEE(write_then_read(a, +a));
    SEE(write_then_read(a, (int)a)); SEE(write_then_read(a, (a))); SEE(write_then_read(a, s));
    exchange(a, b); SEE(a); SEE(b);
    exchange(a, a); SEE(a);
    Sum sum = {in.j, 0};
    sum.add(sum.a); SEE(sum.b);
  }
}

namespace references_bind_once {
  int& at(int* row, int k) { return row[k]; }
  const int& smaller(const int& a, const int& b) { return b < a ? b : a; }
  void run(const Input& in, Trace& out) {
    int row[3] = {in.i, in.j, 3}, k = 0;
    int& first = row[k];
    k = 1;
    first = row[k];
    at(row, 2) += 4;
    const int& least = smaller(row[1], row[2]);
    const int& also = std::min(row[1], row[2]);
    const long& converted = row[1];
    row[1] = -2000; row[2] = -3000;
    SEE(row[0]); SEE(least); SEE(also); SEE(converted); SEE(&first == row);
    auto copy = at(row, 0);
    auto&& same = at(row, 0);
    decltype(auto) exact = at(row, 0);
    decltype((k)) named = k;
    copy++; same++; exact++; named++;
    SEE(copy); SEE(row[0]); SEE(k);
  }
}

namespace temporaries_live_long_enough {
  struct Pair { int a, b; const int& first() const { return a; } };
  Pair make(int v) { return {v, v + 1}; }
  int both(const int& a, const int& b) { return a * 1000 + b; }
  void run(const Input& in, Trace& out) {
    const Pair& p = make(in.i);
    const int& member = make(in.j).b;
    int&& changeable = in.i + 1;
    Pair&& q = make(5);
    changeable++; q.a++;
    SEE(p.b); SEE(member); SEE(changeable); SEE(q.a); SEE(both(make(1).first(), make(in.j).first()));
    SEE(both(in.i + 1, both(in.j + 1, 2) % 7));
  }
}

namespace conditionals_and_assignments_are_lvalues {
  struct Pair { int a, b; void clear() { a = 0; } };
  void bump(int& v) { v += 10; }
  void run(const Input& in, Trace& out) {
    int a = in.i, b = in.j, c = 0;
    (in.b ? a : b) = 1; (a < b ? a : b) += 2; ++(in.b ? b : a); bump(in.i > 0 ? a : in.b ? b : c);
    SEE(a); SEE(b); SEE(c);
    (a = 5) += 2; ++ ++b; (a++, c) = 9; bump(b += 1); bump(--c);
    SEE(a); SEE(b); SEE(c);
    int& chosen = in.b ? a : b;
    const int& view = in.b ? a : b;
    const int& copy = in.b ? a : 0;
    chosen = -1;
    SEE(a); SEE(b); SEE(view); SEE(copy); SEE(&(in.b ? a : b) == &a);
    Pair p = {1, 2}, q = {3, 4};
    (in.b ? p : q).clear(); (in.b ? q : p).b = 7;
    SEE(p.a); SEE(p.b); SEE(q.a); SEE(q.b);
  }
}

namespace short_circuits_skip_temporaries {
  struct Noisy { int v; Noisy(int& log, int digit) : v(digit) { log = log * 10 + digit; } };
  bool odd(const Noisy& n) { return n.v & 1; }
  int pass(const int& v) { return v; }
  void run(const Input& in, Trace& out) {
    int log = 0;
    SEE(in.b && odd(Noisy(log, 1))); SEE(in.b || odd(Noisy(log, 2))); SEE(log);
    SEE(odd(Noisy(log, 4)) && odd(Noisy(log, 5)) || odd(Noisy(log, 7))); SEE(log);
    SEE(in.i > 0 ? Noisy(log, 8).v : pass(Noisy(log, 9).v + 1)); SEE(log);
    const Noisy& kept = in.b ? Noisy(log, 1) : Noisy(log, 2);
    SEE(kept.v); SEE(log);
    SEE(sizeof(Noisy(log, 3))); SEE(sizeof(log++)); SEE(log);
    const int* none = nullptr;
    SEE(none && pass(*none + 1)); SEE(in.i != 0 && pass(100 / in.i) > 1);
  }
}

namespace loop_conditions_remake_temporaries {
  struct Below { int limit; Below(int limit) : limit(limit) {} bool holds(const int& v) const { return v < limit; } };
  int pass(const int& v) { return v; }
  void run(const Input& in, Trace& out) {
    int total = 0, n = 0;
    for (int k = 0; Below(6 - k).holds(k + 1); k = pass(k + 1)) { if (k == 1) continue; total += k + 1; }
    SEE(total);
    while (Below(4).holds(n++ + 0)) { if (n & 1) continue; total *= 2; }
    SEE(total); SEE(n);
    do { if (n == 3) continue; total += n; } while (pass(--n + 0) > 1);
    SEE(total);
    if (in.b) total = 0; else if (Below(n++).holds(0)) total = 1;
    SEE(total); SEE(n);
  }
}

namespace sequenced_operands {
  struct Log {
    int digits;
    int note(int d) { digits = digits * 10 + d; return d; }
    int& slot(int* row, int d) { return row[note(d)]; }
    int* base(int* row, int d) { note(d); return row; }
    Log& then(int d) { note(d); return *this; }
    int take() { int all = digits; digits = 0; return all; }
  };
  struct Pair { int a, b; };
  struct Built { int a, b; Built(int a, int b) : a(a), b(b) {} };
  void run(const Input& in, Trace& out) {
    Log log = {};
    int row[4] = {};
    log.slot(row, 1) = log.note(2); SEE(log.take());
    log.slot(row, 1) += log.note(2); SEE(log.take());
    row[log.note(1)] = log.note(2); SEE(log.take());
    SEE(log.note(1) << log.note(2)); SEE(log.take());
    SEE(log.base(row, 1)[log.note(2)]); SEE(log.take());
    log.then(1).then(log.note(2)).then(3); SEE(log.take());
    Pair p = {log.note(1), log.note(2)}; SEE(log.take());
    Built b{log.note(1), log.note(2)}; SEE(log.take());
    int list[] = {log.note(3), log.note(2), log.note(1)}; SEE(log.take());
    int k = 1, m = k++, n = k++;
    const Pair q = {k, ++k};
    const Built r{k++, k++};
    SEE(m); SEE(n); SEE(q.a); SEE(q.b); SEE(r.a); SEE(r.b);
  }
}

namespace assignment_reads_its_target_last {
  int change(int& v) { v += 100; return 1; }
  void run(const Input& in, Trace& out) {
    int a = in.i, k = 0, row[4] = {};
    a += change(a); SEE(a);
    k = k++ + 1; SEE(k);
    row[k++] += 5; SEE(k); SEE(row[1]);
    bool flags[3] = {};
    k = 0;
    flags[k++] |= 2; SEE(k); SEE(flags[0]);
    unsigned char bytes[2] = {200, 0};
    k = 0;
    bytes[k++] *= 0.5f; SEE(k); SEE(bytes[0]);
  }
}

namespace pointers {
  struct Node { int v; short tail[3]; };
  int sum(const int* first, const int* last) { int s = 0; while (first != last) s += *first++; return s; }
  void advance(int*& p) { ++p; }
  void run(const Input& in, Trace& out) {
    int grid[2][3] = {{in.i, 2, 3}, {4, 5, in.j}};
    int* p = grid[1];
    int** indirect = &p;
    advance(p); **indirect += 1;
    SEE(*p); SEE(p[-1]); SEE(1[p]); SEE(p - grid[1]); SEE(p > grid[1]); SEE(sum(grid[0], grid[0] + 3));
    Node nodes[2] = {{1}, {in.i, {1, in.s}}};
    const Node* n = nodes + 1;
    SEE(n->v); SEE(*(n->tail + 1)); SEE((--n)->v); SEE(sizeof grid / sizeof *grid);
    const unsigned word = in.u;
    SEE(reinterpret_cast<const unsigned char*>(&word)[1]);
  }
}

namespace one_function_over_several_memories {
  constexpr int table[4] = {5, -6, 7, -8};
  struct Range { int low, high; constexpr int width() const { return high - low; } };
  constexpr Range fixed = {2, 9};
  const int& same(const int& v) { return v; }
  int total(const int* v, int n) { int s = 0; for (int k = 0; k < n; ++k) s += v[k]; return s; }
  template <class T> struct View { const T* items; T at(int k) const { return items[k]; } };
  void run(const Input& in, Trace& out) {
    const int own[2] = {in.i, in.j}, k = in.u % 4;
    const Range mine = {in.i, in.j};
    SEE(same(table[k])); SEE(same(own[1])); SEE(same(in.big)); SEE(total(table, 4)); SEE(total(own, 2));
    SEE(fixed.width()); SEE(mine.width()); SEE(std::min(table[k], own[0])); SEE(in.b ? table[k] : own[0]);
    SEE((in.b ? fixed : mine).width()); SEE(View<int>{table}.at(k)); SEE(View<int>{own}.at(1));
  }
}

namespace reference_members {
  struct Tally { int& total; const int& step; void add() const { total += step; } };
  struct Cursor { int* at; explicit Cursor(int* at) : at(at) {} int& next() { return *at++; } };
  void run(const Input& in, Trace& out) {
    int total = in.i, step = 1, row[2] = {};
    const Tally tally = {total, step}, copy = tally;
    step = in.j;
    tally.add(); copy.add();
    Cursor cursor(row);
    cursor.next() = total; cursor.next() = 2;
    SEE(total); SEE(row[0]); SEE(row[1]);
  }
}

namespace references_outlive_changes_to_their_path {
  struct Node { int v; int row[2]; };
  void run(const Input& in, Trace& out) {
    Node nodes[2] = {{1, {2, 3}}, {in.i, {5, 6}}};
    Node* p = nodes;
    int k = 0;
    bool first = true;
    int &a = p->v, &b = (*p).row[1], &c = nodes[k].row[k], &d = *nodes[k].row, &e = p[0].row[0];
    int& f = first ? nodes[0].v : nodes[1].v;
    auto& [v, row] = *p;
    auto read = [&r = p->v] { return r; };
    ++p; ++k; first = false;
    SEE(a); SEE(b); SEE(c); SEE(d); SEE(e); SEE(f); SEE(v); SEE(row[1]); SEE(read());
    p = nodes;
    for (int each : p->row) { p = nodes + 1; SEE(each); }
  }
}

namespace values_are_read_before_later_effects {
  struct Pair { int a, b; };
  int bump(int& v) { return ++v; }
  int take(int& v) { return v++; }
  Pair pair_of(int& v) { return {v, bump(v)}; }
  void run(const Input& in, Trace& out) {
    int n = in.i & 3, row[8] = {};
    SEE(pair_of(n).a); SEE(n << (bump(n) & 7)); SEE((n++, n) ? n++ : n--); SEE(n);
    SEE(n++ > 0 && n++ > 0 ? n : -n); SEE(int(n > 5 || bump(n)) + 0); SEE(n);
    int* p = row;
    *p++ = 1; *p++ = 2; *++p = 3;
    SEE(p - row); SEE(row[1]); SEE(row[3]);
    const Pair own = {n, own.a + 1};
    SEE(own.b);
    switch (take(n) & 1) { case 0: SEE(n); break; default: SEE(-n); }
    float x = in.x;
    SEE(x++ ? x : 0); SEE((x = in.y) < 0 ? x : -x);
    volatile int kept = in.j;
    kept = kept + 1;
    SEE(+kept);
  }
}

namespace default_arguments_are_made_for_each_call {
  struct Counter { int n = 0; int next() { return ++n; } };
  int step(Counter&& c = Counter()) { c.next(); return c.next(); }
  int both(const int& a = 1 + 1, const Counter& c = {}) { return a + c.n; }
  void run(const Input& in, Trace& out) {
    for (int k = 0; k < 2; ++k) { SEE(step() * 10 + step()); SEE(both() + both(in.i)); }
  }
}
