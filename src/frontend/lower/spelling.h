// OpenCL C for types and constants, and the program-scope declarations that they need.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "frontend/lower/spaces.h"
#include "frontend/print/code.h"
#include "frontend/typed/layout.h"

namespace bolt::cl::detail::frontend {

/// `const` is never spelled: it has been checked, and constructors must write what it covers.
class Spelling {
 public:
  Spelling(const Target& target, Shapes& shapes) : target_(target), shapes_(shapes) {}

  /// Declares `name`, or spells the type alone. A reference becomes a pointer.
  std::string declare(Type type, Spaces spaces, const Token& at, std::string name = {});
  /// Declares a type of the same layout, with integers where `type` has pointers.
  std::string declare_without_pointers(Type type, const Token& at, const std::string& name);
  const std::string& field_name(const Class& record, std::size_t field);
  Code literal(Type type, Number number, const Token& at);
  /// The name of the variable's copy in constant memory.
  const std::string& constant(const Variable& variable);

  bool uses_double() const { return uses_double_; }
  bool uses_half() const { return uses_half_; }
  /// The structs and constants, each after those it needs.
  c::Block declarations();

 private:
  struct Struct {
    std::string name;
    bool is_defined = false;
  };
  using Structs = std::map<std::pair<Class*, Spaces>, Struct>;

  std::string_view scalar_name(Scalar scalar, const Token& at);
  Structs::iterator find_struct(Class& record, Spaces spaces);
  static std::string tag_of(const Structs::value_type& entry);
  using DeclareField = std::function<std::string(const Slot&, const std::string& name)>;
  c::Statement definition_of(const Class& record, std::string tag,
                             const DeclareField& declare_field);
  void define(Structs::iterator entry);
  Code floating_literal(Scalar scalar, double value, const Token& at);
  std::string initializer(Type type, const Constant& value, const Token& at);
  std::string slot_initializer(const Slot& slot, const Constant& whole, const Token& at);

  const Target& target_;
  Shapes& shapes_;
  Structs structs_;
  std::vector<Structs::iterator> struct_order_;
  std::map<const Class*, std::vector<std::string>> field_names_;
  std::map<const Variable*, std::string> constant_names_;
  c::Block definitions_;
  std::map<const Class*, std::string> pointerless_names_;
  c::Block pointerless_definitions_;
  c::Block constants_;
  bool uses_double_ = false;
  bool uses_half_ = false;
};

/// ` __attribute__((aligned(n)))`, or nothing for 0.
std::string alignment_attribute(std::size_t alignment);

}  // namespace bolt::cl::detail::frontend
