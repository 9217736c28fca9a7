// What the parser's files share: the cursor, the kinds of names, and the grammar's entry points.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/parse/ast.h"
#include "frontend/support/arena.h"
#include "frontend/support/diagnostics.h"

namespace bolt::cl::detail::frontend {

/// As much about a name as C++'s grammar depends on.
struct Meaning {
  enum class Kind : std::uint8_t {
    unknown,
    value,
    value_template,
    concept_name,
    type,
    type_template,
    name_space
  };
  Kind kind = Kind::unknown;
  NameScope* members = nullptr;
  const Token* visible_after = nullptr;

  bool is_type() const { return kind == Kind::type || kind == Kind::type_template; }
  bool is_template() const {
    return kind == Kind::value_template || kind == Kind::concept_name ||
           kind == Kind::type_template;
  }
};

struct NameScope {
  NameScope* parent = nullptr;
  /// In a class, members declared later are visible too.
  bool is_class = false;
  WordMap<std::vector<Meaning>> names{};
  /// Namespaces and base classes whose names are found here too.
  std::vector<NameScope*> used{};
  /// In the global scope: every name that some class declares as a template.
  WordSet templates{};

  NameScope& root() { return parent == nullptr ? *this : parent->root(); }
  void declare(std::string_view name, Meaning meaning);
  /// Before a `::`, only types and namespaces count.
  Meaning find_member(std::string_view name, const Token& use, bool before_colons = false) const;
  Meaning find(std::string_view name, const Token& use, bool before_colons = false) const;
};

struct ParsedName {
  const ast::Name* name = nullptr;
  Meaning meaning;
  /// The scope that the qualifier names, if the parser can tell.
  NameScope* home = nullptr;
  const Token* end = nullptr;
};

struct Parser {
  const Token* next;
  Arena& arena;
  NameScope* scope;
  /// Between angle brackets, where `>` is not an operator.
  bool in_angles = false;
  /// The first undeclared name of this statement, which is the likely cause of a syntax error.
  const Token* suspect = nullptr;
  Budget budget{"parsing", 256, 1'000'000};
  /// Looking ahead would otherwise parse nested template arguments exponentially often.
  std::unordered_map<const Token*, ParsedName> parsed_names{};

  const Token& peek(std::size_t ahead = 0) const;
  bool at(std::string_view text) const { return next->is(text); }
  bool at_any(std::string_view list) const { return is_among(next->text, list); }
  const Token& take();
  bool accept(std::string_view text);
  const Token& expect(std::string_view text);
  const Token& expect_identifier();
  [[noreturn]] void expected(std::string_view what) const;
  /// Skips from an opening bracket of any shape to just after its partner.
  void skip_brackets();
  NameScope& new_scope() { return arena.make(NameScope{scope}); }

  /// Calls `element` for each item of a comma-separated list, and takes `closer`.
  void list_until(std::string_view closer, auto element) {
    const Override angles(in_angles, closer == ">");
    while (!at(closer)) {
      element();
      if (!accept(",")) break;
    }
    expect(closer);
  }
};

// names.cpp
enum class NameContext : std::uint8_t { expression, type, member };
bool starts_name(const Parser& p);
ParsedName parse_name(Parser& p, NameContext context);
const ast::Name& simple_name(Parser& p, const Token& at, std::string_view text);
const ast::Type& named_type(Parser& p, const ast::Name& name);
/// A template argument, or the operand of `sizeof` and its kin.
ast::Operand parse_operand(Parser& p);

// types.cpp
struct DeclSpecifiers {
  ast::Specifiers flags;
  ast::Attributes attributes;
  /// Null before a constructor or conversion function.
  const ast::Type* type = nullptr;
  NameScope* members = nullptr;
  const Token* virtual_at = nullptr;
};

/// Where a declaration stands and what precedes it.
struct DeclContext {
  enum class Place : std::uint8_t { name_space, record, block };
  Place place;
  ast::Decls& output;
  /// Receives the declared names; the current scope may be that of template parameters.
  NameScope& names;
  ast::Decl* record = nullptr;
  std::vector<const ast::TemplateHeader*> headers{};
  const Token* template_keyword = nullptr;

  /// Two declarations may differ only in their headers' constraints, so their text includes those.
  const Token* begin_or(const Token& first) const {
    return template_keyword != nullptr ? template_keyword : &first;
  }
};

struct Declarator {
  const ast::Type* type = nullptr;
  ParsedName name;
  bool is_pack = false;
};

bool starts_type(Parser& p);
bool starts_declaration(Parser& p);
/// As a statement, `T(a);` declares `a`.
bool declares_parenthesised_name(Parser& p);
void parse_attributes(Parser& p, ast::Attributes& attributes);
void skip_attributes(Parser& p);
DeclSpecifiers parse_specifiers(Parser& p, DeclContext* context = nullptr);
const ast::Type* parse_pointers(Parser& p, const ast::Type* type);
/// Stops before a function's parameters. The name is optional.
Declarator parse_declarator(Parser& p, const ast::Type* type, bool may_have_name);
const ast::Type& parse_decltype(Parser& p);
/// A type without a declarator, which must be present.
const ast::Type* parse_type_specifiers(Parser& p);
const ast::Type& parse_type(Parser& p);

// records.cpp
/// Parses from `struct`, `class`, `union` or `enum`, and returns the name of the type.
const ast::Name& parse_tag(Parser& p, DeclSpecifiers& specifiers, DeclContext* context);

// functions.cpp
const ast::TemplateHeader& parse_template_header(Parser& p);
/// From the opening parenthesis, if there is one, to just before the body.
void parse_signature(Parser& p, ast::Decl& function);
/// From after the opening parenthesis to after the closing one.
void parse_parameters(Parser& p, ast::Decl& function);
/// Returns whether there was a body.
bool skip_body(Parser& p, ast::Decl& function);
const ast::Expr& parse_lambda(Parser& p);

// constraints.cpp
/// `C<type, Arguments...>`, for the type-constraint `C<Arguments...>`.
const ast::Expr& apply_concept(Parser& p, const ast::Name& constraint, const ast::Type& type);
/// Adds a type-constraint to a type parameter.
void constrain(Parser& p, ast::TemplateParameter& parameter, const ast::Name& constraint);
/// What follows the `requires` of a requires-clause.
const ast::Expr& parse_constraint(Parser& p);
const ast::Expr& parse_requires_expression(Parser& p);

// declarations.cpp
ast::Decl& new_decl(Parser& p, ast::Decl::Kind kind, const Token& at);
void mark_unsupported(ast::Decl& decl, const Token& at, std::string_view construct);
void parse_declaration(Parser& p, DeclContext context);
/// One variable without the semicolon, as in a condition or a range-for.
const ast::Decl& parse_single_variable(Parser& p);

// expressions.cpp
ast::Expr& node(Parser& p, ast::Expr::Kind kind, const Token& at,
                std::vector<const ast::Expr*> operands = {});
const ast::Expr& parse_primary(Parser& p);
const ast::Expr& parse_expression(Parser& p);
/// An assignment expression or a braced list.
const ast::Expr& parse_clause(Parser& p);
const ast::Expr& parse_conditional(Parser& p);
/// `(a, b)` or `{a, b}`.
const ast::Expr& parse_list(Parser& p);
/// Adjacent string literals, joined.
std::string_view parse_string(Parser& p);

// statements.cpp
const ast::Stmt& parse_block(Parser& p);

}  // namespace bolt::cl::detail::frontend
