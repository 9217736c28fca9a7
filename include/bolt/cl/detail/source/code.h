// Device source held as text, on its way from a macro to the front end.
#pragma once

#include <compare>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bolt/cl/detail/source/standard_calls.h"
#include "bolt/cl/detail/source/translation_unit.h"

namespace bolt::cl::detail {

/// Rises in the order in which a unit was compiled.
struct SourcePosition {
  /// The `__COUNTER__` of the last macro that captured a text.
  int macro = 0;
  /// Zero for that text itself.
  int token = 0;

  friend auto operator<=>(const SourcePosition&, const SourcePosition&) = default;
};

struct Code {
  std::string text;
  /// The same after the host's macros, if the host compiled it too. The device is given this.
  std::string expanded{};
  std::string file{};
  int line = 0;
  /// The namespace that the text stands in, such as `a::b`.
  std::string scope{};
  /// Set if a macro or bolt-cxx captured the text.
  UnitId unit = UnitId::none;
  SourcePosition position{};
  /// What `#pragma pack` limited alignments to, or 0.
  std::size_t packing = 0;
  StandardCalls standard_calls = 0;
  /// It is a lambda, generic or not, in a function that is no template.
  bool is_outside_templates = false;
  /// bolt-cxx found it. Nobody marked it for the device, so it may be meant for the host alone.
  bool is_unmarked = false;
  /// As in `FoundDeclaration`.
  std::string triggers{};
  std::string declares{};
  bool precedes_math_h = false;
  /// What errors call a text that has no `file`.
  std::string label = "cl_code";

  friend bool operator==(const Code&, const Code&) = default;
};

/// A declaration outside the macros, as bolt-cxx embeds it.
struct FoundDeclaration {
  const char* text;
  const char* file;
  int line;
  const char* scope;
  SourcePosition position;
  std::size_t packing;
  /// The names whose mention calls for it, parted by spaces. If there is none, any mention does.
  const char* triggers;
  /// These two are as in `frontend::Source`.
  const char* declares;
  bool precedes_math_h;
};

/// A class or an enumeration, as the host's compiler knows it.
struct HostType {
  std::string spelling;
  /// As `mangled_name` gives it.
  std::string_view mangled;
  /// One that has the type's definition.
  UnitId unit;
  /// If not, it can have no code that nobody asked for.
  bool is_bytewise = true;
};

/// Stands in for an enumeration that has no device code. It lacks the enumerators.
struct OpaqueEnum {
  std::string name;
  std::string declaration;
  /// Its name in messages.
  std::string spelling;
};

/// The free operators that the host has for a type, and that the device could silently do without.
struct FreeOperators {
  std::string type;
  /// As `frontend::HostOperators::symbols`.
  std::string symbols;
};

/// How the host lays out one of the user's classes.
struct ClassLayout {
  std::string type;
  std::size_t size;
  std::size_t alignment;
  /// Zero for each byte of padding. Empty if the compiler cannot tell.
  std::string (*data_bytes)();
};

/// The code that some types need, in order, each piece once.
struct CodeList {
  void add(Code code);
  /// For a type that brought no code: adds the block that defines it, or notes that it has none.
  void expect(std::string name, const HostType& type);
  /// The same for the types among the template arguments in its spelling.
  void expect_arguments(const HostType& type);
  /// `base` is the underlying type, or empty if the enumerators' range decides it.
  void expect_enum(const HostType& type, bool is_scoped, std::string_view base);
  std::string text() const;

  std::vector<Code> pieces;
  std::vector<std::string> types_without_code;
  /// Reasons, with their cures, why no text at all could bring these types to the device.
  std::vector<std::string> obstacles;
  /// Where lambdas capture some of `types_without_code`, by type.
  std::vector<std::pair<std::string, std::string>> captures_without_code;
  std::vector<OpaqueEnum> opaque_enums;
  std::vector<FreeOperators> free_operators;
  std::vector<ClassLayout> layouts;
  /// The unit of the call, from which templates see the blocks.
  UnitId home = UnitId::none;
  /// Some piece comes from an expression that may give other text next time.
  bool may_change = false;
};

/// `code` with a label for the BOLT_CREATE_CLCODE at this place.
Code string_code(Code code, std::string_view file, int line);

/// `code.text` with its namespace, file and line, under a guard against repetition.
std::string guarded_text(const Code& code);

/// A name made of `prefix` and a digest of `code`.
std::string unique_name(std::string_view prefix, const Code& code);

/// Makes `code` available to the device code that mentions a name that it declares.
struct BlockRegistration {
  explicit BlockRegistration(Code code);
  BlockRegistration(TranslationUnit& unit, std::initializer_list<FoundDeclaration> declarations);
};

/// From now on a plain `float4` in code that the host compiled too is Bolt's, and not OpenCL's.
bool claim_vector_names();

/// The names around a function, such as `a::Class` for the `BOLT_DETAIL_SIGNATURE` of its member.
std::string scope_of(std::string_view function);

/// Code that must come ahead of one type's own.
class Dependencies {
 public:
  void add(Code code);
  void add_to(CodeList& list) const;

 private:
  CodeList list_;
};

/// Drops the function or unnamed namespace around a name. A fancy iterator gets its public name.
std::string without_host_scopes(std::string_view spelling);

/// A spelling in which each template argument that is a value shows its type.
std::string demangled(const char* mangled);

/// The device's name for the enumeration.
std::string enum_name(const HostType& type);

/// Whether a macro gives the device the definition of the enumeration.
bool has_enumerators(const HostType& type);

}  // namespace bolt::cl::detail
