// Template headers, function signatures and lambdas.
#include <string>

#include "frontend/parse/parser.h"

namespace bolt::cl::detail::frontend {
namespace {

using ParameterKind = ast::TemplateParameter::Kind;

bool at_type_parameter(const Parser& p) {
  if (!p.at_any("class typename")) return false;
  return !p.peek(1).is_identifier() || is_among(p.peek(2).text, ", > =");
}

/// Takes the concept that starts a type parameter; null if there is none.
const ast::Name* accept_concept(Parser& p) {
  if (!starts_name(p)) return nullptr;
  const Token* begin = p.next;
  const ParsedName parsed = parse_name(p, NameContext::type);
  if (parsed.meaning.kind == Meaning::Kind::concept_name && !p.at("auto")) return parsed.name;
  p.next = begin;
  return nullptr;
}

ast::TemplateParameter parse_template_parameter(Parser& p, std::size_t index) {
  ast::TemplateParameter parameter;
  Meaning meaning{Meaning::Kind::type};
  if (p.accept("template")) {
    const Override scope(p.scope, &p.new_scope());
    parse_template_header(p);
    parameter.kind = ParameterKind::template_name;
    meaning.kind = Meaning::Kind::type_template;
  }
  if (const ast::Name* constraint = accept_concept(p);
      constraint != nullptr || at_type_parameter(p)) {
    if (constraint == nullptr) p.take();
    parameter.is_pack = p.accept("...");
    parameter.name = p.next->is_identifier()
                         ? p.take().text
                         : p.arena.keep("(unnamed " + std::to_string(index) + ')');
    if (constraint != nullptr) constrain(p, parameter, *constraint);
    if (p.accept("=")) parameter.fallback.type = &parse_type(p);
  } else {
    const Declarator declarator = parse_declarator(p, parse_type_specifiers(p), true);
    parameter = {ParameterKind::value, {}, declarator.type, declarator.is_pack};
    if (declarator.name.name != nullptr) parameter.name = declarator.name.name->last().text;
    if (p.accept("=")) parameter.fallback.expr = &parse_conditional(p);
    meaning.kind = Meaning::Kind::value;
  }
  meaning.visible_after = p.next - 1;
  if (!parameter.name.empty()) p.scope->declare(parameter.name, meaning);
  return parameter;
}

/// An `auto` parameter is one of an unnamed template parameter's type.
const ast::Type* invent_parameter(Parser& p, const ast::Type& automatic,
                                  ast::TemplateHeader& invented) {
  const auto name = p.arena.keep("(auto " + std::to_string(invented.size()) + ')');
  invented.push_back({ParameterKind::type, name});
  ast::Type& type = p.arena.make(automatic);
  type.kind = ast::Type::Kind::named;
  type.name = &simple_name(p, *type.at, name);
  return &type;
}

ast::Parameter parse_parameter(Parser& p, ast::TemplateHeader& invented) {
  ast::Parameter parameter{p.next};
  const ast::Type* base = parse_type_specifiers(p);
  const bool is_auto = base->kind == ast::Type::Kind::automatic;
  const ast::Name* constraint = is_auto ? base->name : nullptr;
  if (is_auto) base = invent_parameter(p, *base, invented);
  const Declarator declarator = parse_declarator(p, base, true);
  parameter.type = declarator.type;
  parameter.is_pack = declarator.is_pack;
  if (is_auto) invented.back().is_pack = declarator.is_pack;
  if (constraint != nullptr) constrain(p, invented.back(), *constraint);
  if (declarator.name.name != nullptr) {
    parameter.at = declarator.name.name->last().at;
    parameter.name = parameter.at->text;
    p.scope->declare(parameter.name, {Meaning::Kind::value, nullptr, parameter.at});
  }
  skip_attributes(p);
  if (p.accept("=")) parameter.fallback = &parse_clause(p);
  return parameter;
}

bool accept_suffix(Parser& p, ast::Decl& function) {
  parse_attributes(p, function.attributes);
  if (!p.at_any("const volatile & && noexcept throw mutable constexpr override final ->")) {
    return false;
  }
  const Token& word = p.take();
  function.signature.qualifiers.is_const |= word.is("const");
  function.signature.qualifiers.is_volatile |= word.is("volatile");
  function.specifiers.is_mutable |= word.is("mutable");
  if (word.text[0] == '&') function.signature.reference = word.text;
  if (is_among(word.text, "noexcept throw") && p.at("(")) p.skip_brackets();
  if (word.is("->")) function.type = &parse_type(p);
  return true;
}

void parse_capture(Parser& p, ast::Lambda& lambda) {
  if (p.at_any("= &") && is_among(p.peek(1).text, ", ]")) {
    using enum ast::Lambda::Default;
    lambda.by_default = p.take().is("=") ? copy : reference;
    return;
  }
  const bool copies_object = p.accept("*");
  const bool by_reference = p.accept("&") || (p.at("this") && !copies_object);
  const bool is_pack = p.accept("...");
  ast::Capture capture{p.at("this") ? &p.take() : &p.expect_identifier(), by_reference, nullptr,
                       is_pack};
  if (p.accept("=")) {
    capture.initializer = &parse_clause(p);
  } else if (p.at_any("( {")) {
    const ast::Expr& list = parse_list(p);
    if (list.operands.size() != 1) fail(*list.at, "a capture takes one initialiser");
    capture.initializer = list.operands[0];
  }
  p.accept("...");
  p.scope->declare(capture.at->text, {Meaning::Kind::value, nullptr, p.next});
  lambda.captures.push_back(capture);
}

}  // namespace

const ast::TemplateHeader& parse_template_header(Parser& p) {
  const auto level = p.budget.descend(*p.next);
  auto& header = p.arena.make<ast::TemplateHeader>();
  p.expect("<");
  p.list_until(">", [&] { header.push_back(parse_template_parameter(p, header.size())); });
  if (!header.empty() && p.accept("requires"))
    header.back().constraints.push_back(&parse_constraint(p));
  return header;
}

void parse_parameters(Parser& p, ast::Decl& function) {
  if (p.at("void") && p.peek(1).is(")")) p.take();
  ast::TemplateHeader invented;
  p.list_until(")", [&] {
    if (p.at("...")) {
      mark_unsupported(function, p.take(), "a C-style variadic function");
      function.signature.has_ellipsis = true;
    } else {
      function.signature.parameters.push_back(parse_parameter(p, invented));
    }
  });
  if (invented.empty()) return;
  if (!function.headers.empty()) {
    const ast::TemplateHeader& written = *function.headers.back();
    invented.insert(invented.begin(), written.begin(), written.end());
    function.headers.pop_back();
  }
  function.headers.push_back(&p.arena.make(std::move(invented)));
}

void parse_signature(Parser& p, ast::Decl& function) {
  const Override scope(p.scope, &p.new_scope());
  function.signature.names = p.scope;
  if (p.accept("(")) parse_parameters(p, function);
  while (accept_suffix(p, function)) {
  }
  if (p.accept("requires")) function.signature.constraint = &parse_constraint(p);
  function.visible_after = p.next - 1;
}

bool skip_body(Parser& p, ast::Decl& function) {
  if (!p.at_any("{ :")) return false;
  const Token* begin = p.next;
  // Among member initialisers, a brace after a name opens arguments and not the body.
  while (!p.at("{") || (p.next != begin && !is_among(p.next[-1].text, ") } ..."))) {
    p.at_any("( {") ? p.skip_brackets() : void(p.take());
  }
  p.skip_brackets();
  function.signature.body_tokens = {begin, p.next};
  function.is_definition = true;
  return true;
}

const ast::Expr& parse_lambda(Parser& p) {
  const Override scope(p.scope, &p.new_scope());
  const Token& at = p.expect("[");
  auto& lambda = p.arena.make<ast::Lambda>();
  p.list_until("]", [&] { parse_capture(p, lambda); });

  ast::Decl& call = new_decl(p, ast::Decl::Kind::function, at);
  call.identifier = "operator()";
  call.type = &p.arena.make(ast::Type{ast::Type::Kind::automatic, &at});
  call.specifiers.is_constexpr = true;
  if (p.at("<")) call.headers.push_back(&parse_template_header(p));
  parse_signature(p, call);
  call.signature.qualifiers.is_const = !call.specifiers.is_mutable;
  if (!p.at("{") || !skip_body(p, call)) p.expected("the lambda's body");
  lambda.call = &call;

  auto& expr = p.arena.make(ast::Expr{ast::Expr::Kind::lambda, &at});
  expr.lambda = &lambda;
  return expr;
}

}  // namespace bolt::cl::detail::frontend
