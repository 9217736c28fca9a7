// The syntax tree. Names are not yet bound, so a template's tree serves all its instances.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "frontend/support/scalars.h"
#include "frontend/support/token.h"

namespace bolt::cl::detail::frontend {
struct NameScope;
}

namespace bolt::cl::detail::frontend::ast {

struct Decl;
struct Expr;
struct Stmt;
struct Type;

/// The names under which special members are declared; no identifier can spell them.
inline constexpr std::string_view constructor_name = "(constructor)";
inline constexpr std::string_view destructor_name = "(destructor)";
inline constexpr std::string_view conversion_name = "(conversion)";
/// Precedes a class template's name in the name of its deduction guides.
inline constexpr std::string_view guide_prefix = "(guide)";

/// A type or an expression. A bare name parsed as an expression may still turn out to be a type.
struct Operand {
  const Type* type = nullptr;
  const Expr* expr = nullptr;
  bool is_expansion = false;
};

struct NamePart {
  const Token* at = nullptr;
  std::string_view text;
  bool has_arguments = false;
  std::vector<Operand> arguments{};
  /// The operand of a leading `decltype(...)`, or the target of `operator T`.
  const Type* type = nullptr;
};

struct Name {
  bool is_global = false;
  std::vector<NamePart> parts;

  const NamePart& last() const { return parts.back(); }
  bool is_qualified() const { return is_global || parts.size() > 1; }
  std::span<const NamePart> qualifier() const { return {parts.data(), parts.size() - 1}; }
};

struct Type {
  enum class Kind : std::uint8_t {
    nothing,
    scalar,
    named,
    automatic,
    decltype_auto,
    decltype_of,
    pointer,
    lvalue_reference,
    rvalue_reference,
    array,
    /// Refused only if a kernel reaches it.
    unsupported,
  };

  Kind kind = Kind::nothing;
  const Token* at = nullptr;
  Qualifiers qualifiers{};
  Scalar scalar = Scalar::signed_int;
  /// A named type, or the concept before an `auto`.
  const Name* name = nullptr;
  const Type* element = nullptr;
  /// The operand of `decltype`, or an array's bound.
  const Expr* expr = nullptr;
  std::string_view construct{};
};

struct Capture {
  const Token* at = nullptr;
  bool by_reference = false;
  const Expr* initializer = nullptr;
  /// `...name = initializer`
  bool is_pack = false;
};

struct Lambda {
  enum class Default : std::uint8_t { none, copy, reference };
  Default by_default = Default::none;
  std::vector<Capture> captures;
  const Decl* call = nullptr;
};

struct Expr {
  enum class Kind : std::uint8_t {
    literal,
    string,
    name,
    self,
    prefix,
    postfix,
    binary,
    conditional,
    /// The callee, then the arguments.
    call,
    subscript,
    /// `op` is `.` or `->`.
    member,
    /// `op` is the cast's keyword, or empty for `(T)x`.
    cast,
    /// `T(...)` or `T{...}`; the one operand is of the next two kinds.
    construct,
    parentheses,
    braces,
    /// `.op = operand` between braces.
    designated,
    /// `op` is `sizeof`, `alignof` or a type trait, applied to `arguments`.
    query,
    pack_size,
    expansion,
    /// Operands as written, with a null one for the `...`.
    fold,
    lambda,
    /// A requires-expression. `lambda` has its parameters, and each operand must be well formed.
    requirements,
    /// Among requirements: the operand must also be true.
    nested_requirement,
  };

  Kind kind = Kind::literal;
  const Token* at = nullptr;
  std::string_view op{};
  std::vector<const Expr*> operands{};
  const Name* name = nullptr;
  const Type* type = nullptr;
  std::vector<Operand> arguments{};
  const Lambda* lambda = nullptr;
  bool is_parenthesised = false;
};

struct Attribute {
  const Token* at = nullptr;
  /// Without namespace and surrounding underscores; `alignas` is `aligned`.
  std::string_view name;
  std::vector<Operand> arguments{};
};

using Attributes = std::vector<Attribute>;

struct Initializer {
  /// Of kind `parentheses` for `T x(a, b)`.
  const Expr* expr = nullptr;
  bool is_direct = false;
};

struct Parameter {
  const Token* at = nullptr;
  std::string_view name{};
  const Type* type = nullptr;
  bool is_pack = false;
  const Expr* fallback = nullptr;
};

struct TemplateParameter {
  enum class Kind : std::uint8_t { type, value, template_name };
  Kind kind = Kind::type;
  std::string_view name{};
  const Type* type = nullptr;
  bool is_pack = false;
  Operand fallback{};
  /// They must hold once all parameters are bound. The last parameter has the requires-clause too.
  std::vector<const Expr*> constraints{};
  /// In a deduction guide, a parameter of the class, to which `T&&` does not forward.
  bool is_of_class = false;

  bool has_fallback() const { return fallback.type != nullptr || fallback.expr != nullptr; }
};

using TemplateHeader = std::vector<TemplateParameter>;

struct MemberInitializer {
  const Name* name = nullptr;
  const Expr* arguments = nullptr;
  bool is_expansion = false;
};

/// `public`, `protected` and `private`.
enum class Access : std::uint8_t { everyone, heirs, members };

struct Base {
  const Type* type = nullptr;
  std::span<const Token> tokens;
  bool is_expansion = false;
  Access access = Access::everyone;
};

struct Body {
  std::vector<MemberInitializer> members;
  const Stmt* block = nullptr;
};

struct Specifiers {
  bool is_static = false;
  bool is_extern = false;
  bool is_constexpr = false;
  bool is_inline = false;
  bool is_explicit = false;
  bool is_mutable = false;
  bool is_friend = false;
  bool is_typedef = false;
  bool is_kernel = false;
  /// The operand of `explicit(...)`.
  const Expr* explicit_if = nullptr;
};

/// What follows a function's name.
struct Signature {
  std::vector<Parameter> parameters;
  Qualifiers qualifiers;
  /// `&`, `&&` or empty.
  std::string_view reference;
  bool has_ellipsis = false;
  bool is_defaulted = false;
  bool is_deleted = false;
  /// The trailing requires-clause.
  const Expr* constraint = nullptr;
  /// Bodies stay tokens until a kernel reaches them: host-only code never has to parse.
  std::span<const Token> body_tokens;
  NameScope* names = nullptr;
  mutable const Body* body = nullptr;
};

struct Decl {
  enum class Kind : std::uint8_t {
    name_space,
    using_namespace,
    using_name,
    using_enum,
    alias,
    record,
    enumeration,
    enumerator,
    function,
    /// `template void f<int>(int);`
    instantiation,
    variable,
    /// `auto [members] = ...`
    bindings,
    assertion,
  };

  Kind kind = Kind::variable;
  const Token* at = nullptr;
  /// The declaration is visible to the tokens after this one.
  const Token* visible_after = nullptr;
  std::span<const Token> tokens{};
  std::string_view identifier{};
  /// The name as written, where it may be qualified or have arguments.
  const Name* name = nullptr;
  /// Outermost first; more than one only for a member defined outside its class.
  std::vector<const TemplateHeader*> headers{};
  Specifiers specifiers{};
  Attributes attributes{};
  /// A variable's or alias's type, a function's result, an enumeration's base.
  const Type* type = nullptr;
  Initializer initializer{};
  Signature signature{};
  /// Of an implicit deduction guide: the members of the class that its parameters may name.
  std::vector<const Decl*> members{};
  std::vector<Base> bases{};
  std::vector<const Type*> friend_classes{};
  /// Of a class's member. The parser of the class sets it.
  mutable Access access = Access::everyone;
  /// A base or a field is private or protected.
  bool hides_data = false;
  /// A variable template whose initialiser is a constraint.
  bool is_concept = false;
  /// `using Bases::name...;`
  bool is_expansion = false;
  bool is_definition = false;
  bool is_union = false;
  bool is_scoped = false;
  /// The members of an unnamed struct or union are found as members of what holds it.
  bool is_transparent = false;
  /// A failed assertion's message.
  std::string_view message{};
  /// A construct outside the dialect, refused only if a kernel needs this declaration.
  std::string_view unsupported{};
  const Token* unsupported_at = nullptr;

  /// Of a class's member.
  bool is_field() const {
    return is_transparent || (kind == Kind::variable && !specifiers.is_static);
  }
};

using Decls = std::vector<const Decl*>;

struct AsmOperand {
  std::string_view constraint;
  const Expr* expr = nullptr;
};

struct Asm {
  bool is_volatile = false;
  /// Without any colon, `%` in the text is an ordinary character.
  bool has_operands = false;
  std::string_view text;
  std::vector<AsmOperand> outputs;
  std::vector<AsmOperand> inputs;
  std::vector<std::string_view> clobbers;
};

struct Stmt {
  enum class Kind : std::uint8_t {
    block,
    expression,
    declaration,
    if_else,
    if_constexpr,
    /// `for` and `while`.
    loop,
    do_while,
    range_for,
    switch_on,
    /// `case expr:`, or `default:` without one.
    case_label,
    label,
    go_to,
    break_out,
    continue_loop,
    return_value,
    assembly,
  };

  Kind kind = Kind::block;
  const Token* at = nullptr;
  /// The condition, range, operand or returned value.
  const Expr* expr = nullptr;
  /// What is declared; for a control statement, the variable of its condition or range.
  Decls declarations{};
  std::vector<const Stmt*> statements{};
  const Stmt* init = nullptr;
  const Expr* step = nullptr;
  const Stmt* body = nullptr;
  const Stmt* otherwise = nullptr;
  std::string_view label{};
  bool is_unrolled = false;
  const Expr* unroll_count = nullptr;
  const Asm* assembly = nullptr;
};

}  // namespace bolt::cl::detail::frontend::ast
