// Whether a class's own way of copying gives what copying its bytes gives. The proof is to run it
// on members whose values are unknown: it must move each to its place without looking at it.
#include <algorithm>

#include "frontend/resolve/expressions.h"
#include "frontend/typed/evaluate.h"

namespace bolt::cl::detail::frontend {
namespace {

/// An object with a symbol of its own in each scalar. A union counts as one.
Constant symbolic(Type type, std::size_t& symbols, Budget& budget, const Token& at) {
  budget.spend(at);
  Constant object;
  if (type.is_class() && !type->record->is_union) {
    for (const Field& field : type->record->fields)
      object.parts.push_back(symbolic(field.type, symbols, budget, at));
  } else if (type.is_array() || type.is_vector()) {
    for (std::size_t i = 0; i < type->count; ++i)
      object.parts.push_back(symbolic(type.element(), symbols, budget, at));
  } else {
    object.symbol = ++symbols;
  }
  return object;
}

bool have_same_symbols(const Constant& a, const Constant& b) {
  return a.symbol == b.symbol && std::ranges::equal(a.parts, b.parts, have_same_symbols);
}

/// Also true of an operation that does not compile, since the host then cannot use it either.
bool keeps_bytes(Record& record, Copying how, Category category, const Token& at) {
  Scope& scope = record.members->nested();
  World& world = scope.world;
  const Override certain(world.is_probing, false);
  Variable& from = new_variable(scope, "from", record.type, at);
  Variable& to = new_variable(scope, "to", record.type, at);
  const Expr& source = make_relabel(scope, make_variable(scope, at, from), record.type, category);
  const Expr* result = nullptr;
  try {
    if (how == Copying::construction) {
      result = &initialize_directly(scope, at, record.type, {&source});
      if (result->kind == Expr::Kind::load) return true;
    } else {
      const Expr& target = make_variable(scope, at, to);
      const Expr& assignment = apply_binary_operator(scope, at, "=", target, source);
      if (assignment.kind == Expr::Kind::assign) return true;
      result = &builtin_binary(scope, at, ",", assignment, make_load(scope, target));
    }
  } catch (const IllFormed&) {
    return true;
  }
  Budget budget{"checking how a class is copied", 1024, 4'000'000};
  std::size_t symbols = 0;
  const Constant original = symbolic(record.type, symbols, budget, at);
  from.constant = &world.arena.make(original);
  to.constant = &world.arena.make(symbolic(record.type, symbols, budget, at));
  const std::optional<Constant> copy = evaluate(*result, world, budget);
  // What a move leaves behind is open, but a copy must spare its source.
  return copy && have_same_symbols(*copy, original) &&
         (category == Category::xvalue || have_same_symbols(*from.constant, original));
}

}  // namespace

bool moves_as_bytes(Record& record, const Token& at) {
  return keeps_bytes(record, Copying::construction, Category::xvalue, at);
}

void World::require_byte_copies(Class& item, Copying how) {
  Record& record = record_of(item.type);
  if (record.is_closure || !byte_copies.insert({&record, how}).second) return;
  if (record.members->is_bytewise) {
    for (const Field& field : record.fields) {
      if (field.type.innermost().is_class())
        require_byte_copies(*field.type.innermost()->record, how);
    }
    return;
  }
  for (const Category category : {Category::lvalue, Category::xvalue}) {
    if (keeps_bytes(record, how, category, *record.at)) continue;
    fail(*record.at, "the device copies items as bytes, but " +
                         std::string(how == Copying::assignment ? "the operator="
                                                                : "a copy or move constructor") +
                         " of " + in_quotes(to_string(record.type)) +
                         " may do something other than copy each member");
  }
}

}  // namespace bolt::cl::detail::frontend
