// Glvalues.
#include "frontend/lex/literals.h"
#include "frontend/lower/function.h"
#include "frontend/support/arena.h"

namespace bolt::cl::detail::frontend {
namespace {

using Kind = Expr::Kind;

/// Whether no effect can change which object the expression designates.
bool is_fixed(const Expr& expr) {
  if (expr.kind == Kind::member || expr.kind == Kind::swizzle || expr.kind == Kind::relabel)
    return is_fixed(expr.operand());
  return expr.kind == Kind::variable;
}

bool is_one(const Expr& expr) {
  return expr.kind == Kind::literal && !expr.type.is_floating() && expr.number.bits == 1;
}

}  // namespace

Value FunctionLowering::place(const Expr& expr) {
  const auto level = program_.budget.descend(*expr.at);
  switch (expr.kind) {
    case Kind::variable:
      return variable_place(expr);
    case Kind::member:
    case Kind::swizzle:
      return part_of(place(expr.operand()), expr);
    case Kind::dereference:
      return dereference(expr);
    case Kind::materialize:
      return create("t", expr.type, &expr, expr.operand());
    case Kind::relabel:
      return relabel(place(expr.operand()), expr);
    case Kind::conditional:
      return choose_place(expr);
    case Kind::comma:
      discard(expr.operand());
      return place(expr.operand(1));
    case Kind::assign:
      return assign(expr, true);
    case Kind::call:
      return call(expr);
    case Kind::string: {
      Value string{{string_literal(expr.text)}, {}, inference_.known(Space::constant), true};
      if (traits(expr.type.element()->scalar).is_signed) return string;
      const Value pointer = address_of(string);
      string.code =
          c::dereference(c::cast(spell(PointerTo(expr.type).type(), pointer.cells), pointer.code));
      return string;
    }
    default:
      fail(*expr.at, "this member needs an object");
  }
}

Value FunctionLowering::variable_place(const Expr& expr) {
  const Variable& variable = *expr.variable;
  if (const auto found = pass_.variables.find(&variable); found != pass_.variables.end())
    return found->second;
  if (variable.constant == nullptr) {
    fail(*expr.at, in_quotes(variable.name) + (variable.owner == &function_
                                                   ? " is used in its own initialiser"
                                                   : " is not captured"));
  }
  return {{program_.spelling.constant(variable)}, {}, inference_.known(Space::constant), true};
}

Value FunctionLowering::part_of(const Value& whole, const Expr& expr) {
  if (expr.kind == Kind::member) {
    Class& record = *expr.operand().type->record;
    Value field = field_of(whole, record, expr.index);
    if (!record.fields[expr.index].type.is_reference()) return field;
    field = pointee(field);
    field.is_stable = whole.is_stable;
    return field;
  }
  Value part = whole;
  part.code = {whole.code.at_least(Code::postfix_level) + ".s" + std::string(expr.text)};
  if (expr.text.size() == 1) {
    // OpenCL C cannot take a component's address, but it can offset the vector's.
    const Code first =
        c::cast(spell(PointerTo(expr.type).type(), {whole.home}), c::address(whole.code));
    const Code address = c::binary(first, "+", {std::to_string(expr.index)});
    part.code.inverse = address.text;
    part.code.inverse_level = address.level;
  }
  return part;
}

Value FunctionLowering::dereference(const Expr& expr) {
  const Expr& pointer = expr.operand();
  if (pointer.kind != Kind::binary || pointer.text != "+") return pointee(value(pointer));
  const std::vector<Value> operands = sequence(pointer);
  Value element = pointee(operands[0]);
  element.code = c::subscript(operands[0].code, operands[1].code);
  element.is_copy = operands[0].is_copy;
  element.is_stable = pointer.operand().kind == Kind::decay && operands[0].is_stable &&
                      pointer.operand(1).kind == Kind::literal;
  return element;
}

Value FunctionLowering::relabel(const Value& object, const Expr& expr) {
  const Qualifiers qualifiers = expr.type.qualifiers;
  if (qualifiers.space != Space::unknown)
    inference_.unify(object.home, inference_.known(qualifiers.space), *expr.at);
  if (qualifiers.is_volatile == expr.operand().type.qualifiers.is_volatile) return object;
  const Value pointer = address_of(object);
  Value result = object;
  result.code =
      c::dereference(c::cast(spell(PointerTo(expr.type).type(), pointer.cells), pointer.code));
  return result;
}

Value FunctionLowering::choose_place(const Expr& expr) {
  const Code test = value(expr.operand()).code;
  Value yes;
  Value no;
  c::Block yes_first = branch([&] { yes = place(expr.operand(1)); });
  c::Block no_first = branch([&] { no = place(expr.operand(2)); });
  inference_.unify(yes.cells, no.cells, *expr.at);
  const Spaces homes = Inference::read({yes.home, no.home});
  if (homes[0] != homes[1] && homes[0] != Space::unknown && homes[1] != Space::unknown) {
    program_.hazards.copies.insert(&expr);
    if (is_never_copied_whole(expr.type)) {
      return copy_of(
          select_members(test, std::move(yes_first), yes, std::move(no_first), no, expr.type),
          expr.type);
    }
    const Code chosen = select(test, std::move(yes_first), yes.code, std::move(no_first), no.code,
                               expr.type.plain(), yes.cells);
    return copy_of({chosen, yes.cells}, expr.type);
  }
  Value pointer = address_of(homes[0] == Space::unknown ? no : yes);
  pointer.code = select(test, std::move(yes_first), c::address(yes.code), std::move(no_first),
                        c::address(no.code), PointerTo(expr.type).type(), pointer.cells);
  Value chosen = pointee(pointer);
  chosen.is_copy = yes.is_copy || no.is_copy;
  return chosen;
}

void FunctionLowering::check_item(const Expr& access, const Value& item, Copying how) {
  if (access.type.is_class() && function_.is_bytewise && item.home->space == Space::global)
    program_.definitions.require_byte_copies(*access.type->record, how);
}

/// Gives the target, or for a post-increment the old value; nothing usable unless `is_used`.
Value FunctionLowering::assign(const Expr& expr, bool is_used) {
  const Expr& left = expr.operand();
  const Expr& right = expr.operand(1);
  const bool is_compound = !expr.text.empty();
  const bool reads_bool = is_compound && left.type.is_bool();
  const bool narrows = is_compound && needs_guarded_narrowing(left.type, right.type);
  const bool divides = needs_guarded_division(expr.text, right.type);
  // C++ evaluates the right side first; C leaves the order open.
  Value source = value(right);
  const bool may_interfere = left.has_effects
                                 ? right.kind != Kind::literal
                                 : right.has_effects && (is_compound || !is_fixed(left));
  if (may_interfere) source = hold(source, right.type);
  const Value target =
      is_used || reads_bool || narrows || divides || is_copied_by_members(left.type)
          ? pinned_place(left)
          : place(left);
  if (target.is_copy)
    refuse(*expr.at, "modifying an object that may lie in either of two address spaces");
  if (target.home->space == Space::argument) throw NeedsOwnCopy(*expr.at);
  const Value result = is_used && expr.kind == Kind::post_assign ? hold(target, left.type) : target;

  if (!is_compound) {
    check_item(expr, target, Copying::assignment);
    inference_.unify(target.cells, source.cells, *expr.at);
    emit_copy(target, source, left.type);
  } else if (divides) {
    const Code quotient =
        program_.exact_floats.divide(spell(right.type.plain(), {}), target.code, source.code);
    emit_assignment(target.code, reads_bool ? c::binary(quotient, "!=", {"0"}) : quotient);
  } else if (reads_bool) {
    emit_assignment(target.code,
                    c::binary(c::binary(target.code, expr.text, source.code), "!=", {"0"}));
  } else if (narrows) {
    emit_assignment(target.code, guarded_short(c::binary(target.code, expr.text, source.code)));
  } else if (is_one(right) && (expr.text == "+" || expr.text == "-")) {
    emit(c::prefix(expr.text == "+" ? "++" : "--", target.code).text,
         c::Statement::Kind::expression);
  } else {
    emit(target.code.text + ' ' + std::string(expr.text) + "= " + source.code.text,
         c::Statement::Kind::expression);
  }
  return result;
}

}  // namespace bolt::cl::detail::frontend
