// Classes, unions and enumerations.
#include <algorithm>
#include <string>

#include "frontend/parse/parser.h"

namespace bolt::cl::detail::frontend {
namespace {

using DeclKind = ast::Decl::Kind;
using ast::Access;

/// Declares the type's name and returns the scope of its members, which a redeclaration shares.
NameScope& declare_tag(Parser& p, const ast::Decl& decl, DeclContext& context) {
  NameScope& members = p.new_scope();
  members.is_class = true;
  const auto kind = context.headers.empty() ? Meaning::Kind::type : Meaning::Kind::type_template;
  const Meaning meaning{kind, &members, decl.visible_after};
  if (decl.name->last().has_arguments || decl.name->is_qualified()) {
    members.declare(decl.identifier, {Meaning::Kind::type_template, &members});
    return members;
  }
  const Meaning earlier = context.names.find_member(decl.identifier, *p.next);
  if (decl.is_definition || !earlier.is_type()) context.names.declare(decl.identifier, meaning);
  if (earlier.members != nullptr && decl.is_definition) earlier.members->used.push_back(&members);
  return members;
}

Access access_named(const Token& word) {
  if (word.is("public")) return Access::everyone;
  return word.is("protected") ? Access::heirs : Access::members;
}

void parse_base(Parser& p, ast::Decl& record, NameScope& members, Access access) {
  skip_attributes(p);
  while (p.at_any("public protected private virtual")) {
    const Token& word = p.take();
    if (word.is("virtual")) mark_unsupported(record, word, "a virtual base class");
    access = access_named(word);
  }
  const Token* begin = p.next;
  const ParsedName base = parse_name(p, NameContext::type);
  const ast::NamePart& last = base.name->last();
  const ast::Type* type = last.at->is("decltype") ? last.type : &named_type(p, *base.name);
  record.bases.push_back({type, {begin, p.next}, p.accept("..."), access});
  record.hides_data |= access != Access::everyone;
  if (base.meaning.members != nullptr) members.used.push_back(base.meaning.members);
}

/// A defaulted `<=>` brings a defaulted `==`, unless the class declares one.
void imply_equality(Parser& p, ast::Decl& record) {
  const auto find = [&](std::string_view name) {
    return std::ranges::find(record.members, name, &ast::Decl::identifier);
  };
  const auto three_way = find("operator<=>");
  if (three_way == record.members.end() || !(*three_way)->signature.is_defaulted ||
      find("operator==") != record.members.end())
    return;
  ast::Decl& equality = p.arena.make(**three_way);
  equality.identifier = "operator==";
  equality.type = &p.arena.make(
      ast::Type{.kind = ast::Type::Kind::scalar, .at = equality.at, .scalar = Scalar::boolean});
  record.members.push_back(&equality);
}

void parse_members(Parser& p, ast::Decl& record, NameScope& members, Access access) {
  for (bool more = p.accept(":"); more; more = p.accept(","))
    parse_base(p, record, members, access);
  const Override scope(p.scope, &members);
  p.expect("{");
  while (!p.accept("}")) {
    if (p.at_any("public protected private") && p.peek(1).is(":")) {
      access = access_named(p.take());
      p.take();
      continue;
    }
    const std::size_t before = record.members.size();
    parse_declaration(p, {DeclContext::Place::record, record.members, members, &record});
    for (const ast::Decl* member : std::span(record.members).subspan(before)) {
      member->access = access;
      record.hides_data |= access != Access::everyone && member->is_field();
    }
  }
  imply_equality(p, record);
}

void parse_enumerators(Parser& p, ast::Decl& enumeration, NameScope& members, NameScope& outer) {
  const Override scope(p.scope, &members);
  p.expect("{");
  p.list_until("}", [&] {
    ast::Decl& enumerator = new_decl(p, DeclKind::enumerator, p.expect_identifier());
    skip_attributes(p);
    if (p.accept("=")) enumerator.initializer.expr = &parse_conditional(p);
    enumerator.visible_after = p.next - 1;
    const Meaning meaning{Meaning::Kind::value, nullptr, enumerator.visible_after};
    members.declare(enumerator.identifier, meaning);
    if (!enumeration.is_scoped) outer.declare(enumerator.identifier, meaning);
    enumeration.members.push_back(&enumerator);
  });
}

void parse_tag_name(Parser& p, ast::Decl& decl, Meaning& meaning) {
  if (starts_name(p)) {
    const Override suspect(p.suspect, p.suspect);
    const ParsedName parsed = parse_name(p, NameContext::type);
    decl.name = parsed.name;
    meaning = parsed.meaning;
  } else {
    const std::string offset = std::to_string(decl.at->location.offset);
    decl.name = &simple_name(p, *p.next,
                             p.arena.keep("(unnamed " + place_of(*decl.at) + ':' + offset + ')'));
    decl.is_transparent = true;
  }
  decl.at = decl.name->last().at;
  decl.identifier = decl.name->last().text;
}

}  // namespace

const ast::Name& parse_tag(Parser& p, DeclSpecifiers& specifiers, DeclContext* context) {
  const auto level = p.budget.descend(*p.next);
  const Token& keyword = p.take();
  const bool is_enum = keyword.is("enum");
  ast::Decl& decl = new_decl(p, is_enum ? DeclKind::enumeration : DeclKind::record, keyword);
  decl.is_union = keyword.is("union");
  decl.is_scoped = is_enum && (p.accept("class") || p.accept("struct"));
  parse_attributes(p, decl.attributes);
  Meaning meaning;
  parse_tag_name(p, decl, meaning);
  if (p.at("final") && is_among(p.peek(1).text, "{ :")) p.take();
  if (is_enum && p.accept(":")) decl.type = parse_type_specifiers(p);
  decl.is_definition = p.at("{") || (p.at(":") && context != nullptr);
  specifiers.members = meaning.members;

  // `struct S* p` declares S if nothing else has, except among members, where it stays outside.
  const bool is_new = meaning.kind == Meaning::Kind::unknown && context != nullptr &&
                      context->place == DeclContext::Place::name_space && context->headers.empty();
  const bool declares = decl.is_definition || p.at(";") || is_new;
  if (context == nullptr || !declares || specifiers.flags.is_friend) return *decl.name;

  decl.headers = context->headers;
  NameScope& members = declare_tag(p, decl, *context);
  context->output.push_back(&decl);
  specifiers.members = &members;
  if (decl.is_definition) {
    is_enum
        ? parse_enumerators(p, decl, members, context->names)
        : parse_members(p, decl, members, keyword.is("class") ? Access::members : Access::everyone);
    if (p.at("__attribute__")) parse_attributes(p, decl.attributes);
  }
  decl.tokens = {context->begin_or(keyword), p.next};
  decl.is_transparent &= !is_enum && p.at(";");
  return *decl.name;
}

}  // namespace bolt::cl::detail::frontend
