// The vector operations of an iterative solver, under the names that the Neko flow solver gives
// them. See docs/math.md.
//
// A vector is any range of float or double, on the host or the device. All in a call have one type
// and length, and the first is the output. That may be exactly one of the inputs, and overlap them
// in no other way. A call that breaks a rule throws, and writes nothing.
#pragma once

#include "bolt/cl/detail/math/many.h"
#include "bolt/cl/detail/math/masks.h"
#include "bolt/cl/detail/math/operation.h"
#include "bolt/cl/view.h"

namespace bolt::cl::math {

using detail::math::mask;
using detail::math::mask_layout;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration
#define BOLT_DETAIL_MATH(name, kind, vectors, scalars, parameters, formula) \
  inline constexpr detail::math::Operation name{                            \
      "math::" #name, detail::math::kind<vectors, scalars>([] parameters { return formula; })};
// NOLINTEND(bugprone-macro-parentheses)

// An update sets its first vector to the formula. A sum returns the formula's total, and may be
// given an all-reduce hook after its vectors. The two numbers count the vectors and the scalars.
// clang-format off
BOLT_DETAIL_MATH(copy,      update, 2, 0, (auto, auto b),                  b)
BOLT_DETAIL_MATH(rzero,     update, 1, 0, (auto a),                        number(0, a))
BOLT_DETAIL_MATH(rone,      update, 1, 0, (auto a),                        number(1, a))
BOLT_DETAIL_MATH(cfill,     update, 1, 1, (auto, auto s),                  s)
BOLT_DETAIL_MATH(cmult,     update, 1, 1, (auto a, auto s),                s * a)
BOLT_DETAIL_MATH(cmult2,    update, 2, 1, (auto, auto b, auto s),          s * b)
BOLT_DETAIL_MATH(cadd,      update, 1, 1, (auto a, auto s),                a + s)
BOLT_DETAIL_MATH(cadd2,     update, 2, 1, (auto, auto b, auto s),          b + s)
BOLT_DETAIL_MATH(add2,      update, 2, 0, (auto a, auto b),                a + b)
BOLT_DETAIL_MATH(add3,      update, 3, 0, (auto, auto b, auto c),          b + c)
BOLT_DETAIL_MATH(sub2,      update, 2, 0, (auto a, auto b),                a - b)
BOLT_DETAIL_MATH(sub3,      update, 3, 0, (auto, auto b, auto c),          b - c)
BOLT_DETAIL_MATH(add2s1,    update, 2, 1, (auto a, auto b, auto s),        s * a + b)
BOLT_DETAIL_MATH(add2s2,    update, 2, 1, (auto a, auto b, auto s),        a + s * b)
BOLT_DETAIL_MATH(addsqr2s2, update, 2, 1, (auto a, auto b, auto s),        a + s * squared(b))
BOLT_DETAIL_MATH(add3s2,    update, 3, 2, (auto, auto b, auto c, auto s1, auto s2),
                                          s1 * b + s2 * c)
BOLT_DETAIL_MATH(invcol1,   update, 1, 0, (auto a),                        number(1, a) / a)
BOLT_DETAIL_MATH(invcol2,   update, 2, 0, (auto a, auto b),                a / b)
BOLT_DETAIL_MATH(col2,      update, 2, 0, (auto a, auto b),                a * b)
BOLT_DETAIL_MATH(col3,      update, 3, 0, (auto, auto b, auto c),          b * c)
BOLT_DETAIL_MATH(addcol3,   update, 3, 0, (auto a, auto b, auto c),        a + b * c)
BOLT_DETAIL_MATH(subcol3,   update, 3, 0, (auto a, auto b, auto c),        a - b * c)
BOLT_DETAIL_MATH(addcol4,   update, 4, 0, (auto a, auto b, auto c, auto d),
                                          a + b * c * d)
BOLT_DETAIL_MATH(vdot3,     update, 7, 0, (auto, auto u1, auto u2, auto u3,
                                           auto v1, auto v2, auto v3),
                                          u1 * v1 + u2 * v2 + u3 * v3)
BOLT_DETAIL_MATH(glsum,     sum,    1, 0, (auto a),                        a)
BOLT_DETAIL_MATH(glsc2,     sum,    2, 0, (auto a, auto b),                a * b)
BOLT_DETAIL_MATH(glsc3,     sum,    3, 0, (auto a, auto b, auto c),        a * b * c)
// clang-format on
#undef BOLT_DETAIL_MATH

/// `masked_copy(a, b, mask)`: `a = b` at the mask's positions. Bare entries are `counted`.
inline constexpr detail::math::Operation masked_copy{"math::masked_copy",
                                                     detail::math::MaskedCopy()};

/// `cfill_mask(a, s, mask)`: `a = s` at the mask's positions. Bare entries are `one_based`.
inline constexpr detail::math::Operation cfill_mask{"math::cfill_mask", detail::math::MaskedFill()};

/// `add2s2_many(x, p, alpha [, j])`: `add2s2(x, p[k], alpha[k])` for each k in turn.
inline constexpr detail::math::Operation add2s2_many{"math::add2s2_many", detail::math::AddMany()};

/// `glsc3_many(h, w, v, mult [, j] [, all_reduce])`: sets each `h[k]` to the sum of `w * v[k] *
/// mult`.
inline constexpr detail::math::Operation glsc3_many{"math::glsc3_many", detail::math::DotMany()};

}  // namespace bolt::cl::math
