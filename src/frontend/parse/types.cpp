// Specifiers, attributes and declarators.
#include "frontend/parse/parser.h"

namespace bolt::cl::detail::frontend {
namespace {

using TypeKind = ast::Type::Kind;

constexpr std::string_view scalar_words =
    "int float bool void char short long unsigned signed double auto wchar_t char8_t char16_t "
    "char32_t __int128";
constexpr std::string_view type_words =
    "const volatile typename struct class union enum __global __local __constant __private";
constexpr std::string_view declaration_words =
    "static constexpr inline typedef extern explicit mutable friend virtual register consteval "
    "constinit thread_local __kernel";

bool is_keyword_in(const Token& token, std::string_view list) {
  return token.kind == Token::Kind::keyword && is_among(token.text, list);
}

/// OpenCL's unprefixed qualifiers are words only where no name could stand.
bool at_contextual_word(const Parser& p, std::string_view words, bool has_type) {
  if (!p.at_any(words)) return false;
  const Token& following = p.peek(1);
  if (has_type) {
    return following.is_identifier() || is_among(following.text, "* & const volatile");
  }
  if (!following.is_identifier() && following.kind != Token::Kind::keyword) return false;
  return !p.scope->find(p.next->text, *p.next).is_type() ||
         is_keyword_in(following, scalar_words) ||
         (p.scope->find(following.text, following).is_type() &&
          !is_among(p.peek(2).text, "; = , ( )"));
}

bool at_space_word(const Parser& p, bool has_type) {
  return at_contextual_word(p, "global local constant private", has_type);
}

bool accept_qualifier(Parser& p, Qualifiers& qualifiers, bool has_type) {
  if (p.at("const")) {
    qualifiers.is_const = true;
  } else if (p.at("volatile")) {
    qualifiers.is_volatile = true;
  } else if (is_keyword_in(*p.next, "__global __local __constant __private") ||
             at_space_word(p, has_type)) {
    for (const Space space : {Space::in_private, Space::global, Space::local, Space::constant}) {
      if (p.next->text.ends_with(name_of(space))) qualifiers.space = space;
    }
    qualifiers.is_const |= qualifiers.space == Space::constant;
  } else {
    return false;
  }
  p.take();
  return true;
}

bool accept_flag(Parser& p, DeclSpecifiers& specifiers, bool has_type) {
  if (!is_keyword_in(*p.next, declaration_words) && !at_contextual_word(p, "kernel", has_type)) {
    return false;
  }
  const Token& word = p.take();
  if (word.is("thread_local")) refuse(word, "'thread_local'");
  if (word.is("explicit") && p.at("(")) specifiers.flags.explicit_if = &parse_primary(p);
  if (word.is("virtual")) specifiers.virtual_at = &word;
  ast::Specifiers& flags = specifiers.flags;
  flags.is_static |= word.is("static");
  flags.is_extern |= word.is("extern");
  flags.is_constexpr |= word.is("constexpr") || word.is("consteval");
  flags.is_inline |= word.is("inline");
  flags.is_explicit |= word.is("explicit");
  flags.is_mutable |= word.is("mutable");
  flags.is_friend |= word.is("friend");
  flags.is_typedef |= word.is("typedef");
  flags.is_kernel |= word.text.ends_with("kernel");
  return true;
}

/// The keywords of one fundamental type, in any order.
struct ScalarWords {
  std::string_view base;
  std::string_view sign;
  int longs = 0;
  bool is_short = false;

  void add(std::string_view word) {
    if (word == "long") {
      ++longs;
    } else if (word == "short") {
      is_short = true;
    } else {
      (word.ends_with("signed") ? sign : base) = word;
    }
  }

  Scalar integer() const {
    using enum Scalar;
    const bool is_unsigned = sign == "unsigned";
    if (base == "char" && sign.empty()) return plain_char;
    if (base == "char") return is_unsigned ? unsigned_char : signed_char;
    if (is_short) return is_unsigned ? unsigned_short : signed_short;
    if (longs == 0) return is_unsigned ? unsigned_int : signed_int;
    if (longs == 1) return is_unsigned ? unsigned_long : signed_long;
    return is_unsigned ? unsigned_long_long : signed_long_long;
  }

  void describe(Parser& p, ast::Type& type) const {
    type.kind = TypeKind::scalar;
    if (base == "void" || base == "auto") {
      type.kind = base == "void" ? TypeKind::nothing : TypeKind::automatic;
    } else if ((base == "double" && longs > 0) || base.find('_') != std::string_view::npos) {
      type.kind = TypeKind::unsupported;
      type.construct = p.arena.keep(in_quotes(base == "double" ? "long double" : base));
    } else if (base == "float" || base == "double") {
      type.scalar = base == "float" ? Scalar::single : Scalar::native_double;
    } else {
      type.scalar = base == "bool" ? Scalar::boolean : integer();
    }
  }
};

bool at_guide_parameters(Parser& p) {
  const Override position(p.next, p.next);
  p.skip_brackets();
  return p.at("->");
}

bool names_special_member(Parser& p, const ast::Name& name, const DeclContext* context) {
  if (!name.last().at->is_identifier()) return !name.last().at->is("decltype");
  if (context == nullptr || !p.at("(")) return false;
  if (name.parts.size() > 1) return name.last().text == name.qualifier().back().text;
  if (context->place == DeclContext::Place::name_space) return at_guide_parameters(p);
  return context->record != nullptr && name.last().text == context->record->identifier;
}

/// Takes a type's name, unless the name is that of the constructor or operator being declared.
bool accept_named_type(Parser& p, ast::Type& type, DeclSpecifiers& specifiers,
                       DeclContext* context) {
  if (is_keyword_in(*p.next, "struct class union enum")) {
    type.name = &parse_tag(p, specifiers, context);
  } else {
    if (!p.accept("typename") && !p.next->is_identifier() && !p.at_any(":: decltype")) return false;
    const Token* begin = p.next;
    const ParsedName parsed = parse_name(p, NameContext::type);
    if (names_special_member(p, *parsed.name, context)) {
      p.next = begin;
      return false;
    }
    if (parsed.name->last().at->is("decltype")) {
      type = *parsed.name->last().type;
      return true;
    }
    type.name = parsed.name;
    specifiers.members = parsed.meaning.members;
  }
  type.kind = TypeKind::named;
  return true;
}

ast::Attribute parse_attribute(Parser& p) {
  const Token* name = &p.take();
  if (p.accept("::")) name = &p.take();
  ast::Attribute attribute{name, name->text};
  if (name->text.size() > 4 && name->text.starts_with("__") && name->text.ends_with("__")) {
    attribute.name = name->text.substr(2, name->text.size() - 4);
  }
  if (name->is("alignas")) attribute.name = "aligned";
  if (p.accept("(")) p.list_until(")", [&] { attribute.arguments.push_back(parse_operand(p)); });
  return attribute;
}

bool at_attribute(const Parser& p) {
  return p.at("alignas") || p.at("__attribute__") || (p.at("[") && p.peek(1).is("["));
}

const ast::Type* parse_array_bounds(Parser& p, const ast::Type* element) {
  if (!p.at("[") || at_attribute(p)) return element;
  const auto level = p.budget.descend(*p.next);
  if (element == nullptr) p.expected("a type");
  const Override angles(p.in_angles, false);
  auto& array = p.arena.make(ast::Type{TypeKind::array, &p.take()});
  if (!p.at("]")) array.expr = &parse_conditional(p);
  p.expect("]");
  array.element = parse_array_bounds(p, element);
  return &array;
}

/// Tells the `(` of `T (&a)[3]` and `T (*f)(int)` from that of arguments or parameters.
bool at_nested_declarator(Parser& p) {
  if (!p.at("(") || !is_among(p.peek(1).text, "* & &&")) return false;
  const Override position(p.next, p.next);
  p.skip_brackets();
  return p.at("[") || (p.at("(") && p.next[-2].kind != Token::Kind::number);
}

/// `(a)`, `(&a)` or `(a[2])`, before one of `followers`.
bool at_parenthesised_name(Parser& p, std::string_view followers) {
  const Override position(p.next, p.next);
  if (!p.accept("(")) return false;
  while (p.at_any("* & && const")) p.take();
  if (!p.next->is_identifier()) return false;
  p.take();
  while (p.at("[")) p.skip_brackets();
  return p.accept(")") && p.at_any(followers);
}

/// Looks past the name at the cursor to see whether it is used as a type.
bool at_type_name(Parser& p, bool in_statement) {
  if (!p.next->is_identifier() && !p.at_any(":: decltype")) return false;
  if (at_space_word(p, false)) return true;
  if (p.next->is_identifier() && !is_among(p.peek(1).text, ":: <") &&
      p.scope->find(p.next->text, *p.next).kind == Meaning::Kind::value) {
    return false;
  }
  const Override position(p.next, p.next);
  const Meaning meaning = parse_name(p, NameContext::expression).meaning;
  if (p.at("auto")) return true;
  if (meaning.is_type()) return !in_statement || !p.at_any("( {") || at_nested_declarator(p);
  if (meaning.kind != Meaning::Kind::unknown) return false;
  if (p.next->is_identifier() || p.at("const")) return true;
  return p.at_any("* &") && (is_among(p.peek(1).text, ") > , const") || p.peek(2).is("="));
}

}  // namespace

bool starts_type(Parser& p) {
  return is_keyword_in(*p.next, scalar_words) || is_keyword_in(*p.next, type_words) ||
         at_type_name(p, false);
}

bool starts_declaration(Parser& p) {
  if (is_keyword_in(*p.next, scalar_words)) {
    const Override position(p.next, p.next + 1);
    return !p.at_any("( {") || at_nested_declarator(p);
  }
  return is_keyword_in(*p.next, type_words) || is_keyword_in(*p.next, declaration_words) ||
         is_keyword_in(*p.next, "using static_assert namespace alignas __attribute__ private") ||
         at_type_name(p, true);
}

bool declares_parenthesised_name(Parser& p) {
  if (!starts_type(p)) return false;
  const Override position(p.next, p.next);
  parse_type_specifiers(p);
  return at_parenthesised_name(p, "; = ,");
}

void parse_attributes(Parser& p, ast::Attributes& attributes) {
  const auto parse_one = [&] { attributes.push_back(parse_attribute(p)); };
  while (at_attribute(p)) {
    if (p.at("alignas")) {
      parse_one();
      continue;
    }
    const bool is_gnu = p.accept("__attribute__");
    p.expect(is_gnu ? "(" : "[");
    p.expect(is_gnu ? "(" : "[");
    p.list_until(is_gnu ? ")" : "]", parse_one);
    p.expect(is_gnu ? ")" : "]");
  }
}

void skip_attributes(Parser& p) {
  ast::Attributes ignored;
  parse_attributes(p, ignored);
}

DeclSpecifiers parse_specifiers(Parser& p, DeclContext* context) {
  DeclSpecifiers specifiers;
  ast::Type type{TypeKind::nothing, p.next};
  Qualifiers qualifiers;
  ScalarWords words;
  bool has_words = false;
  bool has_name = false;
  for (;;) {
    parse_attributes(p, specifiers.attributes);
    const bool has_type = has_words || has_name;
    if (accept_qualifier(p, qualifiers, has_type) || accept_flag(p, specifiers, has_type)) continue;
    if (!has_name && is_keyword_in(*p.next, scalar_words)) {
      words.add(p.take().text);
      has_words = true;
    } else if (!has_type && accept_named_type(p, type, specifiers, context)) {
      // What stands before `auto` is a concept.
      has_name = !p.at("auto");
    } else {
      break;
    }
  }
  if (has_words) words.describe(p, type);
  type.qualifiers = qualifiers;
  if (has_words || has_name) specifiers.type = &p.arena.make(type);
  return specifiers;
}

const ast::Type* parse_pointers(Parser& p, const ast::Type* type) {
  if (!p.at_any("* & &&")) return type;
  const auto level = p.budget.descend(*p.next);
  if (type == nullptr) p.expected("a type");
  const Token& token = p.take();
  auto& outer = p.arena.make(ast::Type{TypeKind::pointer, &token});
  if (!token.is("*"))
    outer.kind = token.is("&") ? TypeKind::lvalue_reference : TypeKind::rvalue_reference;
  outer.element = type;
  for (;;) {
    if (p.at("__restrict") || at_contextual_word(p, "restrict", true)) {
      p.take();
      outer.qualifiers.is_restrict = true;
    } else if (!accept_qualifier(p, outer.qualifiers, true)) {
      return parse_pointers(p, &outer);
    }
  }
}

Declarator parse_declarator(Parser& p, const ast::Type* type, bool may_have_name) {
  const auto level = p.budget.descend(*p.next);
  type = parse_pointers(p, type);
  if (type != nullptr &&
      (at_nested_declarator(p) || (may_have_name && at_parenthesised_name(p, "; = , {")))) {
    // The suffixes after the parentheses apply first, so the inner type is built on a blank.
    auto& blank = p.arena.make(ast::Type{TypeKind::unsupported, &p.take()});
    const Declarator inner = parse_declarator(p, &blank, may_have_name);
    p.expect(")");
    if (p.at("(")) {
      blank.construct = "a pointer or reference to a function";
      p.skip_brackets();
    } else {
      blank = *parse_array_bounds(p, type);
    }
    return inner;
  }
  Declarator declarator;
  if (may_have_name) {
    declarator.is_pack = p.accept("...");
    if (starts_name(p) || p.at("~")) {
      const Override suspect(p.suspect, p.suspect);
      declarator.name = parse_name(p, NameContext::type);
    }
  }
  declarator.type = parse_array_bounds(p, type);
  return declarator;
}

const ast::Type& parse_decltype(Parser& p) {
  const Override angles(p.in_angles, false);
  auto& type = p.arena.make(ast::Type{TypeKind::decltype_auto, &p.expect("decltype")});
  p.expect("(");
  if (!p.accept("auto")) {
    type.kind = TypeKind::decltype_of;
    type.expr = &parse_expression(p);
  }
  p.expect(")");
  return type;
}

const ast::Type* parse_type_specifiers(Parser& p) {
  const ast::Type* type = parse_specifiers(p).type;
  if (type == nullptr) p.expected("a type");
  return type;
}

const ast::Type& parse_type(Parser& p) {
  return *parse_declarator(p, parse_type_specifiers(p), false).type;
}

}  // namespace bolt::cl::detail::frontend
