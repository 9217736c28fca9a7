// Operators: the choice between the program's overloads and the built-in meaning.
#include <algorithm>

#include "frontend/resolve/expressions.h"
#include "frontend/support/operators.h"

namespace bolt::cl::detail::frontend {
namespace {

bool may_overload(const Expr* operand) {
  return operand->type.is_class() || operand->type.is_enum();
}

/// Ordinary lookup, which for operators passes over classes.
Entities find_non_members(Scope& start, std::string_view name, const Token& at) {
  for (Scope* scope = &start;;) {
    Entities found = find_unqualified(*scope, name, at);
    if (found.empty() || found[0]->scope->kind != Scope::Kind::record) return found;
    scope = found[0]->scope->parent;
  }
}

void add_operators(Scope& scope, const Token& at, std::string_view op, const Exprs& operands,
                   Overloads::Options options, Overloads& overloads) {
  const std::string name = "operator" + std::string(op);
  if (op != "=" && op != "[]") {
    Entities found = find_non_members(scope, name, at);
    add_associated(scope, name, operands, at, found);
    overloads.add(found, operands, options);
  }
  options.object = operands[0];
  overloads.add(find_members(operands[0]->type, name, at), {operands.begin() + 1, operands.end()},
                options);
}

Overloads find_operators(Scope& scope, const Token& at, std::string_view op,
                         const Exprs& operands) {
  Overloads overloads(scope, at, scope.world.arena.keep("operator" + std::string(op)));
  add_operators(scope, at, op, operands, {}, overloads);
  if (!is_comparison(op) && op != "<=>") return overloads;
  const std::string_view basic = op == "==" || op == "!=" ? "==" : "<=>";
  if (op != basic) add_operators(scope, at, basic, operands, {.is_rewritten = true}, overloads);
  if (operands[0]->type.node != operands[1]->type.node) {
    add_operators(scope, at, basic, {operands[1], operands[0]},
                  {.is_rewritten = true, .is_reversed = true}, overloads);
  }
  return overloads;
}

bool has_builtin_meaning(std::string_view op, const Exprs& operands) {
  if (op == "," || (op == "&" && operands.size() == 1)) return true;
  if (op == "=") return !operands[0]->type.is_class();
  if (is_logical(op) || op == "!") return true;
  return std::ranges::none_of(operands, [](const Expr* each) {
    return each->type.is_class() && !scalar_conversion(*each);
  });
}

/// A scoped enumeration has only the comparisons.
bool takes_builtin(std::string_view op, const Exprs& operands) {
  const auto is_scoped = [](const Expr* each) {
    return each->type.is_enum() && !is_promotable(each->type);
  };
  return has_builtin_meaning(op, operands) &&
         (is_comparison(op) || op == "<=>" || std::ranges::none_of(operands, is_scoped));
}

/// An overload that suits no class or enumeration operand as it is cannot beat the built-in one.
bool loses_to_builtin(const Candidate& candidate, const Exprs& operands) {
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Conversion& conversion = candidate.conversions[i];
    if (may_overload(operands[i]) &&
        (conversion.rank == Conversion::Rank::exact || conversion.base))
      return false;
  }
  return true;
}

/// Refuses to apply another operator in the place of a free one that only the host has.
void require_hosts_operator(Scope& scope, const Token& at, std::string_view op,
                            const Exprs& operands) {
  const bool is_on_left = may_overload(operands.front());
  const Type type = (is_on_left ? operands.front() : operands.back())->type.plain();
  const Type other = (is_on_left ? operands.back() : operands.front())->type;
  const auto host = scope.world.host_operators.find(type.node);
  if (host == scope.world.host_operators.end()) return;
  const bool is_mixed = other.node != type.node;
  std::string mark = operands.size() == 1 ? "u" : "";
  if (is_mixed) mark = is_on_left ? "l" : "r";
  if ((is_mixed && !other.is_arithmetic()) || !is_among(mark.append(op), host->second)) return;

  // The operands that the host was asked about.
  const std::string name = "operator" + std::string(op);
  Exprs objects;
  for (const Expr* operand : operands) {
    objects.push_back(&new_expr(scope, Expr::Kind::uninitialized, at,
                                may_overload(operand) ? type : int_type(), {}, Category::lvalue));
  }
  Entities found;
  add_associated(scope, name, objects, at, found);
  // No declaration outside the macros can have announced one that follows in the same text.
  Entities anywhere;
  add_associated(template_scope(scope.world.globals), name, objects, at, anywhere);
  for (Entity* function : anywhere) {
    if (function->decl->at->location.origin == at.location.origin && &at < function->decl->at)
      found.push_back(function);
  }
  Overloads overloads(scope, at, name);
  overloads.add(found, objects, {});
  const Candidate* best = overloads.best();
  // By its number, an operator that converts the other operand passes the host's test too.
  if (!overloads.empty() && (is_mixed || best == nullptr || !loses_to_builtin(*best, objects)))
    return;
  fail(at, "the host has a free " + in_quotes(name) + " for " + in_quotes(to_string(type)) +
               " that device code does not see here: define or declare it in BOLT_DEVICE_CODE, "
               "ahead of its use");
}

/// Null if the built-in operator applies.
const Expr* apply_overload(Scope& scope, const Token& at, std::string_view op,
                           const Exprs& operands) {
  if (std::ranges::none_of(operands, may_overload)) return nullptr;
  require_hosts_operator(scope, at, op, operands);
  const auto is_enum = [](const Expr* each) { return each->type.is_enum(); };
  if (is_comparison(op) && std::ranges::any_of(operands, is_enum)) {
    const std::string_view basic = op == "==" || op == "!=" ? "==" : "<=>";
    require_hosts_operator(scope, at, basic, operands);
    require_hosts_operator(scope, at, basic, {operands[1], operands[0]});
  }
  const Overloads overloads = find_operators(scope, at, op, operands);
  const Candidate* best = overloads.best();
  const bool yields = overloads.empty() || (best != nullptr && loses_to_builtin(*best, operands));
  if (yields && has_builtin_meaning(op, operands)) return nullptr;
  if (overloads.empty()) {
    for (const Expr* each : operands) require_lacking_on_host(scope, at, each->type, op);
  }
  const Candidate& chosen = overloads.choose(operands);
  if (chosen.is_late) overloads.require_in_time(chosen, takes_builtin(op, operands));
  auto order = Expr::Order::any;
  if (is_shift(op) || is_logical(op) || op == "[]" || op == ",") order = Expr::Order::forward;
  if (is_assignment(op)) order = Expr::Order::backward;
  const Expr& call = make_call(scope, at, chosen, order);
  if (!chosen.is_rewritten || op == "==") return &call;
  if (op == "!=") return &builtin_unary(scope, at, "!", call, false);
  const auto level = scope.world.budget.descend(at);
  const Expr& zero = make_literal(scope, at, int_type(), {});
  return &apply_binary_operator(scope, at, op, chosen.is_reversed ? zero : call,
                                chosen.is_reversed ? call : zero);
}

}  // namespace

Type scalar_conversion(const Expr& object) {
  Type target;
  for (Entity* function : find_members(object.type, ast::conversion_name, *object.at)) {
    if (function->is_template() || function->decl->specifiers.is_explicit) continue;
    const Type result = result_of(routine_of(*function), *object.at).without_reference().plain();
    if (result.is_class()) continue;
    if (target && target != result) return {};
    target = result;
  }
  return target;
}

const Expr& to_scalar(Scope& scope, const Expr& expr) {
  const Type target = expr.type.is_class() ? scalar_conversion(expr) : Type();
  return target ? convert(scope, expr, target) : to_value(scope, expr);
}

const Expr& apply_unary_operator(Scope& scope, const Token& at, std::string_view op,
                                 const Expr& operand, bool is_postfix) {
  Exprs operands{&operand};
  if (is_postfix) operands.push_back(&make_literal(scope, at, int_type(), {}));
  const Expr* call = apply_overload(scope, at, op, operands);
  return call != nullptr ? *call : builtin_unary(scope, at, op, operand, is_postfix);
}

const Expr& apply_binary_operator(Scope& scope, const Token& at, std::string_view op,
                                  const Expr& left, const Expr& right) {
  if (op == "=" && scope.is_bytewise && left.type.is_class() && left.type.node == right.type.node &&
      !left.type.qualifiers.is_const) {
    return make_assign(scope, at, to_glvalue(scope, left), make_load(scope, right));
  }
  const Expr* call = apply_overload(scope, at, op, {&left, &right});
  return call != nullptr ? *call : builtin_binary(scope, at, op, left, right);
}

const Expr& apply_arrow(Scope& scope, const Token& at, const Expr& pointer) {
  if (!pointer.type.is_class()) return make_dereference(scope, at, to_value(scope, pointer));
  const auto level = scope.world.budget.descend(at);
  return apply_arrow(scope, at, call_member_or_free(scope, at, "operator->", pointer));
}

}  // namespace bolt::cl::detail::frontend
