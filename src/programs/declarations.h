// What a piece of device C++ declares and mentions, read from its tokens alone. Parsing it would
// need the very definitions that these names are used to find.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace bolt::cl::detail {

using Names = std::set<std::string, std::less<>>;

/// The trigger of a using-directive, and of an operator for any type.
inline constexpr std::string_view any_mention;

/// A declaration at namespace scope.
struct Declaration {
  /// The namespace, such as `a::b`; empty for the global one.
  std::string scope;
  /// Empty for a using-directive.
  std::string name;
  /// The names whose mention may call for it: its own, and the types for which it may be used
  /// without being named, as an operator is.
  Names triggers{};
  /// What tells it from other overloads and specialisations of its name.
  std::string signature{};
  /// Its tokens, if it is a definition.
  std::string definition{};
  /// It promises a function or a class that is defined elsewhere.
  bool is_forward = false;
  /// Of a function that it defines and that another declaration may stand for.
  std::string prototype{};
  /// It is `static` or in an unnamed namespace.
  bool is_private = false;
  /// It defines a function that other units can call without having the definition.
  bool is_linked = false;

  /// A `typedef struct { ... } name` counts too.
  bool defines_type() const {
    return !definition.empty() &&
           (signature.starts_with("type ") || definition.starts_with("typedef "));
  }

  bool conflicts_with(const Declaration& other) const {
    return scope == other.scope && name == other.name && signature == other.signature &&
           !definition.empty() && !other.definition.empty() && definition != other.definition;
  }
};

/// The declarations and `#define`s of `text`, which stands in the namespace `scope`.
std::vector<Declaration> declarations_in(std::string_view text, const std::string& scope);

/// Whether `text` includes a file that the front end would read.
bool includes_users_file(std::string_view text);

/// The identifiers of `text` that do not follow `.` or `->`.
Names mentions_in(std::string_view text);

}  // namespace bolt::cl::detail
