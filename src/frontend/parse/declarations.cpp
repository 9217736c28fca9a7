// Declarations at namespace, class and block scope.
#include "frontend/parse/parser.h"

namespace bolt::cl::detail::frontend {
namespace {

using DeclKind = ast::Decl::Kind;
using Place = DeclContext::Place;

void parse_until_brace(Parser& p, ast::Decls& output) {
  p.expect("{");
  while (!p.accept("}")) parse_declaration(p, {Place::name_space, output, *p.scope});
}

/// `namespace A = B;` is a using-declaration that renames.
void parse_namespace_alias(Parser& p, DeclContext& context, ast::Decl& decl) {
  const ParsedName target = parse_name(p, NameContext::type);
  decl.kind = DeclKind::using_name;
  decl.name = target.name;
  decl.visible_after = &p.expect(";");
  context.names.declare(decl.identifier, {target.meaning.kind, target.meaning.members, p.next - 1});
}

void parse_namespace(Parser& p, DeclContext context, bool is_inline) {
  const auto level = p.budget.descend(*p.next);
  ast::Attributes attributes;
  parse_attributes(p, attributes);
  ast::Decl& decl = new_decl(p, DeclKind::name_space, p.at("{") ? *p.next : p.expect_identifier());
  context.output.push_back(&decl);
  if (p.accept("=")) {
    parse_namespace_alias(p, context, decl);
    return;
  }
  decl.specifiers.is_inline = is_inline || decl.at->is("{");
  const auto earlier = context.names.names.find(decl.identifier);
  NameScope* members = earlier == context.names.names.end() ? nullptr : earlier->second[0].members;
  if (members == nullptr) {
    members = &p.new_scope();
    context.names.declare(decl.identifier, {Meaning::Kind::name_space, members, decl.at});
    if (decl.specifiers.is_inline) context.names.used.push_back(members);
  }
  const Override scope(p.scope, members);
  decl.attributes = std::move(attributes);
  if (p.accept("::")) {
    parse_namespace(p, {Place::name_space, decl.members, *members}, p.accept("inline"));
  } else {
    parse_until_brace(p, decl.members);
  }
}

/// Attributes that change a type would silently be lost on an alias.
void check_alias_attributes(ast::Decl& alias) {
  for (const ast::Attribute& attribute : alias.attributes) {
    if (is_among(attribute.name, "aligned packed vector_size ext_vector_type mode")) {
      mark_unsupported(alias, *attribute.at, "a layout attribute on a type alias");
    }
  }
}

void declare_name(const ast::Decl& decl, DeclContext& context, NameScope* members = nullptr) {
  using enum Meaning::Kind;
  const bool is_template = !decl.headers.empty();
  Meaning meaning{is_template ? value_template : value, members, decl.visible_after};
  if (decl.kind == DeclKind::alias) meaning.kind = is_template ? type_template : type;
  context.names.declare(decl.identifier, meaning);
}

void parse_alias(Parser& p, DeclContext& context) {
  ast::Decl& decl = new_decl(p, DeclKind::alias, p.take());
  parse_attributes(p, decl.attributes);
  p.expect("=");
  DeclContext inner{context.place, context.output, context.names};
  const DeclSpecifiers specifiers = parse_specifiers(p, &inner);
  if (specifiers.type == nullptr) p.expected("a type");
  decl.type = parse_declarator(p, specifiers.type, false).type;
  decl.attributes.insert(decl.attributes.end(), specifiers.attributes.begin(),
                         specifiers.attributes.end());
  check_alias_attributes(decl);
  decl.headers = context.headers;
  decl.visible_after = &p.expect(";");
  declare_name(decl, context, specifiers.members);
  context.output.push_back(&decl);
}

void parse_using(Parser& p, DeclContext& context) {
  if (p.next->is_identifier() && is_among(p.peek(1).text, "= [ __attribute__")) {
    parse_alias(p, context);
    return;
  }
  DeclKind kind = p.accept("namespace") ? DeclKind::using_namespace : DeclKind::using_name;
  if (p.accept("enum")) kind = DeclKind::using_enum;
  p.list_until(";", [&] {
    const bool is_type = p.accept("typename");
    ParsedName target = parse_name(p, NameContext::type);
    const ast::NamePart& last = target.name->last();
    if (last.at[-1].is("template"))
      target.meaning.kind = is_type ? Meaning::Kind::type_template : Meaning::Kind::value_template;
    ast::Decl& decl = new_decl(p, kind, *last.at);
    const auto qualifier = target.name->qualifier();
    const bool inherits =
        context.record != nullptr && !qualifier.empty() && qualifier.back().text == last.text;
    decl.identifier = inherits ? ast::constructor_name : last.text;
    decl.is_expansion = p.accept("...");
    decl.name = target.name;
    decl.visible_after = target.meaning.visible_after = p.next;
    if (kind == DeclKind::using_name) {
      context.names.declare(decl.identifier, target.meaning);
    } else if (target.meaning.members != nullptr) {
      context.names.used.push_back(target.meaning.members);
    }
    context.output.push_back(&decl);
  });
}

void parse_assertion(Parser& p, DeclContext& context) {
  ast::Decl& decl = new_decl(p, DeclKind::assertion, p.take());
  p.expect("(");
  decl.initializer.expr = &parse_conditional(p);
  if (p.accept(",")) decl.message = parse_string(p);
  p.expect(")");
  p.expect(";");
  context.output.push_back(&decl);
}

/// Tells `T f(int)` from `T x(1)`.
bool at_parameters(Parser& p, const DeclContext& context, const ast::Decl& decl) {
  if (!p.at("(")) return false;
  if (context.place == Place::record || decl.type == nullptr || p.peek(1).is(")")) return true;
  if (context.place == Place::block) return false;
  const Override position(p.next, p.next + 1);
  if (p.at_any("... [") || starts_declaration(p)) return true;
  if (!starts_name(p)) return false;
  return parse_name(p, NameContext::expression).meaning.kind == Meaning::Kind::unknown &&
         !p.at("(");
}

void parse_function(Parser& p, DeclContext& context, ast::Decl& decl) {
  if (context.place == Place::block) refuse(*decl.at, "declaring a function inside a function");
  decl.kind = DeclKind::function;
  if (decl.identifier == ast::conversion_name) decl.type = decl.name->last().type;
  if (decl.type == nullptr && decl.at->is_identifier()) {
    const bool is_guide = context.record == nullptr && !decl.name->is_qualified();
    decl.identifier = is_guide ? p.arena.keep(std::string(ast::guide_prefix) += decl.identifier)
                               : ast::constructor_name;
  }
  parse_signature(p, decl);
  if (p.accept("=")) {
    const Token& word = p.take();
    decl.signature.is_defaulted = word.is("default");
    decl.signature.is_deleted = word.is("delete");
  }
  skip_body(p, decl);
  // An empty body does nothing, so leaving it out keeps the meaning.
  if (decl.identifier == ast::destructor_name && context.record != nullptr &&
      !decl.signature.is_defaulted && decl.signature.body_tokens.size() != 2) {
    mark_unsupported(*context.record, *decl.at, "a non-trivial destructor");
  }
}

void parse_initializer(Parser& p, ast::Decl& decl) {
  if (p.accept("=")) {
    decl.initializer = {&parse_clause(p), false};
  } else if (p.at_any("( {")) {
    decl.initializer = {&parse_list(p), true};
  }
}

void parse_bindings(Parser& p, ast::Decl& decl, DeclContext& context) {
  decl.kind = DeclKind::bindings;
  decl.identifier = "(bound)";
  p.expect("[");
  p.list_until("]", [&] {
    decl.members.push_back(&new_decl(p, DeclKind::variable, p.expect_identifier()));
    declare_name(*decl.members.back(), context);
  });
  parse_initializer(p, decl);
}

void parse_variable(Parser& p, DeclContext& context, ast::Decl& decl, NameScope* members) {
  if (decl.type == nullptr)
    fail(*decl.at, in_quotes(decl.identifier) + " is declared without a type");
  parse_attributes(p, decl.attributes);
  decl.visible_after = p.next - 1;
  if (decl.specifiers.is_typedef) {
    decl.kind = DeclKind::alias;
    check_alias_attributes(decl);
  }
  if (!decl.name->is_qualified()) declare_name(decl, context, members);
  parse_initializer(p, decl);
}

/// A member defined outside its class sees the class's names, behind its template parameters.
NameScope* scope_after(Parser& p, const ParsedName& name, const DeclContext& context) {
  if (name.home == nullptr) return p.scope;
  NameScope& scope = p.arena.make(NameScope{name.home});
  if (p.scope != &context.names) scope.names = p.scope->names;
  return &scope;
}

ast::Decl& parse_init_declarator(Parser& p, DeclContext& context,
                                 const DeclSpecifiers& specifiers) {
  ast::Decl& decl = new_decl(p, DeclKind::variable, *p.next);
  decl.specifiers = specifiers.flags;
  decl.attributes = specifiers.attributes;
  decl.headers = context.headers;
  decl.type = parse_pointers(p, specifiers.type);
  if (p.at("[") && decl.type != nullptr && context.place == Place::block) {
    parse_bindings(p, decl, context);
    return decl;
  }
  const Declarator declarator = parse_declarator(p, decl.type, true);
  if (p.at(":") && context.record != nullptr) {
    mark_unsupported(*context.record, p.take(), "a bit-field");
    parse_conditional(p);
    return decl;
  }
  if (declarator.name.name == nullptr) p.expected("a declaration");
  decl.name = declarator.name.name;
  decl.at = decl.name->last().at;
  decl.identifier = decl.name->last().text;
  decl.type = declarator.type;
  const Override scope(p.scope, scope_after(p, declarator.name, context));
  if (!at_parameters(p, context, decl)) {
    parse_variable(p, context, decl, specifiers.members);
    return decl;
  }
  parse_function(p, context, decl);
  if (!decl.name->is_qualified() && !decl.specifiers.is_friend) declare_name(decl, context);
  return decl;
}

/// `typedef struct S S;` adds nothing in C++.
bool restates_tag(const ast::Decl& decl) {
  return decl.kind == DeclKind::alias && decl.type->kind == ast::Type::Kind::named &&
         !decl.type->name->is_qualified() && !decl.type->name->last().has_arguments &&
         decl.type->name->last().text == decl.identifier;
}

void parse_simple_declaration(Parser& p, DeclContext& context) {
  const Token* begin = context.begin_or(*p.next);
  const DeclSpecifiers specifiers = parse_specifiers(p, &context);
  if (specifiers.virtual_at != nullptr && context.record != nullptr) {
    mark_unsupported(*context.record, *specifiers.virtual_at, "a virtual function");
  }
  if (p.at(";") && specifiers.flags.is_friend && specifiers.type != nullptr &&
      context.record != nullptr)
    context.record->friend_classes.push_back(specifiers.type);
  if (p.accept(";")) return;
  do {
    ast::Decl& decl = parse_init_declarator(p, context, specifiers);
    decl.tokens = {begin, p.next};
    if (decl.name != nullptr ? !restates_tag(decl) : decl.kind == DeclKind::bindings) {
      context.output.push_back(&decl);
    }
    if (decl.is_definition) return;
  } while (p.accept(","));
  p.expect(";");
}

void parse_instantiation(Parser& p, DeclContext& context) {
  if (p.at_any("struct class union")) {
    while (!p.accept(";")) p.take();
    return;
  }
  NameScope unused{p.scope};
  DeclContext inner{context.place, context.output, unused};
  ast::Decl& decl = parse_init_declarator(p, inner, parse_specifiers(p, &inner));
  p.expect(";");
  if (decl.kind != DeclKind::function) return;
  decl.kind = DeclKind::instantiation;
  context.output.push_back(&decl);
}

void parse_concept(Parser& p, DeclContext& context) {
  ast::Decl& decl = new_decl(p, DeclKind::variable, p.expect_identifier());
  decl.is_concept = true;
  decl.headers = context.headers;
  decl.name = &simple_name(p, *decl.at, decl.identifier);
  p.expect("=");
  decl.initializer.expr = &parse_conditional(p);
  decl.visible_after = &p.expect(";");
  context.names.declare(decl.identifier,
                        {Meaning::Kind::concept_name, nullptr, decl.visible_after});
  context.output.push_back(&decl);
}

void parse_template(Parser& p, DeclContext& context) {
  if (!p.peek(1).is("<")) {
    p.take();
    parse_instantiation(p, context);
    return;
  }
  const Override scope(p.scope, &p.new_scope());
  context.template_keyword = p.next;
  while (p.accept("template")) context.headers.push_back(&parse_template_header(p));
  if (p.accept("concept")) return parse_concept(p, context);
  p.accept("using") ? parse_using(p, context) : parse_simple_declaration(p, context);
}

}  // namespace

ast::Decl& new_decl(Parser& p, ast::Decl::Kind kind, const Token& at) {
  ast::Decl& decl = p.arena.make(ast::Decl{kind, &at, &at});
  decl.identifier = at.text;
  return decl;
}

void mark_unsupported(ast::Decl& decl, const Token& at, std::string_view construct) {
  if (decl.unsupported_at != nullptr) return;
  decl.unsupported_at = &at;
  decl.unsupported = construct;
}

void parse_declaration(Parser& p, DeclContext context) {
  const auto level = p.budget.descend(*p.next);
  const Override angles(p.in_angles, false);
  if (context.place != Place::block) p.suspect = nullptr;
  if (p.accept(";")) return;
  if (p.at("extern") && p.peek(1).kind == Token::Kind::string) {
    p.next += 2;
    p.at("{") ? parse_until_brace(p, context.output) : parse_declaration(p, context);
  } else if (p.at("namespace") || (p.at("inline") && p.peek(1).is("namespace"))) {
    const bool is_inline = p.accept("inline");
    p.take();
    parse_namespace(p, context, is_inline);
  } else if (p.accept("using")) {
    parse_using(p, context);
  } else if (p.at("static_assert")) {
    parse_assertion(p, context);
  } else if (p.at("template")) {
    parse_template(p, context);
  } else {
    parse_simple_declaration(p, context);
  }
}

const ast::Decl& parse_single_variable(Parser& p) {
  ast::Decls unused;
  DeclContext context{Place::block, unused, *p.scope};
  return parse_init_declarator(p, context, parse_specifiers(p));
}

}  // namespace bolt::cl::detail::frontend
