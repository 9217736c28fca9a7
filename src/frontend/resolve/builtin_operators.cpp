// The built-in operators on numbers, pointers and vectors.
#include "frontend/resolve/expressions.h"
#include "frontend/support/arithmetic.h"
#include "frontend/support/operators.h"

namespace bolt::cl::detail::frontend {
namespace {

using Kind = Expr::Kind;

/// The types that an operator converts its operands to, and the type it gives.
struct Operation {
  Type left;
  Type right;
  Type result;
};

[[noreturn]] void does_not_apply(const Token& at, std::string_view op, Type left, Type right = {}) {
  ill_formed(at, "the operator " + in_quotes(op) + " does not apply to " +
                     in_quotes(to_string(left)) +
                     (right ? " and " + in_quotes(to_string(right)) : ""));
}

bool is_integral(Type type) {
  return (is_promotable(type) || type.is_vector()) && !is_floating(type->scalar);
}

Type composite_pointer(Scope& scope, const Expr& a, const Expr& b) {
  if (is_null_constant(a) || is_null_constant(b)) {
    const Type other = is_null_constant(a) ? b.type : a.type;
    return other.is_pointer() ? other : Type();
  }
  if (!a.type.is_pointer() || !b.type.is_pointer()) return {};
  const Type first = a.type.element();
  const Type second = b.type.element();
  if (derives_from(second, first))
    return scope.world.types.pointer_to(first.with(second.qualifiers));
  if (!is_or_derives_from(first, second) && !first.is_void() && !second.is_void()) return {};
  return scope.world.types.pointer_to(first.is_void() ? first.with(second.qualifiers)
                                                      : second.with(first.qualifiers));
}

Operation pointer_operation(Scope& scope, const Token& at, std::string_view op, const Expr& left,
                            const Expr& right) {
  if (left.type.is_pointer() && (op == "+" || op == "-")) require_complete(left.type.element(), at);
  if ((op == "+" || op == "-") && is_integral(right.type) && !right.type.is_vector()) {
    return {left.type, promoted(right.type), left.type};
  }
  const Type common = composite_pointer(scope, left, right);
  if (!common || (op != "-" && !is_comparison(op))) return {};
  return {common, common, op == "-" ? scalar_type(Scalar::signed_long) : bool_type()};
}

Operation vector_operation(Scope& scope, std::string_view op, Type left, Type right) {
  const Type vector = left.is_vector() ? left : right;
  const Type other = left.is_vector() ? right : left;
  if (is_shift(op) && left.is_vector() && right.is_vector() && left->count == right->count)
    return {left, right, left};
  const bool widens = is_promotable(other) && (is_floating(vector->scalar) || !other.is_floating());
  if (other != vector && !widens) return {};
  return {vector, vector, is_comparison(op) || is_logical(op) ? mask_type(scope, vector) : vector};
}

Operation find_operation(Scope& scope, const Token& at, std::string_view op, const Expr& left,
                         const Expr& right) {
  const Type a = left.type;
  const Type b = right.type;
  Operation operation;
  if (is_among(op, "% & | ^ << >>") && (!is_integral(a) || !is_integral(b)))
    does_not_apply(at, op, a, b);
  if (a.is_pointer() || b.is_pointer()) {
    operation = pointer_operation(scope, at, op, left, right);
  } else if (a.is_vector() || b.is_vector()) {
    operation = vector_operation(scope, op, a, b);
  } else if (is_promotable(a) && is_promotable(b)) {
    const Type common = is_shift(op) ? promoted(a) : common_arithmetic(a, b);
    operation = {common, is_shift(op) ? promoted(b) : common,
                 is_comparison(op) ? bool_type() : common};
  } else if (a == b && a.is_enum() && is_comparison(op)) {
    operation = {a, a, bool_type()};
  }
  if (!operation.result) does_not_apply(at, op, a, b);
  return operation;
}

/// The lvalue to modify, which for a class is what its conversion function refers to.
const Expr& modifiable(Scope& scope, const Token& at, std::string_view op, const Expr& operand) {
  const Type scalar = op == "=" ? Type() : scalar_conversion(operand);
  const Expr& target =
      scalar ? convert(scope, operand, scope.world.types.reference_to(scalar)) : operand;
  if (target.type.is_class() || target.type.is_array() || !target.type)
    does_not_apply(at, op, target.type);
  if (target.category != Category::lvalue || target.type.qualifiers.is_const) {
    ill_formed(at, "the operator " + in_quotes(op) + " needs a modifiable lvalue");
  }
  return target;
}

Expr& compound_assign(Scope& scope, const Token& at, std::string_view op, const Expr& target,
                      const Expr& operand) {
  const Expr& right = to_scalar(scope, operand);
  const Expr& old = new_expr(scope, Kind::uninitialized, at, target.type.plain());
  const Operation operation = find_operation(scope, at, op, old, right);
  if (target.type.is_enum() || operation.result->kind != target.type->kind)
    does_not_apply(at, op, target.type, right.type);
  Expr& assign = make_assign(scope, at, target, convert(scope, right, operation.right));
  assign.text = op;
  assign.operation_type = operation.left;
  return assign;
}

const Expr& apply_logical(Scope& scope, const Token& at, std::string_view op, const Expr& left,
                          const Expr& right) {
  const Expr& first = to_condition(scope, left);
  const Expr& second = to_condition(scope, right);
  if (first.kind == Kind::literal) return (first.number.bits != 0) == (op == "||") ? first : second;
  Expr& logical = new_expr(scope, Kind::logical, at, bool_type(), {&first, &second});
  logical.text = op;
  return logical;
}

const Expr& apply_subscript(Scope& scope, const Token& at, const Expr& left, const Expr& right) {
  if (left.type.is_vector()) return apply_subscript(scope, at, vector_as_array(scope, left), right);
  const Expr& sum = builtin_binary(scope, at, "+", left, right);
  if (!sum.type.is_pointer()) does_not_apply(at, "[]", left.type, right.type);
  const Expr& element = make_dereference(scope, at, sum);
  const bool is_temporary = left.type.is_array() && left.category != Category::lvalue;
  return is_temporary ? make_relabel(scope, element, element.type, Category::xvalue) : element;
}

const Expr& make_conditional(Scope& scope, const Token& at, const Expr& test, const Expr& yes,
                             const Expr& no) {
  if (test.kind == Kind::literal) return test.number.bits != 0 ? yes : no;
  return new_expr(scope, Kind::conditional, at, yes.type, {&test, &yes, &no}, yes.category);
}

/// The type of `c ? a : b` where it is a prvalue.
Type conditional_type(Scope& scope, const Token& at, const Expr& yes, const Expr& no) {
  if (yes.type.node == no.type.node && !yes.type.is_array()) return yes.type.plain();
  if (yes.type.is_class() || no.type.is_class()) {
    const bool to_no = rank_conversion(scope, yes, decayed(scope, no.type)).is_viable();
    const bool to_yes = rank_conversion(scope, no, decayed(scope, yes.type)).is_viable();
    if (to_no != to_yes) return decayed(scope, to_no ? no.type : yes.type);
    if (to_no) does_not_apply(at, "?:", yes.type, no.type);
  }
  return find_operation(scope, at, "==", to_scalar(scope, yes), to_scalar(scope, no)).left;
}

}  // namespace

Type mask_type(Scope& scope, Type vector) {
  const std::size_t width = vector.is_vector() ? vector->count : 1;
  using enum Scalar;
  for (const Scalar scalar : {signed_char, signed_short, signed_int}) {
    if (traits(scalar).size == traits(vector->scalar).size)
      return scope.world.types.vector(scalar, width);
  }
  return scope.world.types.vector(signed_long, width);
}

const Expr& builtin_unary(Scope& scope, const Token& at, std::string_view op, const Expr& operand,
                          bool is_postfix) {
  if (op == "*") return make_dereference(scope, at, to_scalar(scope, operand));
  if (op == "&") {
    if (operand.category != Category::lvalue) ill_formed(at, "the operator '&' needs an lvalue");
    return make_address(scope, at,
                        convert(scope, operand, scope.world.types.reference_to(operand.type)));
  }
  if (op == "++" || op == "--") {
    const Expr& target = modifiable(scope, at, op, operand);
    if (target.type.is_bool()) does_not_apply(at, op, operand.type);
    Expr& step =
        compound_assign(scope, at, op.substr(1), target, make_literal(scope, at, int_type(), {1}));
    if (is_postfix) {
      step.kind = Kind::post_assign;
      step.type = step.type.plain();
      step.category = Category::prvalue;
    }
    return step;
  }
  const bool negates = op == "!" && !operand.type.is_vector();
  const Expr& scalar = negates ? to_condition(scope, operand) : to_scalar(scope, operand);
  if (op == "+" && scalar.type.is_pointer()) return scalar;
  if (op == "~" ? !is_integral(scalar.type)
                : !is_promotable(scalar.type) && !scalar.type.is_vector()) {
    does_not_apply(at, op, scalar.type);
  }
  const Expr& value = negates ? scalar : make_convert(scope, scalar, promoted(scalar.type));
  if (op == "+") return value;
  const auto folded = value.kind == Kind::literal
                          ? apply_unary(op, value.type->scalar, value.number)
                          : std::nullopt;
  if (folded) return make_literal(scope, at, value.type, *folded);
  Expr& unary =
      new_expr(scope, Kind::unary, at,
               op == "!" && !negates ? mask_type(scope, value.type) : value.type, {&value});
  unary.text = op;
  return unary;
}

const Expr& builtin_binary(Scope& scope, const Token& at, std::string_view op, const Expr& left,
                           const Expr& right) {
  if (op == ",")
    return new_expr(scope, Kind::comma, at, right.type, {&left, &right}, right.category);
  if (op == "[]") return apply_subscript(scope, at, left, right);
  if (is_assignment(op)) {
    const Expr& target = modifiable(scope, at, op, left);
    if (op == "=")
      return make_assign(scope, at, target, convert(scope, right, target.type.plain()));
    return compound_assign(scope, at, op.substr(0, op.size() - 1), target, right);
  }
  if (is_logical(op) && !left.type.is_vector() && !right.type.is_vector())
    return apply_logical(scope, at, op, left, right);
  const Expr* first = &to_scalar(scope, left);
  const Expr* second = &to_scalar(scope, right);
  if (op == "+" && second->type.is_pointer()) std::swap(first, second);
  const Operation operation = find_operation(scope, at, op == "<=>" ? "<" : op, *first, *second);
  first = &convert(scope, *first, operation.left);
  second = &convert(scope, *second, operation.right);
  if (op == "<=>" && operation.left.is_vector()) does_not_apply(at, op, left.type, right.type);
  if (op == "<=>") return call_standard(scope, at, "__three_way", {first, second});
  return make_binary(scope, at, op, operation.result, *first, *second);
}

const Expr& apply_conditional(Scope& scope, const Token& at, const Expr& condition, const Expr& yes,
                              const Expr& no) {
  if (condition.type.is_vector()) {
    const Expr* selection = call_builtin(scope, at, "select", {&no, &yes, &condition});
    if (selection == nullptr || !selection->type.is_vector())
      does_not_apply(at, "?:", yes.type, no.type);
    return *selection;
  }
  if (yes.is_glvalue() && yes.category == no.category) {
    if (derives_from(yes.type, no.type))
      return apply_conditional(scope, at, condition, to_base(scope, yes, no.type), no);
    if (derives_from(no.type, yes.type))
      return apply_conditional(scope, at, condition, yes, to_base(scope, no, yes.type));
  }
  const Expr& test = to_condition(scope, condition);
  if (yes.type.is_void() && no.type.is_void()) return make_conditional(scope, at, test, yes, no);
  if (yes.type.node == no.type.node && yes.is_glvalue() && yes.category == no.category) {
    Type type = yes.type.with(no.type.qualifiers);
    if (yes.type.qualifiers.space != no.type.qualifiers.space) type = type.without_space();
    return make_conditional(scope, at, test, make_relabel(scope, yes, type, yes.category),
                            make_relabel(scope, no, type, no.category));
  }
  const Type type = conditional_type(scope, at, yes, no);
  return make_conditional(scope, at, test, convert(scope, yes, type), convert(scope, no, type));
}

}  // namespace bolt::cl::detail::frontend
