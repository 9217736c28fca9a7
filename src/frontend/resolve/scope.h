// The resolver's view of a program: scopes, and entities that are worked out on first use.
#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "frontend/parse/ast.h"
#include "frontend/support/arena.h"
#include "frontend/support/diagnostics.h"
#include "frontend/typed/tree.h"

namespace bolt::cl::detail::frontend {

struct Scope;
struct Routine;

/// A declaration and the scope it was written in.
struct Declared {
  const ast::Decl* decl = nullptr;
  Scope* scope = nullptr;
};

/// A type or template argument list with placeholders for a template's own parameters.
using Pattern = TemplateArguments;

struct Specialization : Declared {
  std::optional<Pattern> pattern{};
};

struct Entity {
  enum class Kind : std::uint8_t {
    name_space,
    /// A class, enumeration, alias or type parameter.
    type,
    class_template,
    alias_template,
    variable_template,
    variable,
    /// An enumerator or the argument of a value parameter.
    constant,
    field,
    function,
    /// An OpenCL function or constant.
    builtin,
    pack,
    /// A using-declaration.
    import,
    /// A structured binding: member or element `index` of `variable`, or all of it if it has a
    /// `type`.
    binding,
  };

  Kind kind = Kind::type;
  std::string_view name{};
  const ast::Decl* decl = nullptr;
  Scope* scope = nullptr;
  /// Null if the entity is visible throughout its scope.
  const Token* visible_after = nullptr;
  bool is_resolving = false;
  /// Of a builtin: it was found where `Origin::precedes_math_h`.
  bool lacks_overloads = false;

  /// Of a function's parameter.
  const ast::Type* written_type = nullptr;
  Type type{};
  Number value{};
  Variable* variable = nullptr;
  Routine* routine = nullptr;
  Scope* members = nullptr;
  /// An enumerator's enumeration, or the unnamed member that holds a field.
  Entity* holder = nullptr;
  /// A field's position.
  std::size_t index = 0;
  /// A pack's elements, what an import names, or a class template's implicit deduction guides.
  std::vector<Entity*> elements{};

  // Of templates.
  /// Earlier declarations, which may give default arguments.
  std::vector<const ast::Decl*> redeclarations{};
  std::vector<Specialization> specializations{};
  std::unordered_map<TemplateArguments, Entity*, ArgumentsHash> instances{};
  /// A function template's parameter types.
  std::optional<Pattern> pattern{};

  bool is_template() const { return decl != nullptr && !decl->headers.empty(); }
};

using Entities = std::vector<Entity*>;

/// A class, with what only the resolver needs. Every `Class` is one.
struct Record : Class {
  struct Capture {
    /// Null for `this`.
    const Variable* variable;
    std::size_t field;
  };

  struct Base {
    Record* record;
    /// It depends on a template parameter, so unqualified lookup passes over it.
    bool is_dependent;
    ast::Access access;
    bool lends_constructors = false;
  };

  /// Whether it is a POD to the ABI, which decides who owns its tail padding. Compilers differ.
  enum class Pod : std::uint8_t { yes, disputed, no };

  /// Null until a definition is known.
  const ast::Decl* decl = nullptr;
  /// The scope around the definition, with any template parameters bound.
  Scope* outer = nullptr;
  Entity* primary = nullptr;
  /// Null until the members are declared.
  Scope* members = nullptr;
  bool is_completing = false;
  bool is_declaring_bases = false;
  /// Parallel to the first `fields`.
  std::vector<Base> bases{};
  /// Its bases and `[[no_unique_address]]` members, with theirs.
  std::size_t overlapping_parts = 0;
  Pod pod = Pod::yes;
  bool has_disputed_tail = false;
  /// Parallel to `fields`; null for a base or a capture.
  std::vector<const ast::Decl*> field_decls{};
  Entities friends{};
  bool has_user_constructor = false;
  bool has_special_members = false;
  bool is_closure = false;
  std::vector<Capture> captures{};
};

inline Record& record_of(Type type) { return static_cast<Record&>(*type->record); }

/// A function, with what only the resolver needs. Every `Function` is one.
struct Routine : Function {
  enum class Special : std::uint8_t {
    none,
    default_constructor,
    copy_constructor,
    move_constructor,
    copy_assignment,
    move_assignment
  };

  /// Null for an implicit member or a built-in.
  const ast::Decl* decl = nullptr;
  /// Holds the parameters.
  Scope* scope = nullptr;
  /// The template of which this is an instance, and its arguments, one for each parameter.
  Entity* primary = nullptr;
  TemplateArguments arguments{};
  /// Parallel to `parameters`.
  std::vector<const ast::Expr*> defaults{};
  /// Set where the compiler writes the body.
  Special special = Special::none;
  /// It does nothing, or copies bytes.
  bool is_trivial = false;
  bool is_deleted = false;
  bool is_explicit = false;
  bool is_constructor = false;
  bool is_defining = false;
  Routine* definition = nullptr;
};

/// One element of a pack expansion. Looking up a pack reveals the length.
struct Expansion {
  std::size_t index = 0;
  std::optional<std::size_t> length{};
};

struct World;

struct Scope {
  enum class Kind : std::uint8_t { name_space, record, block };

  World& world;
  Kind kind = Kind::block;
  Scope* parent = nullptr;
  std::string_view name{};
  WordMap<Entities> entities{};
  /// Using-directives and inline namespaces.
  Entities directives{};
  Expansion* expansion = nullptr;

  // Inherited by nested scopes.
  Record* record = nullptr;
  Routine* routine = nullptr;
  /// The object that `this` points to.
  Variable* self = nullptr;
  /// Inside `namespace [[bolt::bytewise]]`.
  bool is_bytewise = false;
  /// Inside a function that is `[[bolt::keeps_const]]`.
  bool keeps_const = false;
  bool is_templated = false;
  /// Template parameters are bound to placeholders.
  bool is_pattern = false;

  Scope& nested(Kind nested_kind = Kind::block);
  Entity& add(Entity entity);
};

/// All that one translation resolves.
struct World final : Definitions {
  World(Arena& nodes, const Target& device) : arena(nodes), target(device), types(device) {}

  const Function& definition_of(Function& function, const Token& use) override;
  void complete(Class& record, const Token& use) override;
  void require_byte_copies(Class& item, Copying how) override;

  Arena& arena;
  const Target& target;
  Types types;
  Budget budget{"resolving names, templates and constants", 1024, 1'000'000};
  Scope globals{*this, Scope::Kind::name_space};
  /// Function bodies and static members defined apart from their first declaration, by name.
  std::unordered_multimap<std::string_view, Specialization> definitions;
  /// Kernel definitions and explicit instantiations, in order.
  std::vector<Declared> kernels;
  /// Assertions at namespace scope.
  std::vector<Declared> assertions;
  /// As `HostOperators::symbols`.
  std::unordered_map<const TypeNode*, std::string_view> host_operators;
  Unreadable unreadable;
  /// The innermost expression that is being resolved.
  const ast::Expr* resolving = nullptr;
  /// The host's code outside any template that cannot go on before the instance at hand is made.
  const Token* point_of_instantiation = nullptr;
  /// What `require_byte_copies` has seen.
  std::set<std::pair<const Record*, Copying>> byte_copies;
  /// Code is asking whether something would compile, so access and narrowing count.
  bool is_probing = false;
  SortKey sort_key{};
};

}  // namespace bolt::cl::detail::frontend
