// From written expressions to typed ones.
#include "frontend/resolve/expressions.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "frontend/lex/literals.h"
#include "frontend/support/arithmetic.h"
#include "frontend/typed/evaluate.h"

namespace bolt::cl::detail::frontend {
namespace {

using ExprSyntax = ast::Expr::Kind;

const Expr& resolve_literal(Scope& scope, const Token& token) {
  Types& types = scope.world.types;
  if (token.is("nullptr")) return make_literal(scope, token, null_pointer_type(), {});
  if (token.kind == Token::Kind::keyword)
    return make_literal(scope, token, bool_type(), {token.is("true")});
  if (token.kind == Token::Kind::character) {
    const Number code{static_cast<unsigned char>(read_character(token))};
    return make_convert(scope, make_literal(scope, token, int_type(), code),
                        types.scalar(Scalar::plain_char));
  }
  const auto [scalar, value] = read_number(token, types.narrows_long(token));
  return make_convert(scope, make_literal(scope, token, scalar_type(scalar), value),
                      types.written(scalar, token));
}

const Expr& resolve_string(Scope& scope, const ast::Expr& expr) {
  Types& types = scope.world.types;
  const Type type = types.array_of(types.scalar(Scalar::plain_char).as_const(), expr.op.size() + 1);
  Expr& string = new_expr(scope, Expr::Kind::string, *expr.at, type, {}, Category::lvalue);
  string.text = expr.op;
  return string;
}

/// Outside its class's functions a field can be named only where it is not evaluated.
const Expr& resolve_field(Scope& scope, const ast::Name& name, const Entity& field) {
  const Token& at = *name.last().at;
  const Expr* object = current_object(scope, at);
  const Type owner = field.scope->record->type;
  if (object != nullptr && is_or_derives_from(object->type, owner)) {
    return select_field(scope, at, qualified_object(scope, *object, name), field);
  }
  return select_field(scope, at,
                      new_expr(scope, Expr::Kind::uninitialized, at, owner, {}, Category::lvalue),
                      field);
}

const Expr& resolve_instance(Scope& scope, Entity& primary, const ast::NamePart& part) {
  Entity& instance = instantiate(scope, primary, part);
  if (primary.decl->is_concept) return make_literal(scope, *part.at, bool_type(), instance.value);
  return make_variable(scope, *part.at, static_variable(instance, *part.at));
}

/// `(float4)(a, b, c, d)` through an alias parses as a cast of a comma expression.
std::vector<const ast::Expr*> split_commas(const ast::Expr& expr) {
  std::vector<const ast::Expr*> parts;
  const ast::Expr* rest = &expr;
  for (; rest->kind == ExprSyntax::binary && rest->op == "," &&
         (rest == &expr || !rest->is_parenthesised);
       rest = rest->operands[0]) {
    parts.push_back(rest->operands[1]);
  }
  parts.push_back(rest);
  std::ranges::reverse(parts);
  return parts;
}

/// g++ expands DBL_MAX and its kin to `double(1.8e308L)`. Null for any other conversion.
const Expr* narrow_long_literal(Scope& scope, Type type,
                                std::span<const ast::Expr* const> operands) {
  if (type.plain() != scope.world.types.scalar(Scalar::native_double)) return nullptr;
  if (operands.size() != 1 || operands[0]->kind != ExprSyntax::literal) return nullptr;
  const Token& at = *operands[0]->at;
  const std::optional<long double> value = read_long_double(at);
  if (!value) return nullptr;
  const Number rounded{0, static_cast<double>(*value)};
  return &make_convert(scope, make_literal(scope, at, scalar_type(Scalar::native_double), rounded),
                       type);
}

const Expr& resolve_cast(Scope& scope, const ast::Expr& cast) {
  const Type type = resolve_type(scope, *cast.type);
  if (const Expr* literal = narrow_long_literal(scope, type, cast.operands)) return *literal;
  if (!type.is_vector() || !cast.op.empty())
    return apply_cast(scope, *cast.at, cast.op, type, resolve(scope, *cast.operands[0]));
  return construct(scope, *cast.at, type, resolve_all(scope, split_commas(*cast.operands[0])),
                   false);
}

const Expr& resolve_construction(Scope& scope, const ast::Expr& expr) {
  const ast::Expr& list = *expr.operands[0];
  Entity* primary = template_to_deduce(scope, *expr.type);
  Type type = primary == nullptr ? resolve_type(scope, *expr.type) : Type();
  if (const Expr* literal = narrow_long_literal(scope, type, list.operands)) return *literal;
  const bool is_list = list.kind == ExprSyntax::braces;
  const Exprs arguments =
      is_list ? Exprs{&resolve(scope, list)} : resolve_all(scope, list.operands);
  if (primary != nullptr)
    type = deduce_class(scope, *primary, *expr.at, is_list ? arguments[0]->operands : arguments);
  return construct(scope, *expr.at, type, arguments, is_list);
}

const Expr& resolve_query(Scope& scope, const ast::Expr& query) {
  if (query.op.starts_with("__")) return resolve_trait(scope, query);
  const Token& at = *query.at;
  if (query.arguments.size() != 1) fail(at, "wrong number of operands for " + in_quotes(query.op));
  Type type = operand_type(scope, query.arguments[0]);
  if (!type) type = resolve(scope, *query.arguments[0].expr).type;
  if (type->is_dependent) throw DependentValue();
  type = type.without_reference();
  require_complete(type, at);
  if (query.op == "vec_step")
    return make_literal(scope, at, int_type(), {type.is_vector() ? std::bit_ceil(type->count) : 1});
  return make_literal(scope, at, size_type(),
                      {query.op == "sizeof" ? size_of(type) : alignment_of(type)});
}

const Expr& resolve_pack_size(Scope& scope, const ast::Expr& expr) {
  const ast::NamePart& name = expr.name->last();
  const Entities found = find_unqualified(scope, name.text, *name.at);
  if (found.empty() || found[0]->kind != Entity::Kind::pack)
    fail(*name.at, in_quotes(name.text) + " is not a pack");
  if (scope.is_pattern) throw DependentValue();
  return make_literal(scope, *expr.at, size_type(), {found[0]->elements.size()});
}

const Expr& resolve_fold(Scope& scope, const ast::Expr& fold) {
  const Token& at = *fold.at;
  Exprs terms;
  // The side that names a pack decides the direction: `(init + ... + pack)` folds to the left.
  bool folds_left = false;
  for (const ast::Expr* written : fold.operands) {
    if (written == nullptr) continue;
    const bool is_pack =
        expand_if_pack(scope, [&](Scope& inner) { terms.push_back(&resolve(inner, *written)); });
    if (is_pack) folds_left = written == fold.operands.back();
  }
  if (terms.empty()) {
    if (fold.op == ",") return construct(scope, at, void_type(), {}, false);
    if (fold.op != "&&" && fold.op != "||")
      ill_formed(at, "the fold of an empty pack has no value");
    return make_literal(scope, at, bool_type(), {fold.op == "&&"});
  }
  if (!folds_left) std::ranges::reverse(terms);
  const Expr* result = terms[0];
  for (const Expr* term : terms | std::views::drop(1)) {
    result = &apply_binary_operator(scope, at, fold.op, folds_left ? *result : *term,
                                    folds_left ? *term : *result);
  }
  return *result;
}

const Expr& resolve_this(Scope& scope, const Token& at) {
  const Expr* object = current_object(scope, at);
  if (object == nullptr) fail(at, "there is no 'this' here");
  return make_address(scope, at, *object);
}

const Expr& resolve_operator(Scope& scope, const ast::Expr& expr) {
  const Token& at = *expr.at;
  const Exprs operands = resolve_all(scope, expr.operands);
  switch (expr.kind) {
    case ExprSyntax::prefix:
    case ExprSyntax::postfix:
      return apply_unary_operator(scope, at, expr.op, *operands[0],
                                  expr.kind == ExprSyntax::postfix);
    case ExprSyntax::binary:
      return apply_binary_operator(scope, at, expr.op, *operands[0], *operands[1]);
    case ExprSyntax::subscript:
      return apply_binary_operator(scope, at, "[]", *operands[0], *operands[1]);
    case ExprSyntax::conditional:
      return apply_conditional(scope, at, *operands[0], *operands[1], *operands[2]);
    default: {
      Expr& list = new_expr(
          scope, expr.kind == ExprSyntax::braces ? Expr::Kind::braces : Expr::Kind::designated, at,
          {}, operands);
      list.text = expr.op;
      return list;
    }
  }
}

}  // namespace

const Expr& resolve(Scope& scope, const ast::Expr& expr) {
  const auto level = scope.world.budget.descend(*expr.at);
  const Override innermost(scope.world.resolving, &expr);
  const Origin& origin = *expr.at->location.origin;
  const bool instantiates =
      origin.is_host_code && (!scope.is_templated || origin.is_outside_templates);
  const Token*& point = scope.world.point_of_instantiation;
  const Override waiting(point, instantiates ? expr.at : point);
  switch (expr.kind) {
    case ExprSyntax::literal:
      return resolve_literal(scope, *expr.at);
    case ExprSyntax::string:
      return resolve_string(scope, expr);
    case ExprSyntax::name:
      return resolve_entity(scope, look_up(scope, *expr.name), *expr.name);
    case ExprSyntax::self:
      return resolve_this(scope, *expr.at);
    case ExprSyntax::call:
      return resolve_call(scope, expr);
    case ExprSyntax::member:
      return resolve_member(scope, expr, resolve_object(scope, expr));
    case ExprSyntax::cast:
      return resolve_cast(scope, expr);
    case ExprSyntax::construct:
      return resolve_construction(scope, expr);
    case ExprSyntax::query:
      return resolve_query(scope, expr);
    case ExprSyntax::pack_size:
      return resolve_pack_size(scope, expr);
    case ExprSyntax::fold:
      return resolve_fold(scope, expr);
    case ExprSyntax::lambda:
      return resolve_lambda(scope, expr);
    case ExprSyntax::requirements:
      return make_literal(scope, *expr.at, bool_type(), {meets_requirements(scope, expr)});
    default:
      return resolve_operator(scope, expr);
  }
}

Exprs resolve_all(Scope& scope, std::span<const ast::Expr* const> list) {
  Exprs resolved;
  for (const ast::Expr* each : list) {
    if (each->kind != ExprSyntax::expansion) {
      resolved.push_back(&resolve(scope, *each));
      continue;
    }
    expand_pack(scope, *each->at,
                [&](Scope& inner) { resolved.push_back(&resolve(inner, *each->operands[0])); });
  }
  return resolved;
}

const Expr& resolve_entity(Scope& scope, const Entities& found, const ast::Name& name) {
  const ast::NamePart& part = name.last();
  const Token& at = *part.at;
  if (found.empty()) undeclared(at, part.text);
  Entity& entity = *found[0];
  using enum Entity::Kind;
  switch (entity.kind) {
    case variable:
      return refer_to(scope, at,
                      entity.variable != nullptr ? *entity.variable : static_variable(entity, at));
    case variable_template:
      return resolve_instance(scope, entity, part);
    case constant:
      if (!entity.type) type_named(scope, *entity.holder, {});
      if (!entity.type || entity.type->is_dependent) throw DependentValue();
      return make_literal(scope, at, entity.type, entity.value);
    case field:
      return resolve_field(scope, name, entity);
    case binding:
      return resolve_binding(scope, at, entity);
    case builtin:
      return builtin_constant(scope, at, part.text);
    case function:
      refuse(at, "using the function " + in_quotes(part.text) + " as a value");
    default:
      ill_formed(at, in_quotes(part.text) + " is not a value");
  }
}

Type declared_type(Scope& scope, const ast::Expr* written, const Expr& value) {
  if (written != nullptr && !written->is_parenthesised &&
      (written->kind == ExprSyntax::name || written->kind == ExprSyntax::member)) {
    if (written->kind == ExprSyntax::name) {
      const Entity& entity = *look_up(scope, *written->name)[0];
      if (entity.kind == Entity::Kind::variable) return entity.variable->type.without_space();
      if (entity.kind == Entity::Kind::binding && entity.type) return entity.type;
    }
    if (value.kind == Expr::Kind::member)
      return value.operand().type->record->fields[value.index].type;
    return value.type.without_space();
  }
  const Type type = value.type.without_space();
  if (!value.is_glvalue()) return type;
  return scope.world.types.reference_to(type, value.category == Category::lvalue
                                                  ? Type::Kind::lvalue_reference
                                                  : Type::Kind::rvalue_reference);
}

const Expr& require_constant(Scope& scope, const Expr& expr) {
  if (expr.kind == Expr::Kind::literal && expr.type.is_number()) return expr;
  if (!expr.type.is_number())
    ill_formed(*expr.at, "expected a number and not " + in_quotes(to_string(expr.type)));
  const std::optional<Constant> value = evaluate(expr, scope.world, scope.world.budget);
  if (!value || !value->is_defined) ill_formed(*expr.at, "this is not a constant expression");
  return make_literal(scope, *expr.at, expr.type, value->number);
}

std::size_t constant_size(Scope& scope, const ast::Expr& expr) {
  const Expr& literal = require_constant(scope, to_scalar(scope, resolve(scope, expr)));
  if (literal.type.is_floating() || literal.number.as_signed() < 0) {
    ill_formed(*expr.at, "expected an integer that is not negative");
  }
  return literal.number.bits;
}

}  // namespace bolt::cl::detail::frontend
