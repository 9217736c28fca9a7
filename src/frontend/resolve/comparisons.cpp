// The bodies of defaulted comparisons.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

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

const Stmt& return_order(Scope& scope, const Expr& order) {
  return new_stmt(scope, Stmt::Kind::return_value, *order.at,
                  &convert(scope, order, scope.routine->result));
}

const Stmt& return_if_ordered(Scope& scope, const Expr& left, const Expr& right) {
  const Token& at = *left.at;
  Stmt& block = new_stmt(scope, Stmt::Kind::block, at);
  const Expr& value = apply_binary_operator(scope, at, "<=>", left, right);
  const Expr& order = make_variable(
      scope, at, declare_hidden(scope, "order", value.type.plain(), value, block.statements));
  const Expr& differs =
      apply_binary_operator(scope, at, "!=", order, make_literal(scope, at, int_type(), {}));
  Stmt& test = new_stmt(scope, Stmt::Kind::if_else, at, &to_condition(scope, differs));
  test.body = &return_order(scope, order);
  block.statements.push_back(&test);
  return block;
}

const Expr& strongly_equal(Scope& scope, const Token& at) {
  const Expr& zero = make_literal(scope, at, int_type(), {});
  return builtin_binary(scope, at, "<=>", zero, zero);
}

/// The category to which those of all the fields convert.
Type weakest_order(Scope& scope, const Token& at, const Class& record) {
  Type weakest = strongly_equal(scope, at).type;
  for (const Field& field : record.fields) {
    const Expr& part =
        new_expr(scope, Expr::Kind::uninitialized, at,
                 field.type.without_reference().innermost().as_const(), {}, Category::lvalue);
    const Expr& order = apply_binary_operator(scope, at, "<=>", part, part);
    if (!rank_conversion(scope, order, weakest).is_viable()) weakest = order.type.plain();
  }
  return weakest;
}

}  // namespace

const Stmt& synthesize_comparison(Routine& routine) {
  Scope& scope = *routine.scope;
  const Token& at = *routine.at;
  const std::vector<Variable*> inputs = routine.inputs();
  const auto is_own_class = [&](const Variable* input) {
    return input->type.without_reference().plain() == routine.record->type;
  };
  if (routine.record == nullptr || routine.record->is_union || inputs.size() != 2 ||
      !std::ranges::all_of(inputs, is_own_class)) {
    fail(at, "a defaulted " + in_quotes(routine.name) +
                 " compares two objects of its own class, which is no union");
  }
  require_complete(routine.record->type, at);
  const bool orders = routine.name == "operator<=>";
  if (!routine.result) routine.result = weakest_order(scope, at, *routine.record);
  Stmt& body = new_stmt(scope, Stmt::Kind::block, at);
  for (std::size_t i = 0; i < routine.record->fields.size(); ++i) {
    const auto member = [&](Variable* input) -> const Expr& {
      return make_member(scope, at, make_variable(scope, at, *input), i);
    };
    body.statements.push_back(&for_each_pair(scope, member(inputs[0]), member(inputs[1]),
                                             orders ? return_if_ordered : return_if_unequal));
  }
  body.statements.push_back(orders ? &return_order(scope, strongly_equal(scope, at))
                                   : &return_truth(scope, at, true));
  return body;
}

}  // namespace bolt::cl::detail::frontend
