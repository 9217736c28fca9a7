// Names, and the table that tells the grammar which of them are types or templates.
#include <algorithm>
#include <ranges>
#include <string>

#include "frontend/parse/parser.h"

namespace bolt::cl::detail::frontend {
namespace {

using MeaningKind = Meaning::Kind;

Meaning find_declared(const NameScope& scope, std::string_view name, const Token& use,
                      bool before_colons) {
  const auto found = scope.names.find(name);
  if (found == scope.names.end()) return {};
  for (const Meaning& meaning : std::views::reverse(found->second)) {
    if (before_colons && !meaning.is_type() && meaning.kind != MeaningKind::name_space) continue;
    if (scope.is_class || meaning.visible_after < &use) return meaning;
  }
  return {};
}

/// Whether the `<` at the cursor has a partner that one of `followers` follows, if any are given.
bool looks_like_arguments(Parser& p, std::string_view followers) {
  const Override position(p.next, p.next);
  for (int depth = 0; p.next->kind != Token::Kind::end && !p.at_any("; ) ] } && || ?");) {
    if (p.at_any("( [ {")) {
      p.skip_brackets();
      continue;
    }
    depth += p.at("<") - p.at(">");
    p.take();
    if (depth == 0) return followers.empty() || p.at_any(followers);
  }
  return false;
}

void parse_operator_name(Parser& p, ast::NamePart& part) {
  if (p.next->kind != Token::Kind::punctuator && !p.at_any("new delete") && !p.at("\"\"")) {
    part.text = ast::conversion_name;
    part.type = parse_pointers(p, parse_type_specifiers(p));
    return;
  }
  const Token& first = p.take();
  std::string text = "operator" + std::string(first.text);
  if (is_among(first.text, "new delete") && p.accept("[")) p.expect("]");
  const bool has_second = is_among(first.text, "( [") || p.next->is_identifier() ||
                          (first.is(">") && p.at(">") && !p.next->follows_space);
  if (has_second) text += p.take().text;
  part.text = p.arena.keep(std::move(text));
}

ast::NamePart parse_unqualified(Parser& p) {
  ast::NamePart part{p.next, p.next->text};
  if (p.at("decltype")) {
    part.type = &parse_decltype(p);
  } else if (p.accept("operator")) {
    parse_operator_name(p, part);
  } else if (p.accept("~")) {
    p.expect_identifier();
    part.text = ast::destructor_name;
  } else {
    p.expect_identifier();
  }
  return part;
}

Meaning look_up(Parser& p, const ParsedName& prefix, const ast::NamePart& part) {
  const bool before_colons = p.at("::");
  if (prefix.name->is_global || !prefix.name->parts.empty()) {
    if (prefix.home == nullptr) return {};
    return prefix.home->find_member(part.text, *part.at, before_colons);
  }
  const Meaning meaning = p.scope->find(part.text, *part.at, before_colons);
  // A name that is called may be a built-in, so any other is the better suspect.
  const bool is_better = p.suspect == nullptr || (p.suspect[1].is("(") && !p.at("("));
  if (meaning.kind == MeaningKind::unknown && part.at->is_identifier() && is_better)
    p.suspect = part.at;
  return meaning;
}

/// The host's using-declarations, or a tuple among the arguments, may bring one into sight.
bool may_be_standard_template(const ast::NamePart& name, Meaning meaning) {
  if (name.text == "get") return meaning.kind == MeaningKind::unknown;
  return std::ranges::any_of(name.at->location.origin->standard_calls, [&](std::string_view call) {
    return call.substr(0, call.find('(')) == name.text;
  });
}

bool opens_arguments(Parser& p, const ast::Name& name, Meaning meaning, NameContext context) {
  if (meaning.is_template() || context == NameContext::type) return true;
  if (context != NameContext::member && may_be_standard_template(name.last(), meaning) &&
      looks_like_arguments(p, "("))
    return true;
  if (meaning.kind != MeaningKind::unknown) return false;
  // Read as a comparison, a template that the device lacks would give an error that hides its name.
  const bool may_be_template = p.scope->root().templates.contains(name.last().text) ||
                               (name.parts.size() == 2 && name.parts[0].text == "std");
  if (may_be_template) return looks_like_arguments(p, name.is_qualified() ? "" : "( :: {");
  // As in `this->Base<T>::f()`.
  return context == NameContext::member && p.scope->find(name.last().text, *p.next).is_type() &&
         looks_like_arguments(p, "::");
}

bool at_parameter_list(Parser& p) {
  if (!p.at("(")) return false;
  const Override position(p.next, p.next + 1);
  return p.at(")") || starts_declaration(p);
}

/// Host-only declarations may mention `std::function<int(int)>`.
const ast::Type& skip_function_type(Parser& p) {
  auto& type = p.arena.make(ast::Type{ast::Type::Kind::unsupported, p.next});
  type.construct = "a function type";
  p.skip_brackets();
  return type;
}

}  // namespace

void NameScope::declare(std::string_view name, Meaning meaning) {
  std::vector<Meaning>& meanings = names[name];
  // One template among a function's overloads lets its name take arguments.
  if (meaning.kind == MeaningKind::value && !meanings.empty() &&
      meanings.back().kind == MeaningKind::value_template) {
    return;
  }
  meanings.push_back(meaning);
  if (meaning.is_template() && is_class) root().templates.insert(name);
}

Meaning NameScope::find_member(std::string_view name, const Token& use, bool before_colons) const {
  Meaning meaning = find_declared(*this, name, use, before_colons);
  if (meaning.kind == MeaningKind::unknown && !used.empty()) {
    std::vector<NameScope*> reached = used;
    for (std::size_t i = 0; i < reached.size() && meaning.kind == MeaningKind::unknown; ++i) {
      meaning = find_declared(*reached[i], name, use, before_colons);
      for (NameScope* further : reached[i]->used) {
        if (std::ranges::find(reached, further) == reached.end()) reached.push_back(further);
      }
    }
  }
  if (meaning.kind == MeaningKind::unknown && parent == nullptr && opencl_type(name))
    return {MeaningKind::type};
  return meaning;
}

Meaning NameScope::find(std::string_view name, const Token& use, bool before_colons) const {
  for (const NameScope* scope = this; scope != nullptr; scope = scope->parent) {
    const Meaning meaning = scope->find_member(name, use, before_colons);
    if (meaning.kind != MeaningKind::unknown) return meaning;
  }
  return {};
}

bool starts_name(const Parser& p) { return p.next->is_identifier() || p.at_any(":: operator"); }

ParsedName parse_name(Parser& p, NameContext context) {
  const Token* begin = p.next;
  if (const auto known = p.parsed_names.find(begin); known != p.parsed_names.end()) {
    if (context == NameContext::expression || !known->second.end->is("<")) {
      p.next = known->second.end;
      return known->second;
    }
  }
  const auto level = p.budget.descend(*begin);
  auto& name = p.arena.make<ast::Name>();
  ParsedName result{&name, {}};
  name.is_global = p.accept("::");
  if (name.is_global) result.home = &p.scope->root();
  for (bool has_arguments = false;; result.home = result.meaning.members) {
    const bool is_marked = p.accept("template");
    ast::NamePart part = parse_unqualified(p);
    result.meaning = context == NameContext::member ? Meaning() : look_up(p, result, part);
    if (part.at->is("decltype")) result.meaning = {MeaningKind::type};
    name.parts.push_back(std::move(part));
    if (p.at("<") && (is_marked || opens_arguments(p, name, result.meaning, context))) {
      p.take();
      ast::NamePart& last = name.parts.back();
      last.has_arguments = has_arguments = true;
      p.list_until(">", [&] { last.arguments.push_back(parse_operand(p)); });
    }
    result.end = p.next;
    if (p.at("::") && p.peek(1).is("*")) refuse(*p.next, "a pointer to member");
    if (p.accept("::")) continue;
    if (has_arguments) p.parsed_names[begin] = result;
    return result;
  }
}

const ast::Name& simple_name(Parser& p, const Token& at, std::string_view text) {
  return p.arena.make(ast::Name{false, {{&at, text}}});
}

const ast::Type& named_type(Parser& p, const ast::Name& name) {
  return p.arena.make(
      ast::Type{.kind = ast::Type::Kind::named, .at = name.parts[0].at, .name = &name});
}

ast::Operand parse_operand(Parser& p) {
  ast::Operand operand;
  const Token* begin = p.next;
  if (starts_type(p)) {
    operand.type = &parse_type(p);
    if (at_parameter_list(p)) operand.type = &skip_function_type(p);
    if (!p.at_any(", > ) ...")) {
      operand.type = nullptr;
      p.next = begin;
    }
  }
  if (operand.type == nullptr) operand.expr = &parse_conditional(p);
  operand.is_expansion = p.accept("...");
  return operand;
}

}  // namespace bolt::cl::detail::frontend
