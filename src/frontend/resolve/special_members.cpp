// The constructors and assignments that the compiler writes.
#include <algorithm>
#include <set>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using Special = Routine::Special;

bool is_assignment(Special special) { return special >= Special::copy_assignment; }
bool is_move(Special special) {
  return special == Special::move_constructor || special == Special::move_assignment;
}

/// The function that `special` would call for a member of class type; null if there is none.
const Routine* member_counterpart(Scope& scope, const Token& at, Type type, Special special,
                                  bool is_base) {
  const auto object = [&](Type object_type, Category category) {
    return &new_expr(scope, Expr::Kind::uninitialized, at, object_type, {}, category);
  };
  Exprs arguments;
  if (special != Special::default_constructor) {
    arguments = {is_move(special) ? object(type, Category::xvalue)
                                  : object(type.as_const(), Category::lvalue)};
  }
  const std::string_view name = is_assignment(special) ? "operator=" : ast::constructor_name;
  Overloads overloads(scope, at, name);
  overloads.add(find_members(type, name, at), arguments,
                {.object = is_assignment(special) ? object(type, Category::lvalue) : nullptr});
  const Candidate* best = overloads.best();
  if (best == nullptr || best->routine->is_deleted) return nullptr;
  return may_call_special(scope, *best->routine, is_base) ? best->routine : nullptr;
}

void make_implicit(Routine& routine, Record& record, Special special) {
  routine.special = special;
  routine.is_trivial = routine.is_constexpr = true;
  bool is_initialized = false;
  for (std::size_t i = 0; i < record.fields.size(); ++i) {
    const Type type = record.fields[i].type.innermost();
    const ast::Decl* decl = record.field_decls[i];
    if (special == Special::default_constructor && decl != nullptr &&
        decl->initializer.expr != nullptr) {
      is_initialized = true;
    } else if (record.members->is_bytewise) {
      continue;
    } else if (type.is_class()) {
      const Routine* counterpart =
          member_counterpart(*record.members, *record.at, type, special, i < record.bases.size());
      routine.is_deleted |= counterpart == nullptr;
      routine.is_trivial &= counterpart != nullptr && counterpart->is_trivial;
    } else if (special == Special::default_constructor || is_assignment(special)) {
      routine.is_deleted |=
          type.is_reference() || (type.qualifiers.is_const && is_assignment(special));
    }
  }
  routine.is_deleted |= record.is_union && !routine.is_trivial && !is_initialized;
  routine.is_trivial &= !is_initialized;
}

void declare_implicit(Record& record, Special special) {
  Types& types = record.members->world.types;
  const std::string_view name = is_assignment(special) ? "operator=" : ast::constructor_name;
  Routine& routine = new_routine(*record.members, name, *record.at);
  Scope& scope = *routine.scope;
  const Type reference = types.reference_to(record.type);
  routine.is_constructor = !is_assignment(special);
  routine.result = routine.is_constructor ? void_type() : reference;
  routine.self = scope.self = &new_variable(scope, "self", reference, *record.at);
  if (special != Special::default_constructor) {
    const Type source = is_move(special)
                            ? types.reference_to(record.type, Type::Kind::rvalue_reference)
                            : types.reference_to(record.type.as_const());
    routine.parameters = {&new_variable(scope, "other", source, *record.at)};
    routine.defaults = {nullptr};
  }
  make_implicit(routine, record, special);
  // A move that cannot be generated gives way to the copy.
  if (is_move(special) && routine.is_deleted) return;
  record.members->add({.kind = Entity::Kind::function, .name = name, .routine = &routine});
}

const Stmt& assign(Scope& scope, const Expr& target, const Expr& source) {
  return new_stmt(scope, Stmt::Kind::expression, *target.at,
                  &apply_binary_operator(scope, *target.at, "=", target, source));
}

}  // namespace

Special classify(Entity& function, const Record& record) {
  const auto& parameters = function.decl->signature.parameters;
  const bool constructs = function.name == ast::constructor_name;
  if (function.is_template()) return Special::none;
  if (parameters.empty()) return constructs ? Special::default_constructor : Special::none;
  if (parameters.size() > 1 && parameters[1].fallback == nullptr) return Special::none;
  Type type;
  try {
    type = resolve_type(*function.scope, *parameters[0].type);
  } catch (const Error&) {
    // The class can name itself, so this parameter is of some other type; a call will report it.
    return Special::none;
  }
  if (type.without_reference().plain() != record.type) return Special::none;
  if (type.is(Type::Kind::rvalue_reference)) {
    return constructs ? Special::move_constructor : Special::move_assignment;
  }
  return constructs ? Special::copy_constructor : Special::copy_assignment;
}

Entities constructors_and_assignments(const Record& record) {
  Entities functions;
  for (const std::string_view name : {ast::constructor_name, std::string_view("operator=")}) {
    const auto named = record.members->entities.find(name);
    if (named == record.members->entities.end()) continue;
    std::ranges::copy_if(named->second, std::back_inserter(functions), [](const Entity* each) {
      return each->kind == Entity::Kind::function && each->decl != nullptr;
    });
  }
  return functions;
}

const Expr& source_member(Routine& routine, std::size_t field) {
  Scope& scope = *routine.scope;
  const Expr& source = make_variable(scope, *routine.at, *routine.parameters[0]);
  const Category category = is_move(routine.special) ? Category::xvalue : Category::lvalue;
  return make_member(scope, *routine.at, make_relabel(scope, source, source.type, category), field);
}

const Stmt& for_each_pair(Scope& scope, const Expr& left, const Expr& right,
                          PairStatement& statement) {
  if (!left.type.is_array()) return statement(scope, left, right);
  const Token& at = *left.at;
  Stmt& block = new_stmt(scope, Stmt::Kind::block, at);
  Variable& counter = declare_hidden(scope, "i", size_type(),
                                     make_literal(scope, at, size_type(), {}), block.statements);
  const Expr& index = make_variable(scope, at, counter);
  const Expr& count = make_literal(scope, at, size_type(), {left.type->count});
  Stmt& loop = new_stmt(scope, Stmt::Kind::loop, at, &builtin_binary(scope, at, "<", index, count));
  loop.step = &builtin_unary(scope, at, "++", index, false);
  loop.body = &for_each_pair(scope, make_element(scope, left, index),
                             make_element(scope, right, index), statement);
  block.statements.push_back(&loop);
  return block;
}

void declare_special_members(Record& record) {
  if (std::exchange(record.has_special_members, true)) return;
  std::set<Special> declared;
  for (Entity* function : constructors_and_assignments(record)) {
    const Special special = classify(*function, record);
    declared.insert(special);
    if (function->decl->signature.is_defaulted && special != Special::none) {
      make_implicit(routine_of(*function), record, special);
    }
  }
  const bool declares_move = std::ranges::any_of(declared, is_move);
  const bool declares_copy =
      declared.contains(Special::copy_constructor) || declared.contains(Special::copy_assignment);
  if (!record.has_user_constructor) declare_implicit(record, Special::default_constructor);
  if (declares_move) return;
  for (const Special special : {Special::copy_constructor, Special::copy_assignment}) {
    if (!declared.contains(special)) declare_implicit(record, special);
  }
  if (declares_copy || record.members->entities.contains(ast::destructor_name)) return;
  declare_implicit(record, Special::move_constructor);
  declare_implicit(record, Special::move_assignment);
}

const Stmt& synthesize_assignment(Routine& routine) {
  Scope& scope = *routine.scope;
  const Token& at = *routine.at;
  Stmt& body = new_stmt(scope, Stmt::Kind::block, at);
  const Expr& self = make_variable(scope, at, *routine.self);
  for (std::size_t i = 0; i < routine.record->fields.size(); ++i) {
    body.statements.push_back(
        &for_each_pair(scope, make_member(scope, at, self, i), source_member(routine, i), assign));
  }
  body.statements.push_back(&new_stmt(scope, Stmt::Kind::return_value, at, &self));
  return body;
}

}  // namespace bolt::cl::detail::frontend
