#include "frontend/keys/formula.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <unordered_map>

#include "frontend/support/arithmetic.h"

namespace bolt::cl::detail::frontend {

using Shape = Formula::Kind;

Number Formula::number() const {
  return type.is_floating() ? Number{0, std::bit_cast<double>(bits)} : Number{bits};
}

bool Formulas::ByContent::operator()(const Formula& a, const Formula& b) const {
  const auto content = [](const Formula& f) {
    return std::tie(f.kind, f.index, f.bits, f.operands, f.type, f.operation, f.text, f.function);
  };
  return content(a) < content(b);
}

const Formula& Formulas::make(Formula formula) {
  // Every walk over a formula recurses.
  constexpr std::size_t deepest = 200;
  spend();
  formula.type = formula.type.plain();
  if (const Formula* simpler = simplified(formula)) return *simpler;
  formula.inputs = formula.is(Shape::input) ? static_cast<std::uint8_t>(formula.index) : 0;
  formula.depth = 0;
  for (const Formula* operand : formula.operands) {
    formula.inputs |= operand->inputs;
    formula.depth = std::max(formula.depth, operand->depth + 1);
  }
  prove(formula.depth < deepest);
  return *all_.insert(std::move(formula)).first;
}

const Formula* Formulas::simplified(const Formula& formula) {
  if (formula.is(Shape::operation)) return simplified_operation(formula);
  if (formula.is(Shape::select)) return simplified_select(formula);
  if (formula.is_step() && formula.operand().is(Shape::select)) {
    // A choice between addresses stays outermost.
    const Formula& choice = formula.operand();
    const auto from = [&](std::size_t side) -> const Formula& {
      Formula step = formula;
      step.operands[0] = choice.operands[side];
      return make(std::move(step));
    };
    return &select(choice.operand(), from(1), from(2));
  }
  return formula.is(Shape::offset) ? simplified_offset(formula) : nullptr;
}

const Formula* Formulas::simplified_operation(const Formula& operation) {
  const Formula& first = operation.operand();
  if (operation.text == "!" && first.is(Expr::Kind::unary) && first.text == "!")
    return &first.operand();
  const auto is_literal = [](const Formula* each) { return each->is(Shape::literal); };
  if (!std::ranges::all_of(operation.operands, is_literal)) return nullptr;
  const Scalar scalar = first.type->scalar;
  std::optional<Number> result;
  if (operation.is(Expr::Kind::convert))
    result = convert_number(first.number(), scalar, operation.type->scalar);
  if (operation.is(Expr::Kind::unary)) result = apply_unary(operation.text, scalar, first.number());
  if (operation.is(Expr::Kind::binary))
    result = apply_binary(operation.text, scalar, first.number(), operation.operand(1).number());
  return result ? &literal(operation.type, *result) : nullptr;
}

const Formula* Formulas::simplified_select(const Formula& choice) {
  const Formula& condition = choice.operand();
  const Formula& yes = choice.operand(1);
  const Formula& no = choice.operand(2);
  if (condition.is(Shape::literal)) return condition.bits != 0 ? &yes : &no;
  if (&yes == &no || no.is(Shape::undefined)) return &yes;
  if (yes.is(Shape::undefined)) return &no;
  if (condition.is(Expr::Kind::unary)) return &select(condition.operand(), no, yes);
  if (yes.type.is_bool() && yes.is_literal(1) && no.is_literal(0)) return &condition;
  if (yes.type.is_bool() && yes.is_literal(0) && no.is_literal(1)) return &negation(condition);
  if (!yes.is(Shape::aggregate) || !no.is(Shape::aggregate)) return nullptr;
  Formula joined{Shape::aggregate, yes.type};
  for (std::size_t i = 0; i < yes.operands.size(); ++i)
    joined.operands.push_back(&select(condition, yes.operand(i), no.operand(i)));
  return &make(std::move(joined));
}

const Formula* Formulas::simplified_offset(const Formula& offset) {
  const Formula& start = offset.operand();
  const Formula& distance = offset.operand(1);
  if (distance.is_literal(0)) return &start;
  if (!start.is(Shape::element) && !start.is(Shape::offset)) return nullptr;
  Formula sum = start;
  if (start.operand(1).is_literal(0)) {
    sum.operands[1] = &distance;
  } else if (start.operand(1).is(Shape::literal) && distance.is(Shape::literal)) {
    sum.operands[1] = &literal(distance.type, {start.operand(1).bits + distance.bits});
  } else {
    return nullptr;
  }
  return &make(std::move(sum));
}

const Formula& Formulas::literal(Type type, Number number) {
  return make(
      {.type = type,
       .bits = type.is_floating() ? std::bit_cast<std::uint64_t>(number.real) : number.bits});
}

const Formula& Formulas::operation(Expr::Kind kind, std::string_view text, Type type,
                                   std::vector<const Formula*> operands) {
  return make({.kind = Shape::operation,
               .type = type,
               .operands = std::move(operands),
               .operation = kind,
               .text = text});
}

const Formula& Formulas::negation(const Formula& condition) {
  return operation(Expr::Kind::unary, "!", bool_type(), {&condition});
}

const Formula& Formulas::select(const Formula& condition, const Formula& yes, const Formula& no) {
  return make({Shape::select, yes.type, {&condition, &yes, &no}});
}

const Formula& Formulas::load(const Formula& address, Type type) {
  return make({Shape::load, type, {&address}});
}

std::size_t Formulas::part_count(Type whole) {
  return whole.is_class() ? whole->record->fields.size() : whole->count;
}

Type Formulas::part_type(Type whole, std::size_t index) {
  return whole.is_class() ? whole->record->fields[index].type : whole.element();
}

const Formula& Formulas::address_of_part(const Formula& address, Type whole, std::size_t index) {
  const Type type = part_type(whole, index);
  if (!whole.is_array()) return make({Shape::field, type, {&address}, index});
  const Formula& number = literal(scalar_type(Scalar::signed_long), {index});
  return make({Shape::element, type, {&address, &number}});
}

const Formula& Formulas::part(const Formula& whole, std::size_t index) {
  prove(index < part_count(whole.type));
  const Type type = part_type(whole.type, index);
  if (whole.is(Shape::aggregate)) return whole.operand(index);
  if (whole.is(Shape::load)) return load(address_of_part(whole.operand(), whole.type, index), type);
  if (whole.is(Shape::select))
    return select(whole.operand(), part(whole.operand(1), index), part(whole.operand(2), index));
  prove(whole.is(Shape::undefined));
  return make({Shape::undefined, type});
}

const Formula& Formulas::rewrite(const Formula& whole,
                                 const std::function<const Formula*(const Formula&)>& replacement) {
  std::unordered_map<const Formula*, const Formula*> done;
  const auto walk = [&](const auto& self, const Formula& formula) -> const Formula* {
    if (const auto known = done.find(&formula); known != done.end()) return known->second;
    const Formula* result = replacement(formula);
    if (result == nullptr) {
      Formula copy = formula;
      for (const Formula*& operand : copy.operands) operand = self(self, *operand);
      result = &make(std::move(copy));
    }
    return done[&formula] = result;
  };
  return *walk(walk, whole);
}

const Formula& Formulas::mirror(const Formula& formula) {
  return rewrite(formula, [&](const Formula& each) -> const Formula* {
    if (each.items() == 0) return &each;
    return each.is(Shape::input) ? &make({Shape::input, each.type, {}, each.index ^ both_items})
                                 : nullptr;
  });
}

}  // namespace bolt::cl::detail::frontend
