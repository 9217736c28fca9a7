// Implicit conversion sequences and their ranking.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using Rank = Conversion::Rank;

bool may_share_space(Type a, Type b) {
  const Space first = a.qualifiers.space;
  const Space second = b.qualifiers.space;
  return first == second || first == Space::unknown || second == Space::unknown;
}

bool adds_qualifiers(Type from, Type to) {
  if (!to.qualifiers.covers(from.qualifiers) || !may_share_space(from, to)) return false;
  if (from.node == to.node) return true;
  return from.is_pointer() && to.is_pointer() && to.qualifiers.is_const &&
         adds_qualifiers(from.element(), to.element());
}

Conversion rank_pointer(Type from, Type to) {
  const Type source = from.element();
  const Type target = to.element();
  // Whether a generic pointer lies in a named space is known only later, so this match is weak.
  const bool assumes_space =
      source.qualifiers.space == Space::unknown && target.qualifiers.space != Space::unknown;
  if (adds_qualifiers(source, target)) {
    return {.rank = assumes_space ? Rank::conversion : Rank::exact, .adjusts_pointer = true};
  }
  if (derives_from(source, target) && adds_qualifiers({target.node, source.qualifiers}, target)) {
    return {.rank = Rank::conversion, .adjusts_pointer = true, .base = target};
  }
  const bool erases = target.is_void() && target.qualifiers.covers(source.qualifiers) &&
                      may_share_space(source, target);
  return {.rank = erases ? Rank::conversion : Rank::none, .adjusts_pointer = true};
}

Conversion rank_number(Type from, Type to) {
  if (from.is_enum() && from->has_fixed_base && from->scalar == to->scalar)
    return {Rank::promotion};
  const bool widens_float = from->scalar == Scalar::single && to->scalar > Scalar::single;
  if (widens_float || promoted(from) == to)
    return {.rank = Rank::promotion, .second = Rank::promotion};
  return {Rank::conversion};
}

Conversion rank_standard(Scope& scope, const Expr& expr, Type to) {
  const Type from = decayed(scope, expr.type);
  if (from == to) return {Rank::exact};
  if (is_promotable(from) && to.is_arithmetic()) return rank_number(from, to);
  if (is_promotable(from) && to.is_vector()) return {Rank::user};
  if (from.is_pointer() && to.is_bool()) return {.rank = Rank::conversion, .to_bool = true};
  if (to.is_pointer() && is_null_constant(expr)) return {Rank::conversion};
  return from.is_pointer() && to.is_pointer() ? rank_pointer(from, to) : Conversion();
}

Conversion rank_user(const Overloads& overloads) {
  if (overloads.empty()) return {};
  // An ambiguous conversion still counts as one.
  const Candidate* best = overloads.best();
  if (best == nullptr) return {Rank::user};
  return {Rank::user, best->routine,
          best->routine->is_constructor ? Rank::exact : best->result.rank};
}

/// For an object that is a `to`, or has one as a base.
Conversion rank_related(Type from, Type to) {
  return from.node == to.node ? Conversion{Rank::exact}
                              : Conversion{.rank = Rank::conversion, .base = to};
}

Conversion rank_list(Scope& scope, const Expr& list, Type to, bool allows_user) {
  const Exprs& elements = list.operands;
  const bool is_single = elements.size() == 1 && elements[0]->type;
  if (to.is_class() && is_single && is_or_derives_from(elements[0]->type, to))
    return rank_related(elements[0]->type, to);
  if (const Type listed = listed_type(to); listed || to.is_array()) {
    Conversion worst{.rank = listed || elements.size() <= to->count ? Rank::exact : Rank::none,
                     .makes_list = static_cast<bool>(listed)};
    for (const Expr* element : elements) {
      worst.rank = std::max(worst.rank,
                            rank_conversion(scope, *element, listed ? listed : to.element()).rank);
    }
    return worst;
  }
  if (to.is_vector()) return {elements.size() <= to->count ? Rank::user : Rank::none};
  if (to.is_class()) {
    if (!allows_user) return {};
    if (const Overloads whole = list_constructors(scope, list, to); !whole.empty())
      return rank_user(whole);
    if (!is_aggregate(to, *list.at)) return rank_user(constructors(scope, *list.at, to, elements));
    return {can_initialize_aggregate(scope, *list.at, to, elements) ? Rank::user : Rank::none};
  }
  if (elements.empty()) return {Rank::exact};
  return is_single ? rank_conversion(scope, *elements[0], to, allows_user) : Conversion();
}

Conversion rank_object(Scope& scope, const Expr& from, Type to, bool allows_user) {
  if (from.kind == Expr::Kind::braces) return rank_list(scope, from, to, allows_user);
  if (!from.type || from.type.is_void()) return {};
  if (!from.type.is_class() && !to.is_class()) return rank_standard(scope, from, to);
  if (is_or_derives_from(from.type, to)) return rank_related(from.type, to);
  return allows_user ? rank_user(user_conversions(scope, from, to, false)) : Conversion();
}

Conversion rank_reference(Scope& scope, const Expr& from, Type to, bool allows_user) {
  const Type referent = to.element();
  if (is_or_derives_from(from.type, referent))
    return binds_directly(from, to) ? rank_related(from.type, referent) : Conversion();
  if (accepts_temporary(to)) return rank_object(scope, from, referent.plain(), allows_user);
  return allows_user && from.type.is_class() ? rank_user(user_conversions(scope, from, to, false))
                                             : Conversion();
}

/// Negative if `a` is the less qualified of two otherwise equal types.
int compare_qualifiers(Type a, Type b) {
  if (a.node != b.node) return 0;
  return a.qualifiers.covers(b.qualifiers) - b.qualifiers.covers(a.qualifiers);
}

int compare_bindings(Type a, Type b) {
  if (a->kind != b->kind) return a.is(Type::Kind::rvalue_reference) ? -1 : 1;
  return compare_qualifiers(a.element(), b.element());
}

template <class T>
int order(T a, T b) {
  return (b < a) - (a < b);
}

}  // namespace

int compare(const Conversion& a, const Conversion& b) {
  // Members that one lookup found count as members of one class, whichever base declares them.
  if (a.is_object && b.is_object)
    return a.target && b.target ? compare_bindings(a.target, b.target) : 0;
  if (a.makes_list != b.makes_list) return order(b.makes_list, a.makes_list);
  if (a.rank != b.rank) return order(a.rank, b.rank);
  if (a.via != b.via || !a.target || !b.target) return 0;
  if (a.second != b.second) return order(a.second, b.second);
  if (a.to_bool != b.to_bool) return order(a.to_bool, b.to_bool);
  if (a.base.node != b.base.node) {
    // The nearer base wins, and any base beats `void*`.
    const auto is_nearer = [](const Conversion& x, const Conversion& y) {
      return x.base && (y.base ? derives_from(x.base, y.base) : y.adjusts_pointer);
    };
    return is_nearer(b, a) - is_nearer(a, b);
  }
  if (a.rank == Rank::exact && a.adjusts_pointer != b.adjusts_pointer)
    return order(a.adjusts_pointer, b.adjusts_pointer);
  const Type first = a.target.without_reference();
  const Type second = b.target.without_reference();
  if (first.is_pointer() && second.is_pointer() && first.node != second.node) {
    return compare_qualifiers(first.element(), second.element());
  }
  return a.target.is_reference() && b.target.is_reference() ? compare_bindings(a.target, b.target)
                                                            : 0;
}

Conversion rank_conversion(Scope& scope, const Expr& from, Type to, bool allows_user) {
  const auto level = scope.world.budget.descend(*from.at);
  Conversion conversion = to.is_reference() ? rank_reference(scope, from, to, allows_user)
                                            : rank_object(scope, from, to.plain(), allows_user);
  conversion.target = to;
  return conversion;
}

const Expr* convert_standard(Scope& scope, const Expr& from, Type to) {
  const Conversion conversion = rank_standard(scope, from, to.plain());
  if (!conversion.is_viable()) return nullptr;
  if (conversion.base) return &convert_class_pointer(scope, to_value(scope, from), to);
  if (to.is_pointer() && is_null_constant(from))
    return &new_expr(scope, Expr::Kind::zero, *from.at, to.plain());
  return &make_convert(scope, to_value(scope, from), to);
}

bool accepts_temporary(Type reference) {
  const Qualifiers qualifiers = reference.element().qualifiers;
  return reference.is(Type::Kind::rvalue_reference) ||
         (qualifiers.is_const && !qualifiers.is_volatile);
}

bool binds_directly(const Expr& from, Type reference) {
  const Type referent = reference.element();
  if (!is_or_derives_from(from.type, referent) ||
      !adds_qualifiers({referent.node, from.type.qualifiers}, referent))
    return false;
  return from.category == Category::lvalue ? reference.is(Type::Kind::lvalue_reference)
                                           : accepts_temporary(reference);
}

bool is_null_constant(const Expr& expr) {
  if (expr.type.is(Type::Kind::null_pointer)) return true;
  return expr.kind == Expr::Kind::literal && expr.type.is_integer() && expr.number.bits == 0 &&
         expr.at->kind == Token::Kind::number;
}

bool is_promotable(Type type) {
  return type.is_arithmetic() || (type.is_enum() && !type->is_scoped);
}

Type promoted(Type type) {
  if (type.is_enum()) return scalar_type(type->promoted);
  return type.is_arithmetic() && type->scalar < Scalar::signed_int ? int_type() : type.plain();
}

Type common_arithmetic(Type a, Type b) {
  a = promoted(a);
  b = promoted(b);
  if (a->scalar < b->scalar) std::swap(a, b);
  // A signed type cannot hold every value of an unsigned one of lower rank and the same size.
  const bool overflows = a.is_integer() && !traits(b->scalar).is_signed && size_of(a) == size_of(b);
  return overflows ? scalar_type(unsigned_of(a->scalar)) : a;
}

}  // namespace bolt::cl::detail::frontend
