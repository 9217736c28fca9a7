// Plain `char` has the host's signedness. Built once as usual and once with -funsigned-char.

namespace char_values {
  void run(const Input& in, Trace& out) {
    SEE(in.c); SEE(+in.c); SEE(in.c < 0); SEE(in.c >> 1); SEE(in.c / 3); SEE((float)in.c);
    SEE((unsigned)in.c); SEE(in.c == in.uc); SEE(in.c == in.sc); SEE((char)in.big + 0);
    char c = in.c;
    SEE(c += 100); SEE(c > 100); SEE(++c + 0); SEE(c /= 2);
  }
}

namespace char_literals {
  void run(const Input& in, Trace& out) {
    SEE('a'); SEE('\n'); SEE('\0'); SEE('\\'); SEE('\''); SEE('"'); SEE('\101'); SEE('\x41');
    SEE('\x80'); SEE('\377' + 0); SEE('\xFF' < 0); SEE(in.c == '\x80');
    SEE("a\xF0z"[in.u % 4]); SEE(sizeof("ab" "cd"));
    const char word[] = "b\x90lt";
    SEE(sizeof word); SEE(word[in.u % 5] + 0);
  }
}

namespace char_in_constants {
  template <char C> struct Sign { static constexpr int value = C < 0 ? -1 : 1; };
  constexpr int widen(char c) { return c; }
  void run(const Input& in, Trace& out) {
    constexpr int top = widen(200);
    SEE(top); SEE(+Sign<'\x90'>::value); SEE(char(-1) < 0);
    switch (in.c) {
      case '\x80': SEE(1); break;
      case '\xFF': SEE(2); break;
    }
#if '\xFF' < 0
    SEE(3);
#endif
  }
}

namespace three_character_types {
  template <class T> struct Kind { static constexpr int value = 0; };
  template <> struct Kind<signed char> { static constexpr int value = 1; };
  template <> struct Kind<unsigned char> { static constexpr int value = 2; };
  template <class T> int kind(T) { return Kind<T>::value; }
  struct Text { char letters[3]; };
  void run(const Input& in, Trace& out) {
    SEE(kind(in.c)); SEE(kind(in.sc)); SEE(kind(in.uc)); SEE(kind('a'));
    SEE(in.b ? in.c : in.sc); SEE(in.b ? in.c : 'a');
    const Text text = {{in.c, 'x'}};
    SEE(text.letters[0] < text.letters[1]);
  }
}
