#include <string>

#include "frontend/lex/literals.h"
#include "frontend/parse/parser.h"
#include "frontend/support/operators.h"

namespace bolt::cl::detail::frontend {
namespace {

using ast::Expr;
using Kind = Expr::Kind;

constexpr std::string_view type_traits =
    "__is_same __is_class __is_enum __is_union __is_empty __is_base_of __is_constructible "
    "__is_aggregate __is_trivially_copyable __underlying_zero __holds_pointer";

const Expr& parse_unary(Parser& p);
const Expr& parse_assignment(Parser& p);

std::string_view peek_operator(const Parser& p) {
  if (p.next->kind != Token::Kind::punctuator || (p.at(">") && p.in_angles)) return {};
  return p.at(">") && p.peek(1).is(">") && !p.peek(1).follows_space ? ">>" : p.next->text;
}

std::string_view take_operator(Parser& p) {
  const std::string_view op = peek_operator(p);
  p.next += op == ">>" ? 2 : 1;
  return op;
}

/// An operator that `...` follows belongs to a fold expression.
bool at_fold(const Parser& p) { return p.peek(peek_operator(p) == ">>" ? 2 : 1).is("..."); }

const Expr& parse_fold(Parser& p, const Expr* first) {
  Expr& fold = node(p, Kind::fold, *p.next);
  if (first != nullptr) {
    fold.operands.push_back(first);
    fold.op = take_operator(p);
  }
  p.expect("...");
  fold.operands.push_back(nullptr);
  if (first == nullptr || !p.at(")")) {
    fold.op = take_operator(p);
    fold.operands.push_back(&parse_unary(p));
  }
  p.expect(")");
  return fold;
}

const Expr& parse_parenthesised(Parser& p) {
  const Override angles(p.in_angles, false);
  p.expect("(");
  if (p.at("...")) return parse_fold(p, nullptr);
  if (p.at("{")) refuse(*p.next, "a statement expression");
  const Expr& inner = parse_expression(p);
  if (!p.at(")") && at_fold(p)) return parse_fold(p, &inner);
  p.expect(")");
  Expr& marked = p.arena.make(inner);
  marked.is_parenthesised = true;
  return marked;
}

const Expr& parse_construction(Parser& p, const ast::Type& type) {
  if (!p.at_any("( {")) p.expected("'(' or '{' after a type");
  Expr& construct = node(p, Kind::construct, *type.at, {&parse_list(p)});
  construct.type = &type;
  return construct;
}

const Expr& parse_named_cast(Parser& p) {
  Expr& cast = node(p, Kind::cast, p.take());
  p.expect("<");
  cast.type = &parse_type(p);
  p.expect(">");
  cast.operands = {&parse_parenthesised(p)};
  return cast;
}

const Expr& parse_query(Parser& p) {
  Expr& query = node(p, Kind::query, p.take());
  if (p.accept("...")) {
    query.kind = Kind::pack_size;
    p.expect("(");
    query.name = parse_name(p, NameContext::expression).name;
    p.expect(")");
    return query;
  }
  const Token* begin = p.next;
  if (p.accept("(") && (starts_type(p) || query.at->is_identifier())) {
    p.list_until(")", [&] { query.arguments.push_back(parse_operand(p)); });
  } else {
    p.next = begin;
    query.arguments = {{nullptr, &parse_unary(p)}};
  }
  return query;
}

const Expr& parse_name_or_construction(Parser& p) {
  const Token& at = *p.next;
  const ParsedName parsed = parse_name(p, NameContext::expression);
  if (at.is("decltype") && parsed.name->parts.size() == 1) {
    return parse_construction(p, *parsed.name->last().type);
  }
  if (p.at("{") && (parsed.meaning.is_type() || parsed.meaning.kind == Meaning::Kind::unknown)) {
    return parse_construction(p, named_type(p, *parsed.name));
  }
  Expr& name = node(p, Kind::name, at);
  name.name = parsed.name;
  return name;
}

const Expr& parse_keyword(Parser& p) {
  if (p.at_any("true false nullptr")) return node(p, Kind::literal, p.take());
  if (p.at("this")) return node(p, Kind::self, p.take());
  if (p.at("requires")) return parse_requires_expression(p);
  if (p.at_any("static_cast reinterpret_cast const_cast")) return parse_named_cast(p);
  if (p.at_any("new delete")) refuse(*p.next, "allocation (" + in_quotes(p.next->text) + ')');
  if (p.at_any("dynamic_cast typeid noexcept")) refuse(*p.next, in_quotes(p.next->text));
  if (!starts_type(p)) p.expected("an expression");
  return parse_construction(p, *parse_type_specifiers(p));
}

const Expr& parse_postfix(Parser& p, const Expr* expr) {
  for (;;) {
    if (p.at("(")) {
      std::vector<const Expr*> operands = parse_list(p).operands;
      operands.insert(operands.begin(), expr);
      expr = &node(p, Kind::call, *expr->at, std::move(operands));
    } else if (p.at("[")) {
      const Override angles(p.in_angles, false);
      const Token& at = p.take();
      expr =
          &node(p, Kind::subscript, at, {expr, p.at("{") ? &parse_list(p) : &parse_expression(p)});
      p.expect("]");
    } else if (p.at(".") || p.at("->")) {
      Expr& member = node(p, Kind::member, p.take(), {expr});
      member.name = parse_name(p, NameContext::member).name;
      member.at = member.name->last().at;
      expr = &member;
    } else if (p.at("++") || p.at("--")) {
      expr = &node(p, Kind::postfix, p.take(), {expr});
    } else if (p.at(".*") || p.at("->*")) {
      refuse(*p.next, "a pointer to member");
    } else {
      return *expr;
    }
  }
}

/// Whether `(name)` at the cursor can only be a cast, because an operand follows.
bool at_cast_to_unknown(Parser& p) {
  const Override position(p.next, p.next + 1);
  if (!p.next->is_identifier()) return false;
  if (parse_name(p, NameContext::expression).meaning.kind != Meaning::Kind::unknown) return false;
  return p.accept(")") && p.next->kind != Token::Kind::punctuator &&
         p.next->kind != Token::Kind::end;
}

bool names_vector(const Parser& p, const ast::Type& type) {
  if (type.kind != ast::Type::Kind::named || type.name->is_qualified()) return false;
  const ast::NamePart& part = type.name->last();
  const auto builtin = opencl_type(part.text);
  return builtin && builtin->width > 1 && p.scope->find(part.text, *part.at).members == nullptr;
}

/// Returns null, and takes nothing, if the parenthesis opens no cast.
const Expr* parse_cast(Parser& p) {
  const bool is_cast = at_cast_to_unknown(p);
  const Token& opener = p.take();
  const ast::Type* type = is_cast || starts_type(p) ? &parse_type(p) : nullptr;
  if (type == nullptr || !p.accept(")")) {
    p.next = &opener;
    return nullptr;
  }
  if (p.at("{") || (p.at("(") && names_vector(p, *type))) {
    return &parse_postfix(p, &parse_construction(p, *type));
  }
  Expr& cast = node(p, Kind::cast, opener, {&parse_unary(p)});
  cast.op = {};
  cast.type = type;
  return &cast;
}

const Expr& parse_unary(Parser& p) {
  const auto level = p.budget.descend(*p.next);
  if (p.next->kind == Token::Kind::punctuator && p.at_any("+ - ! ~ * & ++ --")) {
    const Token& op = p.take();
    return node(p, Kind::prefix, op, {&parse_unary(p)});
  }
  const bool at_vec_step =
      p.at("vec_step") && p.scope->find(p.next->text, *p.next).kind == Meaning::Kind::unknown;
  const bool at_trait = p.next->text.starts_with("__") && p.at_any(type_traits);
  if (p.at("sizeof") || p.at("alignof") || at_vec_step || at_trait) {
    return parse_query(p);
  }
  if (const Expr* cast = p.at("(") ? parse_cast(p) : nullptr) return *cast;
  return parse_postfix(p, &parse_primary(p));
}

const Expr& parse_binary(Parser& p, int least_precedence) {
  const Expr* left = &parse_unary(p);
  while (binary_precedence(peek_operator(p)) >= least_precedence && !at_fold(p)) {
    Expr& binary = node(p, Kind::binary, *p.next);
    binary.op = take_operator(p);
    binary.operands = {left, &parse_binary(p, binary_precedence(binary.op) + 1)};
    left = &binary;
  }
  return *left;
}

const Expr& parse_assignment(Parser& p) {
  const Expr& left = parse_conditional(p);
  if (!is_assignment(p.next->text) || at_fold(p)) return left;
  const auto level = p.budget.descend(*p.next);
  const Token& op = p.take();
  return node(p, Kind::binary, op, {&left, &parse_clause(p)});
}

const Expr& parse_element(Parser& p) {
  if (p.accept(".")) {
    const Token& member = p.expect_identifier();
    p.accept("=");
    return node(p, Kind::designated, member, {&parse_clause(p)});
  }
  const Expr& element = parse_clause(p);
  return p.at("...") ? node(p, Kind::expansion, p.take(), {&element}) : element;
}

}  // namespace

Expr& node(Parser& p, Kind kind, const Token& at, std::vector<const Expr*> operands) {
  p.budget.spend(at);
  return p.arena.make(Expr{kind, &at, at.text, std::move(operands)});
}

const Expr& parse_primary(Parser& p) {
  if (p.next->kind == Token::Kind::number || p.next->kind == Token::Kind::character) {
    return node(p, Kind::literal, p.take());
  }
  if (p.next->kind == Token::Kind::string) {
    Expr& string = node(p, Kind::string, *p.next);
    string.op = parse_string(p);
    return string;
  }
  if (p.at("(")) return parse_parenthesised(p);
  if (p.at("[")) return parse_lambda(p);
  if (starts_name(p) || p.at("decltype")) return parse_name_or_construction(p);
  return parse_keyword(p);
}

const Expr& parse_conditional(Parser& p) {
  const Expr& condition = parse_binary(p, 1);
  if (!p.at("?")) return condition;
  const auto level = p.budget.descend(*p.next);
  const Token& at = p.take();
  const Expr& yes = parse_expression(p);
  p.expect(":");
  return node(p, Kind::conditional, at, {&condition, &yes, &parse_assignment(p)});
}

const Expr& parse_clause(Parser& p) { return p.at("{") ? parse_list(p) : parse_assignment(p); }

const Expr& parse_expression(Parser& p) {
  const Expr* left = &parse_assignment(p);
  while (p.at(",") && !at_fold(p)) {
    const Token& comma = p.take();
    left = &node(p, Kind::binary, comma, {left, &parse_assignment(p)});
  }
  return *left;
}

const Expr& parse_list(Parser& p) {
  const auto level = p.budget.descend(*p.next);
  const bool is_braced = p.at("{");
  Expr& list =
      node(p, is_braced ? Kind::braces : Kind::parentheses, p.expect(is_braced ? "{" : "("));
  p.list_until(is_braced ? "}" : ")", [&] { list.operands.push_back(&parse_element(p)); });
  return list;
}

std::string_view parse_string(Parser& p) {
  if (p.next->kind != Token::Kind::string) p.expected("a string");
  std::string bytes;
  while (p.next->kind == Token::Kind::string) bytes += read_string(p.take());
  return p.arena.keep(std::move(bytes));
}

}  // namespace bolt::cl::detail::frontend
