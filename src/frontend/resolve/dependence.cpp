// A call in a template sees later declarations only if the types of its arguments depend on the
// template's parameters, and only those before the instantiation. An instance is resolved with all
// types known, so the dependence is read off the syntax.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

/// That of a whole is the greatest among its parts.
enum class Dependence : std::uint8_t { none, unknown, certain };

Dependence dependence_of(Scope& scope, const ast::Expr& expr);
Dependence dependence_of(Scope& scope, const ast::Type& type);

Dependence greatest_of(const auto& parts, const auto& dependence_of_part) {
  Dependence greatest = Dependence::none;
  for (const auto& part : parts) greatest = std::max(greatest, dependence_of_part(part));
  return greatest;
}

Dependence dependence_of(const Entity& entity, const Token& use) {
  if (entity.scope == nullptr || !entity.scope->is_templated) return Dependence::none;
  if (entity.name.starts_with(stand_in_prefix))
    return use.location.origin->is_outside_templates ? Dependence::none : Dependence::unknown;
  const ast::Decl* decl = entity.decl;
  const ast::Type* type = decl != nullptr ? decl->type : entity.written_type;
  using Kind = Entity::Kind;
  const bool is_parameter =
      decl == nullptr && entity.holder == nullptr &&
      (entity.kind == Kind::type || entity.kind == Kind::constant || entity.kind == Kind::pack);
  if (is_parameter) return Dependence::certain;
  if (type == nullptr || entity.kind == Kind::function) return Dependence::unknown;
  const ast::Type* core = type;
  while (core->element != nullptr) core = core->element;
  const bool is_deduced = core->kind == ast::Type::Kind::automatic && decl != nullptr &&
                          decl->initializer.expr != nullptr;
  return is_deduced ? dependence_of(*entity.scope, *decl->initializer.expr)
                    : dependence_of(*entity.scope, *type);
}

Dependence dependence_of(Scope& scope, const ast::Name& name) {
  const auto of_argument = [&](const ast::Operand& each) {
    if (each.type != nullptr) return dependence_of(scope, *each.type);
    if (each.expr->kind == ast::Expr::Kind::literal) return Dependence::none;
    // Its value may be dependent though its type is not.
    return std::max(Dependence::unknown, dependence_of(scope, *each.expr));
  };
  const Dependence of_parts = greatest_of(name.parts, [&](const ast::NamePart& part) {
    return part.type != nullptr ? dependence_of(scope, *part.type)
                                : greatest_of(part.arguments, of_argument);
  });
  const ast::NamePart& first = name.parts[0];
  if (name.is_global || first.type != nullptr) return of_parts;
  return std::max(of_parts,
                  greatest_of(find_unqualified(scope, first.text, *first.at),
                              [&](const Entity* each) { return dependence_of(*each, *first.at); }));
}

Dependence dependence_of(Scope& scope, const ast::Type& type) {
  const auto level = scope.world.budget.descend(*type.at);
  using enum ast::Type::Kind;
  if (type.kind == named) return dependence_of(scope, *type.name);
  if (type.kind == decltype_of) return dependence_of(scope, *type.expr);
  if (type.element == nullptr) return type.kind == scalar ? Dependence::none : Dependence::unknown;
  const bool has_plain_bound = type.expr == nullptr || type.expr->kind == ast::Expr::Kind::literal;
  return std::max(has_plain_bound ? Dependence::none : Dependence::unknown,
                  dependence_of(scope, *type.element));
}

Dependence dependence_of(Scope& scope, const ast::Expr& expr) {
  const auto level = scope.world.budget.descend(*expr.at);
  using enum ast::Expr::Kind;
  switch (expr.kind) {
    case name:
      return dependence_of(scope, *expr.name);
    case cast:
    case construct:
      return dependence_of(scope, *expr.type);
    case expansion:
    case fold:
      return Dependence::certain;
    case self:
    case lambda:
      return Dependence::unknown;
    default:
      return greatest_of(expr.operands,
                         [&](const ast::Expr* each) { return dependence_of(scope, *each); });
  }
}

/// A call that is not written out, as that of `begin` in a loop, counts as dependent.
Dependence dependence_at(Scope& scope, const Token& at) {
  const ast::Expr* expr = scope.world.resolving;
  if (expr == nullptr) return Dependence::certain;
  const bool is_call = expr->kind == ast::Expr::Kind::call;
  const ast::Name* callee = is_call ? expr->operands[0]->name : nullptr;
  const Token* own = callee != nullptr ? callee->last().at : expr->at;
  const bool is_operator = expr->kind == ast::Expr::Kind::binary ||
                           expr->kind == ast::Expr::Kind::prefix ||
                           expr->kind == ast::Expr::Kind::postfix;
  return own == &at && (is_call || is_operator) ? dependence_of(scope, *expr) : Dependence::certain;
}

/// Only a template's parameter can have brought such a type to `at`.
bool names_later_class(Type type, const Token& at) {
  while (type && type->element) type = type->element;
  if (!type.is_class()) return false;
  return &at < type->record->at ||
         std::ranges::any_of(
             type->record->arguments,
             [&](const TemplateArgument& each) { return names_later_class(each.type, at); });
}

}  // namespace

bool is_in_hosts_template(const Scope& scope, const Token& at) {
  if (!scope.is_templated || !at.location.origin->is_outside_templates) return scope.is_templated;
  for (const Scope* each = &scope; each != nullptr; each = each->parent) {
    const ast::Decl* function = each->routine != nullptr ? each->routine->decl : nullptr;
    if (function != nullptr && !function->headers.empty() && each->record != nullptr &&
        each->record->is_closure)
      return true;
  }
  return false;
}

bool has_fixed_types(Scope& scope, const Token& at) {
  return dependence_at(scope, at) == Dependence::none;
}

bool may_come_too_late(Scope& scope, const Entity& function, const Exprs& arguments,
                       const Token& at) {
  const Token* declared = function.visible_after;
  if (declared == nullptr || declared < &at || function.scope->kind != Scope::Kind::name_space ||
      !declared->location.origin->is_host_code)
    return false;
  const Token* point = scope.world.point_of_instantiation;
  if (point != nullptr && point < declared && shares_unit(*point, *declared)) return true;
  const auto has_later_class = [&](const Expr* each) { return names_later_class(each->type, at); };
  return at.location.origin->is_host_code && std::ranges::none_of(arguments, has_later_class) &&
         dependence_at(scope, at) == Dependence::unknown;
}

}  // namespace bolt::cl::detail::frontend
