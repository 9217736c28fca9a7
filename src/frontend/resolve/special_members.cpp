// The constructors, assignments and comparisons that the compiler writes; member initialisation.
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

/// Which special member a declared constructor or `operator=` is.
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

/// The function that `special` would call for a member of class type; null if there is none.
const Routine* member_counterpart(Scope& scope, const Token& at, Type type, Special special) {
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
  return best == nullptr || best->routine->is_deleted ? nullptr : best->routine;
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
      const Routine* counterpart = member_counterpart(*record.members, *record.at, type, special);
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

const Expr& source_member(Routine& routine, std::size_t field) {
  Scope& scope = *routine.scope;
  const Expr& source = make_variable(scope, *routine.at, *routine.parameters[0]);
  const Category category = is_move(routine.special) ? Category::xvalue : Category::lvalue;
  return make_member(scope, *routine.at, make_relabel(scope, source, source.type, category), field);
}

using PairStatement = const Stmt&(Scope&, const Expr&, const Expr&);

/// The statement for two members, or for each pair of their elements if they are arrays.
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

const Stmt& assign(Scope& scope, const Expr& target, const Expr& source) {
  return new_stmt(scope, Stmt::Kind::expression, *target.at,
                  &apply_binary_operator(scope, *target.at, "=", target, source));
}

const Stmt& return_truth(Scope& scope, const Token& at, bool truth) {
  return new_stmt(scope, Stmt::Kind::return_value, at,
                  &make_literal(scope, at, bool_type(), {truth}));
}

const Stmt& return_if_unequal(Scope& scope, const Expr& left, const Expr& right) {
  const Token& at = *left.at;
  const Expr& equal = to_condition(scope, apply_binary_operator(scope, at, "==", left, right));
  Stmt& test =
      new_stmt(scope, Stmt::Kind::if_else, at, &builtin_unary(scope, at, "!", equal, false));
  test.body = &return_truth(scope, at, false);
  return test;
}

const Expr& initialize_written(Scope& scope, Type type, const ast::MemberInitializer& written) {
  return initialize(scope, type, {written.arguments, true});
}

/// Handles `T(...) : T(...)`; returns false if the initialisers are those of members.
bool delegate(Routine& constructor, std::span<const ast::MemberInitializer> written,
              std::vector<const Stmt*>& output) {
  Scope& scope = *constructor.scope;
  if (written.size() != 1 || written[0].name->last().text != constructor.record->name) return false;
  const Expr& value = initialize_written(scope, constructor.record->type, written[0]);
  const Expr& self = make_variable(scope, *value.at, *constructor.self);
  const Expr* call = &make_assign(scope, *value.at, self, value);
  if (value.kind == Expr::Kind::construct) {
    Exprs operands = value.operands;
    operands.insert(operands.begin(), &self);
    Expr& direct = new_expr(scope, Expr::Kind::call, *value.at, void_type(), std::move(operands));
    direct.function = value.function;
    direct.order = value.order;
    call = &direct;
  }
  output.push_back(&new_stmt(scope, Stmt::Kind::expression, *value.at, call));
  return true;
}

std::size_t written_field(Record& record, const ast::MemberInitializer& written) {
  const ast::NamePart& name = written.name->last();
  const Entities found = find_in(*record.members, name.text, nullptr);
  if (found.empty() || found[0]->kind != Entity::Kind::field) {
    fail(*name.at, in_quotes(record.name) + " has no field " + in_quotes(name.text));
  }
  return (found[0]->holder != nullptr ? found[0]->holder : found[0])->index;
}

/// A member of an unnamed union or struct is assigned, after its holder has been initialised.
const Stmt& initialize_exposed(Routine& constructor, const ast::MemberInitializer& written) {
  Scope& scope = *constructor.scope;
  const ast::NamePart& name = written.name->last();
  const Entity& field = *find_members(constructor.record->type, name.text, *name.at)[0];
  const Expr& target =
      select_field(scope, *name.at, make_variable(scope, *name.at, *constructor.self), field);
  if (target.type.is_array()) refuse(*name.at, "initialising an array in an unnamed member");
  const Expr& value = initialize_written(scope, target.type, written);
  return new_stmt(scope, Stmt::Kind::expression, *name.at,
                  &make_assign(scope, *name.at, target, value));
}

const Expr* unwritten_value(Routine& constructor, Record& record, std::size_t field) {
  Scope& scope = *constructor.scope;
  const Type type = record.fields[field].type;
  if (constructor.special > Special::default_constructor) {
    const Expr& source = source_member(constructor, field);
    return type.is_array() ? &copy_array(scope, source)
                           : &initialize_directly(scope, *source.at, type, {&source});
  }
  const Expr* value = default_member_value(scope, record, field, *constructor.self);
  return value != nullptr || record.is_union ? value
                                             : &default_initialize(scope, *constructor.at, type);
}

}  // namespace

void declare_special_members(Record& record) {
  if (std::exchange(record.has_special_members, true)) return;
  std::set<Special> declared;
  for (const std::string_view name : {ast::constructor_name, std::string_view("operator=")}) {
    for (Entity* function : find_in(*record.members, name, nullptr)) {
      const Special special = classify(*function, record);
      declared.insert(special);
      if (function->decl->signature.is_defaulted && special != Special::none) {
        make_implicit(routine_of(*function), record, special);
      }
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

const Stmt& synthesize_equality(Routine& routine) {
  Scope& scope = *routine.scope;
  const Token& at = *routine.at;
  const std::vector<Variable*> inputs = routine.inputs();
  const auto is_own_class = [&](const Variable* input) {
    return input->type.without_reference().plain() == routine.record->type;
  };
  if (routine.record == nullptr || routine.record->is_union || inputs.size() != 2 ||
      !std::ranges::all_of(inputs, is_own_class)) {
    fail(at, "a defaulted 'operator==' compares two objects of its own class, which is no union");
  }
  require_complete(routine.record->type, at);
  Stmt& body = new_stmt(scope, Stmt::Kind::block, at);
  for (std::size_t i = 0; i < routine.record->fields.size(); ++i) {
    const auto member = [&](Variable* input) -> const Expr& {
      return make_member(scope, at, make_variable(scope, at, *input), i);
    };
    body.statements.push_back(
        &for_each_pair(scope, member(inputs[0]), member(inputs[1]), return_if_unequal));
  }
  body.statements.push_back(&return_truth(scope, at, true));
  return body;
}

void initialize_members(Routine& constructor, std::span<const ast::MemberInitializer> written,
                        std::vector<const Stmt*>& output) {
  if (delegate(constructor, written, output)) return;
  Scope& scope = *constructor.scope;
  Record& record = record_of(constructor.record->type);
  for (std::size_t i = 0; i < record.fields.size(); ++i) {
    const auto is_for_field = [&](const auto& each) { return written_field(record, each) == i; };
    const auto given = std::ranges::find_if(written, is_for_field);
    const bool is_holder =
        record.field_decls[i] != nullptr && record.field_decls[i]->is_transparent;
    const Expr* value = nullptr;
    if (given != written.end() && !is_holder) {
      value = &initialize_written(scope, record.fields[i].type, *given);
    } else if (!record.is_union || written.empty()) {
      value = unwritten_value(constructor, record, i);
    }
    if (value != nullptr && value->kind != Expr::Kind::uninitialized) {
      Stmt& stmt = new_stmt(scope, Stmt::Kind::member_initialization, *value->at, value);
      stmt.variable = constructor.self;
      stmt.index = i;
      output.push_back(&stmt);
    }
    for (const ast::MemberInitializer& each : written) {
      if (is_holder && is_for_field(each)) output.push_back(&initialize_exposed(constructor, each));
    }
  }
}

}  // namespace bolt::cl::detail::frontend
