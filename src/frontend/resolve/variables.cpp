// Variables: locals, and constants of static storage.
#include "frontend/resolve/expressions.h"
#include "frontend/typed/evaluate.h"

namespace bolt::cl::detail::frontend {
namespace {

/// The expression that `auto` is deduced from.
const ast::Expr& sole_initializer(const ast::Decl& decl) {
  const ast::Expr* expr = decl.initializer.expr;
  if (expr == nullptr || (decl.initializer.is_direct && expr->operands.size() != 1)) {
    fail(*decl.at, "'auto' needs exactly one initialiser");
  }
  return decl.initializer.is_direct ? *expr->operands[0] : *expr;
}

/// For a variable whose type is a class template without arguments.
const Expr& initialize_deduced(Scope& scope, const ast::Decl& decl, Entity& primary,
                               Variable& variable, const Expr* value) {
  const auto [written, is_direct] = decl.initializer;
  Exprs arguments;
  if (written != nullptr && written->kind == ast::Expr::Kind::parentheses) {
    arguments = resolve_all(scope, written->operands);
  } else if (written != nullptr || value != nullptr) {
    arguments = {value != nullptr ? value : &resolve(scope, *written)};
  }
  const bool is_list = written != nullptr && written->kind == ast::Expr::Kind::braces;
  const Type type =
      deduce_class(scope, primary, *decl.at, is_list ? arguments[0]->operands : arguments,
                   is_direct || is_list || arguments.empty());
  variable.type = type.with(decl.type->qualifiers).with({.is_const = decl.specifiers.is_constexpr});
  require_complete(type, *decl.at);
  if (arguments.empty()) return default_initialize(scope, *decl.at, type);
  return is_direct ? initialize_directly(scope, *decl.at, type, arguments, is_list)
                   : convert(scope, *arguments[0], type);
}

/// Makes a reference const if its initialiser is. Gives that, if it is resolved by now.
const Expr* keep_const(Scope& scope, const ast::Decl& decl, Variable& variable, const Expr* value) {
  constexpr auto kind = Type::Kind::lvalue_reference;
  if (variable.type->kind != kind) return value;
  if (value == nullptr && decl.initializer.expr != nullptr && !decl.initializer.is_direct)
    value = &resolve(scope, *decl.initializer.expr);
  if (value == nullptr || !value->type.innermost().qualifiers.is_const) return value;
  const Type referred = variable.type.element();
  // What a conversion function gives is no part of the object.
  if (!value->type.is_class() || is_or_derives_from(value->type, referred))
    variable.type = scope.world.types.reference_to(referred.as_const(), kind);
  return value;
}

/// Sets the variable's type and returns its initialiser. `value` replaces the written one.
const Expr& initialize_variable(Scope& scope, const ast::Decl& decl, Variable& variable,
                                const Expr* value) {
  check_supported(decl);
  const Qualifiers implied{.is_const = decl.specifiers.is_constexpr};
  variable.requested_alignment = requested_alignment(scope, decl);
  if (contains_auto(*decl.type)) {
    const ast::Expr* written = value == nullptr ? &sole_initializer(decl) : nullptr;
    if (value == nullptr) value = &resolve(scope, *written);
    const bool copies_array = decl.kind == ast::Decl::Kind::bindings && value->type.is_array() &&
                              decl.type->element == nullptr;
    if (copies_array) {
      variable.type = value->type.without_space().with(decl.type->qualifiers);
      return copy_array(scope, *value);
    }
    variable.type = deduce_auto(scope, *decl.type, written, *value).with(implied);
  } else if (Entity* primary = template_to_deduce(scope, *decl.type)) {
    return initialize_deduced(scope, decl, *primary, variable, value);
  } else {
    variable.type = resolve_type(scope, *decl.type).with(implied);
  }
  if (scope.keeps_const) value = keep_const(scope, decl, variable, value);
  const Type type = variable.type;
  if (!type.is_array() || type->count > 0 || decl.initializer.expr == nullptr)
    require_complete(type, *decl.at);
  if (value != nullptr) {
    return decl.initializer.is_direct ? initialize_directly(scope, *decl.at, type, {value})
                                      : convert(scope, *value, type);
  }
  if (type.qualifiers.space == Space::local) {
    if (decl.initializer.expr != nullptr)
      fail(*decl.at, "a variable in local memory cannot have an initialiser");
    return new_expr(scope, Expr::Kind::uninitialized, *decl.at, type.plain());
  }
  if (decl.initializer.expr == nullptr) return default_initialize(scope, *decl.at, type);
  const Expr& initializer = initialize(scope, type, decl.initializer);
  if (type.is_array()) variable.type = initializer.type.plain().with(type.qualifiers);
  return initializer;
}

/// A static member's initialiser may stand outside its class.
Declared find_initializer(const Entity& entity) {
  const auto [begin, end] = entity.scope->world.definitions.equal_range(entity.name);
  for (auto each = begin; each != end; ++each) {
    const ast::Decl& decl = *each->second.decl;
    if (decl.kind != ast::Decl::Kind::variable || decl.initializer.expr == nullptr) continue;
    if (Scope* scope = enter_definition(each->second, *entity.scope)) return {&decl, scope};
  }
  return {entity.decl, entity.scope};
}

void define_static(Entity& entity, Variable& variable) {
  const auto [decl, home] = find_initializer(entity);
  Scope& scope = home->nested();
  scope.routine = nullptr;
  const bool is_constant = decl->specifiers.is_constexpr || decl->type->qualifiers.is_const ||
                           resolve_type(scope, *decl->type, int_type()).qualifiers.is_const;
  if (!is_constant)
    refuse(*decl->at, "the mutable global or static variable " + in_quotes(entity.name));
  const Expr& initializer = initialize_variable(scope, *decl, variable, nullptr);
  if (decl->initializer.expr == nullptr &&
      (decl->specifiers.is_extern || !variable.type.is_class())) {
    throw Error(describe(*decl->at, in_quotes(entity.name) + " is declared but has no value"),
                unknown_name(*decl->at));
  }
  if (variable.type.is_reference() || variable.type.is_pointer()) {
    refuse(*decl->at, "a pointer or reference of static storage");
  }
  std::optional<Constant> value = evaluate(initializer, scope.world, scope.world.budget);
  if (!value)
    ill_formed(*decl->at,
               "the initialiser of " + in_quotes(entity.name) + " is not a constant expression");
  variable.constant = &scope.world.arena.make(std::move(*value));
}

void remember_constant(Scope& scope, const ast::Decl& decl, Variable& variable,
                       const Expr& initializer) {
  World& world = scope.world;
  const Type type = variable.type;
  if (!type.qualifiers.is_const || type.qualifiers.is_volatile || type.innermost().is_pointer())
    return;
  const bool is_required = decl.specifiers.is_constexpr;
  if (!is_required && !(type.is_number() && initializer.may_be_constant)) return;
  std::optional<Constant> value = is_required || !type.is_floating()
                                      ? evaluate(initializer, world, world.budget)
                                      : evaluate_if_quick(initializer, world, world.budget);
  if (value) {
    variable.constant = &world.arena.make(std::move(*value));
  } else if (is_required && type.is_number()) {
    ill_formed(*decl.at, "the initialiser of " + in_quotes(decl.identifier) +
                             " is not a constant expression");
  }
}

}  // namespace

Variable& static_variable(Entity& entity, const Token& use) {
  if (entity.variable != nullptr) return *entity.variable;
  if (entity.is_resolving) fail(use, in_quotes(entity.name) + " is defined in terms of itself");
  World& world = entity.scope->world;
  const auto level = world.budget.descend(use);
  const Override resolving(entity.is_resolving, true);
  const Override certain(world.is_probing, false);
  Variable& variable = world.arena.make(Variable{entity.name, entity.decl->at});
  in_context(
      use, [&] { return std::string(entity.name); }, [&] { define_static(entity, variable); });
  entity.variable = &variable;
  return variable;
}

Variable& declare_local(Scope& scope, const ast::Decl& decl, std::vector<const Stmt*>& output,
                        const Expr* value) {
  Entity& entity =
      scope.add({Entity::Kind::variable, decl.identifier, &decl, &scope, decl.visible_after});
  const ast::Type* base = decl.type;
  while (base->kind == ast::Type::Kind::array) base = base->element;
  if (decl.specifiers.is_static || decl.specifiers.is_extern ||
      base->qualifiers.space == Space::constant) {
    return static_variable(entity, *decl.at);
  }
  Variable& variable = new_variable(scope, decl.identifier, {}, *decl.at);
  entity.variable = &variable;
  const Expr& initializer = initialize_variable(scope, decl, variable, value);
  if (variable.type.qualifiers.space == Space::global) {
    fail(*decl.at, "a variable cannot be declared in global memory");
  }
  remember_constant(scope, decl, variable, initializer);
  Stmt& stmt = new_stmt(scope, Stmt::Kind::declaration, *decl.at, &initializer);
  if (variable.constant != nullptr && variable.type.is_number()) {
    stmt.expr = &make_literal(scope, *decl.at, variable.type.plain(), variable.constant->number);
  }
  stmt.variable = &variable;
  output.push_back(&stmt);
  if (decl.kind == ast::Decl::Kind::bindings) bind_names(scope, decl, variable, output);
  return variable;
}

Variable& declare_hidden(Scope& scope, std::string_view name, Type type, const Expr& initializer,
                         std::vector<const Stmt*>& output) {
  Stmt& stmt =
      new_stmt(scope, Stmt::Kind::declaration, *initializer.at, &convert(scope, initializer, type));
  stmt.variable = &new_variable(scope, name, type, *initializer.at);
  output.push_back(&stmt);
  return *stmt.variable;
}

}  // namespace bolt::cl::detail::frontend
