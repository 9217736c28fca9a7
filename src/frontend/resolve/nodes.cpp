// Builds typed nodes. Operations on literals fold as they are built.
#include "frontend/resolve/expressions.h"
#include "frontend/support/arithmetic.h"

namespace bolt::cl::detail::frontend {

using Kind = Expr::Kind;

Expr& new_expr(Scope& scope, Kind kind, const Token& at, Type type, Exprs operands,
               Category category) {
  scope.world.budget.spend(at);
  Expr& expr = scope.world.arena.make(Expr{kind, &at, type, category, std::move(operands)});
  const bool assigns = kind == Kind::assign || kind == Kind::post_assign;
  expr.has_effects = assigns || kind == Kind::call || kind == Kind::construct;
  expr.may_be_constant = !assigns && kind != Kind::builtin;
  for (const Expr* operand : expr.operands) {
    expr.has_effects |= operand->has_effects;
    expr.may_be_constant &= operand->may_be_constant;
  }
  return expr;
}

Expr& new_result(Scope& scope, Kind kind, const Token& at, Type declared, Exprs operands) {
  if (!declared.is_reference()) {
    return new_expr(scope, kind, at, declared.is_class() ? declared : declared.plain(),
                    std::move(operands));
  }
  const Category category =
      declared.is(Type::Kind::lvalue_reference) ? Category::lvalue : Category::xvalue;
  return new_expr(scope, kind, at, declared.element(), std::move(operands), category);
}

const Expr& make_literal(Scope& scope, const Token& at, Type type, Number number) {
  Expr& literal = new_expr(scope, Kind::literal, at, type.plain());
  literal.number = number;
  return literal;
}

const Expr& make_variable(Scope& scope, const Token& at, Variable& variable) {
  if (!variable.type) fail(at, in_quotes(variable.name) + " is used before its type is deduced");
  Expr& expr =
      new_expr(scope, Kind::variable, at, variable.type.without_reference(), {}, Category::lvalue);
  expr.variable = &variable;
  expr.may_be_constant = variable.constant != nullptr;
  ++variable.uses;
  return expr;
}

const Expr& make_member(Scope& scope, const Token& at, const Expr& object, std::size_t field) {
  if (field >= object.type->record->fields.size()) require_complete(object.type, at);
  const Field& declared = object.type->record->fields[field];
  const Expr& whole = to_glvalue(scope, object);
  Qualifiers inherited = whole.type.qualifiers;
  inherited.is_const &= !declared.is_mutable;
  Expr& member =
      new_expr(scope, Kind::member, at, declared.type.with(inherited).without_reference(), {&whole},
               declared.type.is_reference() ? Category::lvalue : whole.category);
  member.index = field;
  return member;
}

const Expr& make_element(Scope& scope, const Expr& array, const Expr& index) {
  return builtin_binary(scope, *array.at, "[]", array, index);
}

const Expr& make_dereference(Scope& scope, const Token& at, const Expr& pointer) {
  if (!pointer.type.is_pointer() || pointer.type.element().is_void()) {
    ill_formed(at, "cannot dereference " + in_quotes(to_string(pointer.type)));
  }
  if (pointer.kind == Kind::address_of) return pointer.operand();
  return new_expr(scope, Kind::dereference, at, pointer.type.element(), {&pointer},
                  Category::lvalue);
}

const Expr& make_address(Scope& scope, const Token& at, const Expr& object) {
  return new_expr(scope, Kind::address_of, at, scope.world.types.pointer_to(object.type),
                  {&object});
}

const Expr& make_relabel(Scope& scope, const Expr& object, Type type, Category category) {
  if (object.type == type && object.category == category) return object;
  return new_expr(scope, Kind::relabel, *object.at, type, {&object}, category);
}

const Expr& make_load(Scope& scope, const Expr& object) {
  if (!object.is_glvalue()) return object;
  const Token& at = *object.at;
  const Type type = object.type.plain();
  if (object.kind == Kind::materialize) return object.operand();
  if (object.kind == Kind::relabel && !object.type.qualifiers.is_volatile)
    return make_load(scope, object.operand());
  if (object.kind == Kind::variable && object.variable->constant != nullptr && type.is_number()) {
    --object.variable->uses;
    return make_literal(scope, at, type, object.variable->constant->number);
  }
  // The two objects may lie in different address spaces, which their values do not.
  if (object.kind == Kind::conditional) {
    return new_expr(scope, Kind::conditional, at, type,
                    {&object.operand(), &make_load(scope, object.operand(1)),
                     &make_load(scope, object.operand(2))});
  }
  require_complete(type, at);
  return new_expr(scope, Kind::load, at, type, {&object});
}

const Expr& make_convert(Scope& scope, const Expr& value, Type type) {
  type = type.plain();
  if (value.type == type) return value;
  if (value.kind == Kind::literal && value.type.is_number() && type.is_number()) {
    if (const auto number = convert_number(value.number, value.type->scalar, type->scalar)) {
      return make_literal(scope, *value.at, type, *number);
    }
  }
  const Expr* operand = &value;
  if (type.is_vector()) operand = &make_convert(scope, value, type.element());
  if (type.is_enum() && type->scalar == Scalar::boolean)
    operand = &make_convert(scope, value, bool_type());
  return new_expr(scope, Kind::convert, *value.at, type, {operand});
}

const Expr& make_binary(Scope& scope, const Token& at, std::string_view op, Type type,
                        const Expr& left, const Expr& right) {
  if (left.kind == Kind::literal && right.kind == Kind::literal && left.type.is_number()) {
    if (const auto number = apply_binary(op, left.type->scalar, left.number, right.number)) {
      return make_literal(scope, at, type, *number);
    }
  }
  Expr& binary = new_expr(scope, Kind::binary, at, type, {&left, &right});
  binary.text = op;
  if (op == "<<" || op == ">>" || type.is_pointer()) binary.order = Expr::Order::forward;
  return binary;
}

Expr& make_assign(Scope& scope, const Token& at, const Expr& target, const Expr& value) {
  return new_expr(scope, Kind::assign, at, target.type, {&target, &value}, Category::lvalue);
}

const Expr& to_glvalue(Scope& scope, const Expr& expr) {
  if (expr.is_glvalue()) return expr;
  require_complete(expr.type, *expr.at);
  return new_expr(scope, Kind::materialize, *expr.at, expr.type, {&expr}, Category::xvalue);
}

const Expr& to_value(Scope& scope, const Expr& expr) {
  if (!expr.type) ill_formed(*expr.at, "a braced list has no value here");
  if (expr.type.is_array()) {
    return new_expr(scope, Kind::decay, *expr.at, decayed(scope, expr.type),
                    {&to_glvalue(scope, expr)});
  }
  return expr.type.is_class() ? expr : make_load(scope, expr);
}

}  // namespace bolt::cl::detail::frontend
