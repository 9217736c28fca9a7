// A call in a template sees later declarations only if the types of its arguments depend on the
// template's parameters. An instance is resolved with all types known, so that is read off the
// syntax.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

bool is_fixed(Scope& scope, const ast::Expr& expr);
bool is_fixed(Scope& scope, const ast::Type& type);

bool is_fixed(const Entity& entity) {
  if (entity.scope == nullptr || !entity.scope->is_templated) return true;
  const ast::Decl* decl = entity.decl;
  const ast::Type* type = decl != nullptr ? decl->type : entity.written_type;
  if (type == nullptr || entity.kind == Entity::Kind::function) return false;
  const ast::Type* core = type;
  while (core->element != nullptr) core = core->element;
  const bool is_deduced = core->kind == ast::Type::Kind::automatic && decl != nullptr &&
                          decl->initializer.expr != nullptr;
  return is_deduced ? is_fixed(*entity.scope, *decl->initializer.expr)
                    : is_fixed(*entity.scope, *type);
}

bool is_fixed(Scope& scope, const ast::Name& name) {
  const auto is_fixed_argument = [&](const ast::Operand& each) {
    if (each.type != nullptr) return is_fixed(scope, *each.type);
    return each.expr->kind == ast::Expr::Kind::literal;
  };
  for (const ast::NamePart& part : name.parts) {
    if (part.type != nullptr || !std::ranges::all_of(part.arguments, is_fixed_argument))
      return false;
  }
  const ast::NamePart& first = name.parts[0];
  return name.is_global || std::ranges::all_of(find_unqualified(scope, first.text, *first.at),
                                               [](const Entity* each) { return is_fixed(*each); });
}

bool is_fixed(Scope& scope, const ast::Type& type) {
  const auto level = scope.world.budget.descend(*type.at);
  using enum ast::Type::Kind;
  if (type.kind == named) return is_fixed(scope, *type.name);
  if (type.kind == array && type.expr != nullptr && type.expr->kind != ast::Expr::Kind::literal)
    return false;
  return type.element != nullptr ? is_fixed(scope, *type.element) : type.kind == scalar;
}

bool is_fixed(Scope& scope, const ast::Expr& expr) {
  const auto level = scope.world.budget.descend(*expr.at);
  using enum ast::Expr::Kind;
  switch (expr.kind) {
    case name:
      return is_fixed(scope, *expr.name);
    case cast:
    case construct:
      return is_fixed(scope, *expr.type);
    case self:
    case expansion:
    case fold:
    case lambda:
      return false;
    default:
      return std::ranges::all_of(expr.operands,
                                 [&](const ast::Expr* each) { return is_fixed(scope, *each); });
  }
}

}  // namespace

bool has_fixed_types(Scope& scope, const Token& at) {
  const ast::Expr* expr = scope.world.resolving;
  if (expr == nullptr) return false;
  const bool is_call = expr->kind == ast::Expr::Kind::call;
  const ast::Name* callee = is_call ? expr->operands[0]->name : nullptr;
  const Token* own = callee != nullptr ? callee->last().at : expr->at;
  const bool is_operator = expr->kind == ast::Expr::Kind::binary ||
                           expr->kind == ast::Expr::Kind::prefix ||
                           expr->kind == ast::Expr::Kind::postfix;
  return own == &at && (is_call || is_operator) && is_fixed(scope, *expr);
}

}  // namespace bolt::cl::detail::frontend
