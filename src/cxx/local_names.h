// The names that functions, classes and templates declare, and how each can reach the device.
//
// A wrong kind does not compile, since the compiler is given every such name to evaluate. Only a
// name that is missed could change a meaning, so whatever might declare one does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "cxx/host_types.h"

namespace bolt::cl::detail::cxx {

struct FoundLambda;

struct LocalName {
  enum class Kind : std::uint8_t {
    /// It must be captured.
    variable,
    /// A variable whose value the compiler knows, and which is a number or an enumerator.
    constant,
    /// The same, but any function can name it.
    static_constant,
    static_variable,
    member,
    type,
    /// A using-declaration or a namespace alias declares it.
    import,
    /// A class or alias template in a class.
    member_template,
    /// A static function, a static lambda or a variable template in a class.
    static_member,
    /// A member function that needs an object, or has an overload that does.
    method,
    /// A pack, or something else that cannot go to the device.
    hosts_own
  };

  Kind kind = Kind::hosts_own;
  bool is_const = false;
  /// It may be the other of a constant and a variable.
  bool is_guess = false;
  /// A `const` on the object or closure that holds it makes no difference.
  bool is_reference = false;
  bool is_callable = false;
  /// It is an object of a class of the user's that the device cannot have as a whole.
  bool is_hosts_object = false;
  /// If this is a parameter of a deduced type, the name of its function.
  std::string_view parameter_of{};
  /// What it holds, if that is plain to see.
  FoundLambda* lambda = nullptr;
  /// The words of its type, if that is all there is to it.
  Range plain_type{};
  /// For a member, the name of the class that declares it.
  At owner = 0;
  /// How many scopes lie around its own.
  std::size_t level = 0;
};

/// The scopes around a place in a function, without the namespaces.
class LocalNames {
 public:
  explicit LocalNames(const Outline& outline)
      : outline_(outline), file_(outline.file()), host_types_(outline) {}

  /// Closes the scopes that were opened during its life.
  class [[nodiscard]] Scope {
   public:
    explicit Scope(LocalNames& names) : names_(names), level_(names.level()) {
      names.scopes_.emplace_back();
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { names_.scopes_.resize(level_); }

   private:
    LocalNames& names_;
    std::size_t level_;
  };

  /// Whether `type` means the same outside all of them, and is not deduced.
  bool is_plain(Range type) const;

  /// Whether the definition of a class, or of a base of the user's, could not be found.
  bool is_lost() const;

  std::size_t level() const { return scopes_.size(); }

  /// Null for a name at namespace scope.
  const LocalName* find(At at);
  /// The same for a name after `this->`.
  const LocalName* find_member(At at) const;
  /// The bases with unknown members, of the classes in the first `levels` scopes, that would come
  /// before `found`, which is what `find` gave.
  std::vector<Range> bases_that_may_hide(At at, const LocalName* found, std::size_t levels) const;
  LocalName& add(std::string_view name, LocalName meaning);

  /// For a definition outside its class or namespace. Moves `scope` to its namespace.
  void enter(const std::vector<std::string_view>& qualifier, std::string& scope);

  void add_template_parameters(Range head);
  /// With those of its bases. `scope` is its namespace.
  void add_members(const Shape& definition, const std::string& scope);
  /// All but the declarators, each of which is in sight only from its own place on.
  void add_types_and_imports(const Shape& shape);
  LocalName& add_declarator(const Shape& shape, const Declarator& declared, Place place);

  /// The using-declarations and their kin that are in sight of `names`, in order.
  std::vector<Range> usings_for(const std::vector<std::string_view>& names) const;

 private:
  struct Names {
    frontend::WordMap<LocalName> declared;
    /// Each with the name that it brings in, if just one.
    std::vector<std::pair<Range, std::string_view>> usings;
    /// Of a class, the direct bases through which it has members that are unknown.
    std::vector<Range> unknown_bases;
    /// The namespace of a class that has bases.
    std::string name_space;
    /// Such a base, or the class itself, is the user's, and so may well hide any name.
    bool is_lost = false;
  };

  enum class Scalar : std::uint8_t { no, perhaps, real, integer };

  const LocalName* find(std::string_view name, bool only_types) const;
  const LocalName* find_in_unknown_base(At at);
  std::vector<Shape> enter_class(std::string_view name, std::string& scope);
  std::vector<Shape> nested_classes(const std::vector<Shape>& outer, std::string_view name) const;
  LocalName& add_through_class(std::string_view name, LocalName::Kind kind);
  LocalName& add_type(std::string_view name, const Shape& shape);
  void add_base(const Shape& derived, Range base, const std::string& scope);
  bool is_type_parameter(Range item, At name) const;
  Scalar scalar_of(Range type, Range initializer) const;
  bool is_plainly_constant(Range expression) const;

  const Outline& outline_;
  const Preprocessed& file_;
  HostTypes host_types_;
  std::vector<Names> scopes_;
  std::vector<const Shape*> open_bases_;
  /// The direct base whose members are being added.
  Range direct_base_;
  /// The name of the class whose members are being added, or 0.
  At owner_ = 0;
};

}  // namespace bolt::cl::detail::cxx
