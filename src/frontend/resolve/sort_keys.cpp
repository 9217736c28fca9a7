// The body of the library's `visit_key(less, item, visit)`. It calls `visit(i, number, descends)`
// for each number by which `less` provably orders items, and for none if there is no proof. Numbers
// that fill the item are lvalues.
#include <algorithm>

#include "frontend/keys/execute.h"
#include "frontend/keys/order.h"
#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

/// Turns formulas back into expressions.
struct KeyWriter {
  using Shape = Formula::Kind;

  Scope& scope;
  const Token& at;
  Variable& less;
  Variable& item;

  const Expr& value(const Formula& formula) const {
    if (formula.is(Shape::literal)) return make_literal(scope, at, formula.type, formula.number());
    if (formula.is(Shape::load)) return make_load(scope, place(formula.operand()));
    Exprs operands;
    for (const Formula* operand : formula.operands) operands.push_back(&value(*operand));
    if (formula.is(Shape::select))
      return new_expr(scope, Expr::Kind::conditional, at, formula.type, operands);

    // A key must come out the same in every kernel, even one that overflows.
    const bool may_overflow = formula.type.is_integer() && traits(formula.type->scalar).is_signed &&
                              is_among(formula.text, "+ - *");
    Type type = formula.type;
    if (may_overflow) {
      type = scalar_type(size_of(type) == 8 ? Scalar::unsigned_long : Scalar::unsigned_int);
      for (const Expr*& operand : operands) operand = &make_convert(scope, *operand, type);
    }
    if (formula.function != nullptr && formula.function->parameters[0]->type.is_reference())
      operands[0] = &to_glvalue(scope, *operands[0]);
    Expr& operation = new_expr(scope, formula.operation, at, type, operands);
    operation.text = formula.text;
    operation.function = formula.function;
    return make_convert(scope, operation, formula.type);
  }

  const Expr& pointer(const Formula& address) const {
    return make_address(scope, at, place(address));
  }

  const Expr& place(const Formula& address) const {
    if (address.is(Shape::input))
      return make_variable(scope, at, address.index == functor_state ? less : item);
    if (address.is(Shape::field)) {
      const Expr& whole = place(address.operand());
      if (!whole.type.is_vector()) return make_member(scope, at, whole, address.index);
      return make_element(scope, whole, make_literal(scope, at, size_type(), {address.index}));
    }
    if (address.is(Shape::element))
      return make_element(scope, place(address.operand()), value(address.operand(1)));
    if (address.is(Shape::offset))
      return make_element(scope, pointer(address.operand()), value(address.operand(1)));
    if (address.is(Shape::cast)) {
      const Type type = scope.world.types.pointer_to(address.type);
      return make_dereference(scope, at, make_convert(scope, pointer(address.operand()), type));
    }
    prove(address.is(Shape::load));
    // A reference member already stands for what it refers to.
    if (address.type.is_reference()) return place(address.operand());
    return make_dereference(scope, at, value(address));
  }
};

const Expr& call_object(Scope& scope, const Token& at, Variable& functor, const Exprs& arguments) {
  const Expr& object = make_variable(scope, at, functor);
  Overloads overloads(scope, at, "operator()");
  overloads.add(find_members(object.type, "operator()", at), arguments, {.object = &object});
  return make_call(scope, at, overloads.choose(arguments));
}

/// The type of its base for an enumeration, and the next wider one where OpenCL C has too little.
Type visited_type(Type number) {
  if (number->scalar == Scalar::boolean) return scalar_type(Scalar::unsigned_char);
  const bool is_single = number.is_floating() && size_of(number) <= 4;
  return scalar_type(is_single ? Scalar::single : number->scalar);
}

SortKey::Part describe_number(Type type, bool descends) {
  return {size_of(type), traits(type->scalar).is_signed, type.is_floating(), descends};
}

/// Whether it is the item or a member of that, at any depth, which no other member overlaps.
bool is_member(const Formula& number) {
  if (!number.is(Formula::Kind::load)) return false;
  const Formula* address = &number.operand();
  while (address->is(Formula::Kind::field) ||
         (address->is(Formula::Kind::element) && address->operand(1).is(Formula::Kind::literal) &&
          address->operand(1).bits < address->operand().type->count)) {
    address = &address->operand();
    if (address->type.is_class() && address->type->record->is_union) return false;
  }
  return address->is(Formula::Kind::input);
}

bool fills_item(const ProvenOrder& order, Type item) {
  std::size_t bytes = 0;
  for (const auto [number, descends] : order.parts) {
    if (!is_member(*number) || !number->type.is_integer() || number->type.is_bool()) return false;
    bytes += size_of(number->type);
  }
  return bytes == size_of(item);
}

/// Nothing unless the item is this number and no more.
std::optional<SortKey::Part> as_whole_item(ProvenOrder::Part part, Type item) {
  const bool is_half = part.number->is(Expr::Kind::call) && widens_half(*part.number->function);
  const Formula& stored = is_half ? part.number->operand() : *part.number;
  if (!is_member(stored) || size_of(stored.type) != size_of(item) ||
      alignment_of(item) != size_of(item))
    return std::nullopt;
  SortKey::Part whole = describe_number(stored.type, part.descends);
  whole.is_floating |= is_half;
  return whole;
}

}  // namespace

const Stmt& synthesize_key_visit(Routine& routine) {
  Scope& scope = *routine.scope;
  const Token& at = *routine.at;
  Variable& less = *routine.parameters.at(0);
  Variable& item = *routine.parameters.at(1);
  Variable& visit = *routine.parameters.at(2);
  Variable& other = new_variable(scope, "other", item.type, at);
  const Expr& comparison = to_condition(
      scope, call_object(scope, at, less,
                         {&make_variable(scope, at, item), &make_variable(scope, at, other)}));

  Formulas formulas;
  const auto input = [&](Variable& variable, Input which) {
    return std::pair(&variable,
                     &formulas.make({Formula::Kind::input, variable.type.element(), {}, which}));
  };
  Stmt& body = new_stmt(scope, Stmt::Kind::block, at);
  try {
    const Formula& precedes = formula_of(
        comparison, {input(less, functor_state), input(item, left_item), input(other, right_item)},
        formulas, scope.world);
    const ProvenOrder order = prove_order(precedes, formulas);
    SortKey key{.excludes_nans = order.excludes_nans,
                .fills_item = fills_item(order, item.type.element())};
    const KeyWriter writer{scope, at, less, item};
    for (const auto [number, descends] : order.parts) {
      const Type type = visited_type(number->type);
      const Exprs arguments{&make_literal(scope, at, int_type(), {key.parts.size()}),
                            key.fills_item ? &make_relabel(scope, writer.place(number->operand()),
                                                           type, Category::lvalue)
                                           : &make_convert(scope, writer.value(*number), type),
                            &make_literal(scope, at, bool_type(), {descends})};
      body.statements.push_back(
          &new_stmt(scope, Stmt::Kind::expression, at, &call_object(scope, at, visit, arguments)));
      key.parts.push_back(describe_number(type, descends));
    }
    if (order.parts.size() == 1)
      key.whole_item = as_whole_item(order.parts[0], item.type.element());
    scope.world.sort_key = std::move(key);
  } catch (const Unproven&) {
    body.statements.clear();
  }
  return body;
}

}  // namespace bolt::cl::detail::frontend
