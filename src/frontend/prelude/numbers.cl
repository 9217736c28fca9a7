// <numbers>

#pragma provides numbers

#define BOLT_NUMBER(name, value)   \
  template <class T>               \
  constexpr T name##_v = T(value); \
  constexpr double name = value

namespace std {

namespace numbers {
BOLT_NUMBER(e, M_E);
BOLT_NUMBER(log2e, M_LOG2E);
BOLT_NUMBER(log10e, M_LOG10E);
BOLT_NUMBER(pi, M_PI);
BOLT_NUMBER(inv_pi, M_1_PI);
BOLT_NUMBER(inv_sqrtpi, M_2_SQRTPI / 2);
BOLT_NUMBER(ln2, M_LN2);
BOLT_NUMBER(ln10, M_LN10);
BOLT_NUMBER(sqrt2, M_SQRT2);
BOLT_NUMBER(sqrt3, 1.73205080756887729353);
BOLT_NUMBER(inv_sqrt3, 0.57735026918962576451);
BOLT_NUMBER(egamma, 0.57721566490153286061);
BOLT_NUMBER(phi, 1.61803398874989484820);
}  // namespace numbers

}  // namespace std

#undef BOLT_NUMBER
