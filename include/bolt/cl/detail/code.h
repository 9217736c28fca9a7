// Device source held as text, on its way from a macro to the front end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bolt::cl::detail {

struct Code {
  std::string text;
  /// The same after the host's macros, if a macro of the library captured it. `text` misses the
  /// user's macros and this holds the host library's internals, so both are kept.
  std::string expanded{};
  std::string file{};
  int line = 0;
  /// The namespace that the text stands in, such as `a::b`.
  std::string scope{};

  friend bool operator==(const Code&, const Code&) = default;
};

/// The code that some types need, in order, each piece once.
struct CodeList {
  void add(Code code);
  /// Notes a type that brought no code, unless the library or a registered definition has it.
  void expect(std::string type_name);
  std::string text() const;

  std::vector<Code> pieces;
  std::vector<std::string> types_without_code;
  /// Some piece comes from an expression that may give other text next time.
  bool may_change = false;
};

/// `code.text` with its namespace, file and line, under a guard against repetition.
std::string guarded_text(const Code& code);

/// A name made of `prefix` and a digest of `code`.
std::string unique_name(std::string_view prefix, const Code& code);

/// Makes `code` available to any device code that mentions `name`.
bool register_definition(std::string_view name, Code code);

/// Makes `code` available to any device code that mentions a name that it declares. `unit` is the
/// main file of the translation unit.
bool register_block(Code code, std::string_view unit);

/// Whether a block defines the type that the host spells `name`.
bool is_defined_in_block(std::string_view name);

/// From now on a plain `float4` in code that the host compiled too is Bolt's, and not OpenCL's.
bool claim_vector_names();

/// The names around a function, such as `a::Class` for the `__PRETTY_FUNCTION__` of its member.
std::string scope_of(std::string_view function);

/// Code that must come ahead of one type's own.
class Dependencies {
 public:
  void add(Code code);
  void add_to(CodeList& list) const;

 private:
  CodeList list_;
};

/// Drops the function or anonymous namespace around a name: device code has neither. A fancy
/// iterator gets its public name.
std::string without_host_scopes(std::string_view spelling);

}  // namespace bolt::cl::detail
