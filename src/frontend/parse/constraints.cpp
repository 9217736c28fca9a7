// Type-constraints, requires-clauses and requires-expressions.
#include "frontend/parse/parser.h"

namespace bolt::cl::detail::frontend {
namespace {

using ast::Expr;
using Kind = Expr::Kind;

const Expr& name_expression(Parser& p, const ast::Name& name) {
  Expr& expr = node(p, Kind::name, *name.last().at);
  expr.name = &name;
  return expr;
}

/// Only primary expressions may stand here, so a `{` or `(` after a name belongs to the function.
const Expr& parse_joined(Parser& p, std::string_view op) {
  const auto operand = [&]() -> const Expr& {
    if (op == "||") return parse_joined(p, "&&");
    return starts_name(p) ? name_expression(p, *parse_name(p, NameContext::type).name)
                          : parse_primary(p);
  };
  const Expr* left = &operand();
  while (p.at(op)) {
    const Token& at = p.take();
    left = &node(p, Kind::binary, at, {left, &operand()});
  }
  return *left;
}

/// `typename T;` asks what `__is_class(T);` asks: that the type exists.
const Expr& parse_type_requirement(Parser& p) {
  Expr& query = node(p, Kind::query, *p.next);
  query.op = "__is_class";
  query.arguments = {{&parse_type(p)}};
  return query;
}

/// `{ e } -> C;` is `requires C<decltype((e))>;`.
const Expr& parse_compound_requirement(Parser& p) {
  const Token& at = p.expect("{");
  Expr& operand = p.arena.make(parse_expression(p));
  operand.is_parenthesised = true;
  p.expect("}");
  if (p.at("noexcept")) refuse(*p.next, "a 'noexcept' requirement");
  if (!p.accept("->")) return operand;
  const auto& type =
      p.arena.make(ast::Type{.kind = ast::Type::Kind::decltype_of, .at = &at, .expr = &operand});
  return node(p, Kind::nested_requirement, at,
              {&apply_concept(p, *parse_name(p, NameContext::type).name, type)});
}

const Expr& parse_requirement(Parser& p) {
  if (p.at("typename")) return parse_type_requirement(p);
  if (p.at("{")) return parse_compound_requirement(p);
  if (!p.at("requires")) return parse_expression(p);
  const Token& at = p.take();
  return node(p, Kind::nested_requirement, at, {&parse_conditional(p)});
}

}  // namespace

const Expr& apply_concept(Parser& p, const ast::Name& constraint, const ast::Type& type) {
  ast::Name& name = p.arena.make(constraint);
  ast::NamePart& last = name.parts.back();
  last.has_arguments = true;
  last.arguments.insert(last.arguments.begin(), {&type});
  return name_expression(p, name);
}

void constrain(Parser& p, ast::TemplateParameter& parameter, const ast::Name& constraint) {
  const Token& at = *constraint.last().at;
  const Expr* test =
      &apply_concept(p, constraint, named_type(p, simple_name(p, at, parameter.name)));
  if (parameter.is_pack) {
    Expr& fold = node(p, Kind::fold, at, {test, nullptr});
    fold.op = "&&";
    test = &fold;
  }
  parameter.constraints.push_back(test);
}

const Expr& parse_constraint(Parser& p) { return parse_joined(p, "||"); }

const Expr& parse_requires_expression(Parser& p) {
  const auto level = p.budget.descend(*p.next);
  const Override scope(p.scope, &p.new_scope());
  const Override angles(p.in_angles, false);
  Expr& expr = node(p, Kind::requirements, p.expect("requires"));
  ast::Decl& call = new_decl(p, ast::Decl::Kind::function, *expr.at);
  call.specifiers.is_static = true;
  if (p.accept("(")) parse_parameters(p, call);
  expr.lambda = &p.arena.make(ast::Lambda{.captures = {}, .call = &call});
  p.expect("{");
  while (!p.accept("}")) {
    expr.operands.push_back(&parse_requirement(p));
    p.expect(";");
  }
  return expr;
}

}  // namespace bolt::cl::detail::frontend
