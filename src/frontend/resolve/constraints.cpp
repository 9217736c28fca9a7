// Concepts: whether constraints hold, and which of two declarations asks for more.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using ExprSyntax = ast::Expr::Kind;

bool is_junction(const ast::Expr& expr) {
  return expr.kind == ExprSyntax::binary && (expr.op == "&&" || expr.op == "||");
}

/// A constraint with its concepts written out.
struct Clause {
  /// Null for a conjunction or a disjunction.
  const ast::Expr* atom = nullptr;
  /// The instance of the concept that holds the atom.
  const Entity* instance = nullptr;
  bool needs_all = true;
  std::vector<Clause> parts{};
};

/// Null if the expression is no concept with arguments.
const Entity* concept_instance(Scope& scope, const ast::Expr& expr) {
  if (expr.kind != ExprSyntax::name) return nullptr;
  try {
    const Entities found = look_up(scope, *expr.name);
    if (found.empty() || found[0]->decl == nullptr || !found[0]->decl->is_concept) return nullptr;
    return &instantiate(scope, *found[0], expr.name->last());
  } catch (const IllFormed&) {
    return nullptr;
  }
}

Clause normalized(Scope& scope, const ast::Expr& expr, const Entity* instance = nullptr) {
  const auto level = scope.world.budget.descend(*expr.at);
  if (is_junction(expr)) {
    return {.needs_all = expr.op == "&&",
            .parts = {normalized(scope, *expr.operands[0], instance),
                      normalized(scope, *expr.operands[1], instance)}};
  }
  const Entity* named = concept_instance(scope, expr);
  return named == nullptr ? Clause{&expr, instance}
                          : normalized(*named->scope, *named->decl->initializer.expr, named);
}

Clause normalized(const Declared& declared) {
  Clause all;
  const auto add = [&](const ast::Expr* each) {
    all.parts.push_back(normalized(*declared.scope, *each));
  };
  if (!declared.decl->headers.empty()) {
    for (const ast::TemplateParameter& parameter : *declared.decl->headers.back())
      std::ranges::for_each(parameter.constraints, add);
  }
  if (declared.decl->signature.constraint != nullptr) add(declared.decl->signature.constraint);
  return all;
}

bool implies(const Clause& p, const Clause& q, const Declared& where) {
  where.scope->world.budget.spend(*where.decl->at);
  const auto follows_from_p = [&](const Clause& part) { return implies(p, part, where); };
  const auto leads_to_q = [&](const Clause& part) { return implies(part, q, where); };
  if (q.atom == nullptr && q.needs_all) return std::ranges::all_of(q.parts, follows_from_p);
  if (p.atom == nullptr && !p.needs_all) return std::ranges::all_of(p.parts, leads_to_q);
  if (p.atom != nullptr && q.atom != nullptr) return p.atom == q.atom && p.instance == q.instance;
  return std::ranges::any_of(p.parts, leads_to_q) || std::ranges::any_of(q.parts, follows_from_p);
}

}  // namespace

bool is_satisfied(Scope& scope, const ast::Expr& constraint) {
  const auto level = scope.world.budget.descend(*constraint.at);
  if (is_junction(constraint)) {
    const bool left = is_satisfied(scope, *constraint.operands[0]);
    return left == (constraint.op == "||") ? left : is_satisfied(scope, *constraint.operands[1]);
  }
  const Override probing(scope.world.is_probing, true);
  try {
    return require_constant(scope, to_condition(scope, resolve(scope, constraint))).number.bits !=
           0;
  } catch (const IllFormed&) {
    return false;
  }
}

bool is_satisfied(Scope& bound, const ast::TemplateHeader& header) {
  return std::ranges::all_of(header, [&](const ast::TemplateParameter& parameter) {
    return std::ranges::all_of(parameter.constraints,
                               [&](const ast::Expr* each) { return is_satisfied(bound, *each); });
  });
}

bool meets_requirements(Scope& scope, const ast::Expr& expr) {
  if (scope.is_pattern) throw DependentValue();
  const Override probing(scope.world.is_probing, true);
  try {
    Entity function{Entity::Kind::function, {}, expr.lambda->call, &scope};
    Scope& inner = *routine_of(function).scope;
    inner.routine = scope.routine;
    inner.self = scope.self;
    return std::ranges::all_of(expr.operands, [&](const ast::Expr* requirement) {
      if (requirement->kind == ExprSyntax::nested_requirement)
        return is_satisfied(inner, *requirement->operands[0]);
      resolve(inner, *requirement);
      return true;
    });
  } catch (const IllFormed&) {
    return false;
  }
}

bool is_more_constrained(const Declared& a, const Declared& b) {
  const Clause first = normalized(a);
  const Clause second = normalized(b);
  return implies(first, second, a) && !implies(second, first, a);
}

}  // namespace bolt::cl::detail::frontend
