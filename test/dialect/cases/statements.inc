// Control flow.

namespace branches {
  void run(const Input& in, Trace& out) {
    if (in.b) if (in.i > 0) SEE(1); else SEE(2);
    if (in.b) { if (in.i > 0) SEE(3); } else SEE(4);
    if (int k = in.i % 3; k > 0) SEE(k); else if (const float f = k * 0.5f) SEE(f); else SEE(k + f);
    if (in.y / 200) SEE(5);
    if (in.w) ; else SEE(6);
  }
}

namespace switches {
  enum class Colour { red, green, blue };
  int name(Colour c) { switch (c) { case Colour::red: return 1; case Colour::blue: return 3; default: return 2; } }
  int pass(const int& v) { return v; }
  void run(const Input& in, Trace& out) {
    int total = 0;
    for (int k = 0; k < 6; ++k) {
      switch (int m = (k + in.uc) % 6; m) {
        case 0: total += pass(m + 1); [[fallthrough]];
        default: total *= 2; break;
        case 1 + 1: continue;
        case 3: int late; late = pass(k + 2); total += late;
        case 4: switch (k) { case 1: break; default: total++; } total += 100;
      }
      SEE(total);
    }
    switch (in.w) { case 1ull << 32: SEE(1); break; case 0: SEE(2); break; case ~0ull: SEE(3); }
    switch (in.uc) { case 255: SEE(4); break; case 128: SEE(5); }
    switch (in.b) { case true: SEE(6); }
    SEE(name(Colour(in.u % 3)));
  }
}

namespace loops {
  int find(int wanted) { for (int k = 0;; ++k) for (int m = 0; m < k; ++m) if (k * m >= wanted) return k * 100 + m; }
  void run(const Input& in, Trace& out) {
    int total = 0, n = in.uc % 5;
    for (int a = 0, b = 7; a < b; ++a, b -= 2) total += a * b;
    SEE(total);
    while (int left = n--) { if (left == 2) continue; total += left; }
    SEE(total); SEE(n);
    for (int k = 3; int square = k * k; --k) { if (square == 4) continue; total += square; }
    do total++; while (false);
    for (unsigned char c = 250; c != 2; ++c) total += c;
    for (float x = 0; x < 1; x += 0.1f) ++total;
    SEE(total); SEE(find(in.uc));
  }
}

namespace range_for {
  struct Count {
    int n;
    struct Iterator {
      int k;
      int operator*() const { return k * k; }
      void operator++() { ++k; }
      bool operator!=(const Iterator& o) const { return k != o.k; }
    };
    Iterator begin() const { return {0}; }
    Iterator end() const { return {n}; }
  };
  void run(const Input& in, Trace& out) {
    int row[3] = {in.i, in.j, 3}, grid[2][2] = {{1, 2}, {3, 4}}, total = 0;
    for (int v : row) v = 0;
    for (auto& v : row) v += 1;
    for (const float v : row) SEE(v);
    for (auto& line : grid) for (int v : line) { if (v == 3) break; total += v; }
    Count count = {4};
    for (int v : count) { count.n = 0; if (v == 1) continue; total += v; }
    for (int v : Count{in.uc % 4}) total += v;
    SEE(total);
  }
}

namespace jumps {
  void note(int& log, int v) { if (v < 0) return; log += v; }
  void forward(int& log, int v) { return note(log, v); }
  struct Early { int v; Early(int k) : v(1) { if (k < 0) return; v = 2; } };
  void run(const Input& in, Trace& out) {
    int k = 0, log = 0;
  again:
    forward(log, in.i + k);
    if (++k < 3) goto again;
    for (int a = 0; a < 9; ++a) for (int b = 0; b < 9; ++b) if (a * b > in.uc % 50) goto done; else ++log;
  done:
    SEE(log); SEE(Early(in.i).v);
  }
}
