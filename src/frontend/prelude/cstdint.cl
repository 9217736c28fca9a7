// The rarer integer types, and `byte`.

#pragma provides int_least8_t int_least16_t int_least32_t int_least64_t int_fast8_t int_fast16_t
#pragma provides int_fast32_t int_fast64_t uint_least8_t uint_least16_t uint_least32_t
#pragma provides uint_least64_t uint_fast8_t uint_fast16_t uint_fast32_t uint_fast64_t intmax_t
#pragma provides uintmax_t byte to_integer

#define BOLT_BYTE_OPERATOR(op, Right)                                            \
  constexpr byte operator op(byte a, Right b) { return byte(int(a) op int(b)); } \
  constexpr byte& operator op## = (byte & a, Right b) { return a = a op b; }

namespace std {

using ::int_least8_t, ::int_least16_t, ::int_least32_t, ::int_least64_t, ::int_fast8_t,
    ::int_fast16_t, ::int_fast32_t, ::int_fast64_t, ::uint_least8_t, ::uint_least16_t,
    ::uint_least32_t, ::uint_least64_t, ::uint_fast8_t, ::uint_fast16_t, ::uint_fast32_t,
    ::uint_fast64_t, ::intmax_t, ::uintmax_t;

enum class byte : unsigned char {};

template <class T>
constexpr T to_integer(byte b) {
  return T(b);
}
constexpr byte operator~(byte b) { return byte(~int(b)); }
BOLT_BYTE_OPERATOR(&, byte)
BOLT_BYTE_OPERATOR(|, byte)
BOLT_BYTE_OPERATOR(^, byte)
BOLT_BYTE_OPERATOR(<<, int)
BOLT_BYTE_OPERATOR(>>, int)

}  // namespace std

#undef BOLT_BYTE_OPERATOR
