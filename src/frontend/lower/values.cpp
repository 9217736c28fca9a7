// Prvalues, and expressions whose value is not used.
#include <algorithm>

#include "frontend/lower/function.h"
#include "frontend/support/arena.h"
#include "frontend/typed/evaluate.h"

namespace bolt::cl::detail::frontend {
namespace {

using Kind = Expr::Kind;

bool have_same_shape(Type a, Type b) {
  return a.is_pointer() && b.is_pointer() ? have_same_shape(a.element(), b.element())
                                          : a.node == b.node;
}

bool is_spelled(Type type, std::string_view name) {
  return type.is_number() && traits(type->scalar).opencl_name == name;
}

}  // namespace

Value FunctionLowering::value(const Expr& expr) {
  const auto level = program_.budget.descend(*expr.at);
  switch (expr.kind) {
    case Kind::literal:
      return {program_.spelling.literal(expr.type, expr.number, *expr.at)};
    case Kind::builtin_constant:
      return {{std::string(expr.text)}};
    case Kind::load: {
      const bool by_members = is_copied_by_members(expr.type);
      const Value object = by_members ? pinned_place(expr.operand()) : place(expr.operand());
      check_item(expr, object, Copying::construction);
      // A later statement of the same expression may write the object again.
      const bool is_fleeting =
          expr.operand().kind == Kind::assign || expr.operand().kind == Kind::comma;
      const Value loaded = is_fleeting ? hold(object, expr.type) : object;
      return {.code = {loaded.code.text, loaded.code.level},
              .cells = loaded.cells,
              .home = by_members ? loaded.home : nullptr,
              .is_stable = by_members};
    }
    case Kind::address_of: {
      const Value object = place(expr.operand());
      // The address of a copy would compare unequal to the object's, and have other neighbours.
      if (object.is_copy && expr.at->is("&"))
        refuse(*expr.at, "the address of an object that may lie in either of two address spaces");
      return reference_to(object, expr.type);
    }
    case Kind::decay: {
      Value array = place(expr.operand());
      array.cells.insert(array.cells.begin(), std::exchange(array.home, nullptr));
      array.code.inverse.clear();
      return array;
    }
    case Kind::convert:
      return convert(expr);
    case Kind::unary:
      return {c::prefix(expr.text, value(expr.operand()).code)};
    case Kind::binary:
      return apply_binary(expr);
    case Kind::logical:
      return apply_logical(expr);
    case Kind::conditional:
      return choose_value(expr);
    case Kind::comma:
      discard(expr.operand());
      return value(expr.operand(1));
    case Kind::post_assign:
      return assign(expr, true);
    case Kind::call: {
      const auto folded = expr.type.is_number()
                              ? evaluate_if_quick(expr, program_.definitions, program_.folding)
                              : std::nullopt;
      return folded ? Value{program_.spelling.literal(expr.type, folded->number, *expr.at)}
                    : call(expr);
    }
    case Kind::builtin:
      return call_builtin(expr);
    case Kind::zero: {
      if (is_never_copied_whole(expr.type)) return create("t", expr.type, &expr, expr);
      const Cells cells = site_cells(&expr, expr.type);
      return {zero(expr.type, cells), cells};
    }
    case Kind::aggregate:
      if (expr.type.is_vector()) return call_builtin(expr);
      [[fallthrough]];
    case Kind::construct:
    case Kind::uninitialized:
      return create("t", expr.type, &expr, expr);
    default:
      fail(*expr.at, "a braced list has no value here");
  }
}

Code FunctionLowering::zero(Type type, const Cells& cells) {
  if (type.is_class()) return {'(' + spell(type.plain(), cells) + "){0}"};
  return type.is_vector() ? c::cast(spell(type.plain(), cells), {"(0)"}) : Code{"0"};
}

Value FunctionLowering::convert(const Expr& expr) {
  const Override location(at_, expr.at);
  const Value operand = value(expr.operand());
  if (may_be_flushed(expr.operand().type)) {
    if (expr.type.is_bool()) return {program_.exact_floats.compare(operand.code, "!=", {"0.0f"})};
    if (is_spelled(expr.type, "double"))
      return {c::cast(spell(expr.type, {}), program_.exact_floats.widen(operand.code))};
  }
  if (expr.type.is_bool()) return {c::binary(operand.code, "!=", {"0"})};
  if (expr.type.is_pointer()) return convert_pointer(expr, operand);
  const std::string type = spell(expr.type, {});
  if (expr.type.is_vector()) return {c::cast(type, {'(' + operand.code.text + ')'})};
  const Type from = expr.operand().type;
  // NVIDIA's assembler can drop such a cast if the result's bits are then widened.
  if (from.is_bool() && type == "float") return {c::conditional(operand.code, {"1.0f"}, {"0.0f"})};
  if (needs_guarded_narrowing(expr.type, from) && expr.operand().kind != Kind::literal)
    return {guarded_short(operand.code)};
  const bool is_same_in_c =
      from.is_number() && size_of(from) >= 4 && traits(from->scalar).opencl_name == type;
  return {is_same_in_c ? operand.code : c::cast(type, operand.code)};
}

bool FunctionLowering::may_be_flushed(Type type) const {
  return program_.target.flushes_denormal_floats && is_spelled(type, "float");
}

bool FunctionLowering::needs_guarded_division(std::string_view op, Type type) const {
  return program_.target.guards_divisions && op == "/" && (type.is_number() || type.is_vector()) &&
         is_floating(type->scalar);
}

bool FunctionLowering::needs_guarded_narrowing(Type to, Type from) const {
  return is_spelled(to, "short") && from.is_integer() &&
         std::ranges::count(program_.target.extensions, "cl_nv_device_attribute_query") > 0;
}

Code FunctionLowering::guarded_short(const Code& integer) {
  return c::cast("short", {"sub_sat(0, (int)(-(uint)(" + integer.text + ") & 0xFFFFU))"});
}

Value FunctionLowering::convert_pointer(const Expr& expr, const Value& operand) {
  const Type from = expr.operand().type;
  const Type to = expr.type;
  const Spaces declared = program_.shapes.declared(to, *at_);
  Value result{operand.code, inference_.cells_for(declared)};
  const bool keeps_shape = have_same_shape(from, to);
  const auto inherited = keeps_shape ? std::ssize(declared) : std::ptrdiff_t{from.is_pointer()};
  if (std::find(declared.begin() + inherited, declared.end(), Space::unknown) != declared.end()) {
    refuse(*at_, "a cast to " + in_quotes(to_string(to)) + " that leaves an address space unknown");
  }
  for (std::size_t i = 0; std::cmp_less(i, inherited); ++i) {
    if (declared[i] != Space::unknown) inference_.unify(operand.cells[i], result.cells[i], *at_);
    result.cells[i] = operand.cells[i];
  }
  if (!keeps_shape ||
      from.element().qualifiers.is_volatile != to.element().qualifiers.is_volatile) {
    result.code = c::cast(spell(to, result.cells), operand.code);
  }
  return result;
}

Value FunctionLowering::apply_binary(const Expr& expr) {
  const std::vector<Value> operands = sequence(expr);
  if (expr.operand(1).type.is_pointer())
    inference_.unify(operands[0].cells, operands[1].cells, *expr.at);
  if (expr.type.is_bool() && may_be_flushed(expr.operand().type))
    return {program_.exact_floats.compare(operands[0].code, expr.text, operands[1].code)};
  if (needs_guarded_division(expr.text, expr.type))
    return {program_.exact_floats.divide(spell(expr.type.plain(), {}), operands[0].code,
                                         operands[1].code)};
  const Code code = c::binary(operands[0].code, expr.text, operands[1].code);
  return {code, expr.type.is_pointer() ? operands[0].cells : Cells()};
}

Value FunctionLowering::apply_logical(const Expr& expr) {
  const Value left = value(expr.operand());
  Code right;
  c::Block first = branch([&] { right = value(expr.operand(1)).code; });
  if (first.empty()) return {c::binary(left.code, expr.text, right)};
  const Code result = hold(left, bool_type()).code;
  first.push_back({c::Statement::Kind::expression, result.text + " = " + right.text, at_});
  emit_if(expr.text == "&&" ? result : c::prefix("!", result), std::move(first), {});
  return {result};
}

/// `test ? yes : no`, where each arm may have statements to run first.
Code FunctionLowering::select(const Code& test, c::Block yes_first, const Code& yes,
                              c::Block no_first, const Code& no, Type type, const Cells& cells) {
  if (yes_first.empty() && no_first.empty()) return c::conditional(test, yes, no);
  const std::string result = pass_.names.claim("t");
  emit(spell(type, cells, result));
  yes_first.push_back({c::Statement::Kind::expression, result + " = " + yes.text, at_});
  no_first.push_back({c::Statement::Kind::expression, result + " = " + no.text, at_});
  emit_if(test, std::move(yes_first), std::move(no_first));
  return {result};
}

Value FunctionLowering::select_members(const Code& test, c::Block yes_first, const Value& yes,
                                       c::Block no_first, const Value& no, Type type) {
  Value result = temporary(type, yes.cells);
  std::ranges::move(nested([&] { emit_copy(result, yes, type); }), std::back_inserter(yes_first));
  std::ranges::move(nested([&] { emit_copy(result, no, type); }), std::back_inserter(no_first));
  emit_if(test, std::move(yes_first), std::move(no_first));
  return result;
}

Value FunctionLowering::choose_value(const Expr& expr) {
  const Code test = value(expr.operand()).code;
  Value yes;
  Value no;
  c::Block yes_first = branch([&] { yes = value(expr.operand(1)); });
  c::Block no_first = branch([&] { no = value(expr.operand(2)); });
  inference_.unify(yes.cells, no.cells, *expr.at);
  if (is_never_copied_whole(expr.type))
    return select_members(test, std::move(yes_first), yes, std::move(no_first), no, expr.type);
  return {select(test, std::move(yes_first), yes.code, std::move(no_first), no.code,
                 expr.type.plain(), yes.cells),
          yes.cells};
}

void FunctionLowering::discard(const Expr& expr) {
  const auto level = program_.budget.descend(*expr.at);
  if (!expr.has_effects) return;
  switch (expr.kind) {
    case Kind::assign:
    case Kind::post_assign:
      assign(expr, false);
      break;
    case Kind::convert:
    case Kind::relabel:
    case Kind::comma:
      for (const Expr* operand : expr.operands) discard(*operand);
      break;
    case Kind::conditional: {
      const Code test = value(expr.operand()).code;
      c::Block yes = nested([&] { discard(expr.operand(1)); });
      emit_if(test, std::move(yes), nested([&] { discard(expr.operand(2)); }));
      break;
    }
    case Kind::call:
    case Kind::builtin: {
      const Value result = lower(expr);
      if (result.is_stable) break;
      emit((expr.is_glvalue() ? c::address(result.code) : result.code).text,
           c::Statement::Kind::expression);
      break;
    }
    default:
      emit(c::cast("void", lower(expr).code).text, c::Statement::Kind::expression);
  }
}

}  // namespace bolt::cl::detail::frontend
