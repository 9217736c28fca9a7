// Types. Equal types share one node, so comparing them is cheap.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "frontend/frontend.h"
#include "frontend/support/scalars.h"
#include "frontend/support/token.h"

namespace bolt::cl::detail::frontend {

struct Class;
struct Entity;
struct TypeNode;

/// An array's qualifiers are kept on the array and reach its elements through `element()`.
struct Type {
  enum class Kind : std::uint8_t {
    nothing,
    null_pointer,
    scalar,
    enumeration,
    vector,
    pointer,
    lvalue_reference,
    rvalue_reference,
    array,
    record,
    /// A template parameter in a pattern, or without an owner a part that cannot be deduced.
    placeholder,
  };

  const TypeNode* node = nullptr;
  Qualifiers qualifiers{};

  auto operator<=>(const Type&) const = default;
  explicit operator bool() const { return node != nullptr; }
  const TypeNode* operator->() const { return node; }

  Type plain() const { return {node}; }
  Type with(Qualifiers more) const {
    return is_reference() ? *this : Type{node, qualifiers | more};
  }
  Type as_const() const { return with({.is_const = true}); }
  Type without_space() const { return {node, {qualifiers.is_const, qualifiers.is_volatile}}; }
  /// What an array holds, a vector is made of, or a pointer or reference refers to.
  Type element() const;
  Type innermost() const { return is_array() ? element().innermost() : *this; }
  Type without_reference() const { return is_reference() ? element() : *this; }

  bool is(Kind kind) const;
  bool is_void() const { return is(Kind::nothing); }
  bool is_arithmetic() const { return is(Kind::scalar); }
  bool is_enum() const { return is(Kind::enumeration); }
  bool is_vector() const { return is(Kind::vector); }
  bool is_pointer() const { return is(Kind::pointer); }
  bool is_reference() const { return is(Kind::lvalue_reference) || is(Kind::rvalue_reference); }
  bool is_array() const { return is(Kind::array); }
  bool is_class() const { return is(Kind::record); }
  /// Arithmetic or an enumeration: held in a `Number`.
  bool is_number() const { return is_arithmetic() || is_enum(); }
  bool is_bool() const;
  bool is_floating() const;
  bool is_integer() const { return is_arithmetic() && !is_floating(); }
};

struct TypeNode {
  Type::Kind kind = Type::Kind::nothing;
  /// Of a scalar, a vector's elements or an enumeration's base.
  Scalar scalar = Scalar::signed_int;
  Type element{};
  /// An array's or vector's length, a pointer's size, or a placeholder's index. An array of unknown
  /// bound has 0.
  std::size_t count = 0;
  /// In a pattern, the placeholder that stands for an array's bound.
  Type bound{};
  Class* record = nullptr;
  /// A placeholder's template header, or the scope that holds an enumeration's members.
  const void* owner = nullptr;
  bool is_dependent = false;
  // Of an enumeration.
  std::string_view name{};
  bool is_scoped = false;
  bool has_fixed_base = false;
  Scalar promoted = Scalar::signed_int;
};

inline bool Type::is(Kind kind) const { return node != nullptr && node->kind == kind; }
inline bool Type::is_bool() const { return is_arithmetic() && node->scalar == Scalar::boolean; }
inline bool Type::is_floating() const {
  return is_arithmetic() && frontend::is_floating(node->scalar);
}
inline Type Type::element() const {
  return is_array() ? node->element.with(qualifiers) : node->element;
}

struct TemplateArgument {
  enum class Kind : std::uint8_t { type, value, template_name, pack };
  Kind kind = Kind::type;
  /// The type, or the value's type. In a pattern a placeholder stands for a value too.
  Type type{};
  Number value{};
  Entity* entity = nullptr;
  std::vector<TemplateArgument> pack{};
  /// In a pattern: stands for any number of arguments.
  bool is_expansion = false;

  bool operator==(const TemplateArgument&) const = default;
  bool is_dependent() const { return type && type->is_dependent; }
};

using TemplateArguments = std::vector<TemplateArgument>;

struct ArgumentsHash {
  std::size_t operator()(const TemplateArguments& arguments) const {
    std::size_t hash = 0;
    for (const TemplateArgument& each : arguments) {
      hash = hash * 0x01000193 + reinterpret_cast<std::uintptr_t>(each.type.node) +
             reinterpret_cast<std::uintptr_t>(each.entity) + each.value.bits + (*this)(each.pack);
    }
    return hash;
  }
};

struct Field {
  std::string_view name;
  Type type;
  std::size_t offset = 0;
  /// What an attribute asked for, or 0.
  std::size_t requested_alignment = 0;
  bool is_packed = false;
  bool is_mutable = false;
  /// A base, or a member with `[[no_unique_address]]`.
  bool may_overlap = false;
};

struct Class {
  std::string_view name;
  const Token* at = nullptr;
  Type type{};
  /// Of a template's instance, with packs flattened and defaults filled in.
  TemplateArguments arguments{};
  bool is_union = false;
  /// `[[bolt::spread]]`: a kernel takes it member by member.
  bool is_spread = false;
  /// `[[bolt::snapshot]]`: its first member is a copy of a variable that the host refers to.
  bool is_snapshot = false;
  bool is_complete = false;
  /// The bases, then the data members.
  std::vector<Field> fields{};
  std::size_t size = 0;
  /// The leading bytes that a derived class leaves to it. The rest may hold that class's members.
  std::size_t data_size = 0;
  std::size_t alignment = 1;
  std::size_t requested_alignment = 0;
  /// What Microsoft's ABI must know to place the class as a base.
  struct {
    std::size_t size = 0;
    bool starts_empty = false;
    bool ends_empty = false;
  } as_base{};

  bool is_empty() const { return is_complete && data_size == 0; }
  bool lends_bytes() const { return data_size < size; }
};

Type void_type();
Type null_pointer_type();
/// Takes `scalar` literally; `Types::scalar` applies the target's choices.
Type scalar_type(Scalar scalar);
inline Type bool_type() { return scalar_type(Scalar::boolean); }
inline Type int_type() { return scalar_type(Scalar::signed_int); }
inline Type size_type() { return scalar_type(Scalar::unsigned_long); }

/// Makes and owns compound types.
class Types {
 public:
  explicit Types(const Target& target) : target_(target) {}

  Type scalar(Scalar scalar) const;
  /// What the keywords or the suffix for `scalar` mean at this place.
  Type written(Scalar scalar, const Token& at) const;
  /// Whether `long` has 32 bits at this place.
  bool narrows_long(const Token& at) const;
  /// The host's keywords for a scalar.
  std::string_view host_name(Scalar scalar) const;
  /// A width of 1 gives the scalar itself.
  Type vector(Scalar scalar, std::size_t width);
  Type pointer_to(Type pointee);
  /// Collapses a reference to a reference.
  Type reference_to(Type referent, Type::Kind kind = Type::Kind::lvalue_reference);
  Type array_of(Type element, std::size_t count, Type bound = {});
  Type placeholder(const void* owner, std::size_t index);
  /// A new type, distinct from every other.
  TypeNode& unique(const TypeNode& node) { return unique_.emplace_back(node); }

 private:
  Type intern(const TypeNode& node);

  const Target& target_;
  std::map<std::tuple<Type::Kind, Type, std::size_t, Type, const void*>, TypeNode> interned_;
  std::deque<TypeNode> unique_;
};

/// Classes must be complete.
std::size_t size_of(Type type);
std::size_t alignment_of(Type type);

/// C++ spelling for messages, cut short where it nests deeply.
std::string to_string(Type type);
std::string to_string(const TemplateArguments& arguments);

}  // namespace bolt::cl::detail::frontend
