// What a piece of device C++ declares and mentions, read from its tokens alone. Parsing it would
// need the very definitions that these names are used to find.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace bolt::cl::detail {

using Names = std::set<std::string, std::less<>>;

/// A declaration at namespace scope.
struct Declaration {
  /// The namespace, such as `a::b`; empty for the global one.
  std::string scope;
  /// Empty for a using-directive.
  std::string name;
  /// The names whose mention may call for it: its own, or an operator's operand types.
  Names triggers{};
  /// What tells it from other overloads and specialisations of its name.
  std::string signature{};
  /// Its tokens, if it is a definition.
  std::string definition{};
  /// It promises a function or a class that is defined elsewhere.
  bool is_forward = false;
};

/// The declarations and `#define`s of `text`, which stands in the namespace `scope`.
std::vector<Declaration> declarations_in(std::string_view text, const std::string& scope);

/// The identifiers of `text` that do not follow `.` or `->`.
Names mentions_in(std::string_view text);

/// `scope::name`, or whichever of the two is not empty.
std::string qualified(std::string_view scope, std::string_view name);

}  // namespace bolt::cl::detail
