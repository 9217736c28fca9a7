#include "frontend/resolve/returns.h"

#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

bool lies_in(const Scope* inner, const Scope* outer) {
  while (inner != nullptr && inner != outer) inner = inner->parent;
  return inner != nullptr;
}

const Expr& moved_if_possible(Scope& scope, const Expr& value, Type result) {
  const Expr& moved = make_relabel(scope, value, value.type, Category::xvalue);
  return convert(scope, user_conversions(scope, moved, result, false).empty() ? value : moved,
                 result);
}

}  // namespace

void Returns::add(Scope& scope, Stmt& stmt, const ast::Expr& written) {
  const Expr& value = *stmt.expr;
  const Type result = routine_.result;
  const Variable* variable = value.variable;
  const bool is_movable = written.kind == ast::Expr::Kind::name &&
                          value.kind == Expr::Kind::variable && variable->owner == &routine_ &&
                          result.is_class() && value.type.is_class() &&
                          !variable->type.is(Type::Kind::lvalue_reference);
  const bool may_elide =
      is_movable && variable->type.plain() == result.plain() &&
      std::ranges::find(routine_.parameters, variable) == routine_.parameters.end();
  if (!may_elide)
    stmt.expr =
        is_movable ? &moved_if_possible(scope, value, result) : &convert(scope, value, result);
  returns_.push_back({&scope, &stmt, may_elide ? look_up(scope, *written.name)[0] : nullptr});
}

void Returns::finish() const {
  for (const Return& each : returns_) {
    if (each.local != nullptr) settle(each);
  }
}

/// Every compiler elides the move of an object of the outermost block that all returns give. None
/// does if something else is returned during the object's life. Between these, they differ.
void Returns::settle(const Return& own) const {
  Scope& scope = *own.scope;
  const Entity& local = *own.local;
  const Expr& value = *own.stmt->expr;
  const auto is_other = [&](const Return& each) { return each.local != & local; };
  const auto is_rival = [&](const Return& each) {
    return is_other(each) && each.stmt->at > local.decl->at && lies_in(each.scope, local.scope);
  };
  own.stmt->expr = &make_load(scope, value);
  if (scope.is_bytewise) return;
  if (local.scope->parent == routine_.scope && std::ranges::none_of(returns_, is_other)) return;
  if (std::ranges::any_of(returns_, is_rival)) {
    own.stmt->expr = &moved_if_possible(scope, value, routine_.result);
  } else if (!moves_as_bytes(record_of(value.type), *value.at)) {
    fail(*value.at, "compilers disagree on whether returning " + in_quotes(local.name) +
                        " runs a constructor of " + in_quotes(to_string(value.type.plain())) +
                        "; return std::move(" + std::string(local.name) + ")");
  }
}

}  // namespace bolt::cl::detail::frontend
