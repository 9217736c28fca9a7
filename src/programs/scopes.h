// Qualified names, such as `a::{anonymous}::b`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bolt::cl::detail {

/// Stands for an unnamed namespace among the parts of a name.
inline constexpr std::string_view unnamed_namespace = "{anonymous}";

/// `scope::name`, or whichever of the two is not empty.
std::string qualified(std::string_view scope, std::string_view name);

/// What `::` parts. Unnamed namespaces may be spelled as any compiler does.
std::vector<std::string> parts_of(std::string_view name);

/// All but the last part.
std::string outer_scope(std::string_view name);

/// `spelling` with each unnamed namespace spelled `unnamed_namespace`.
std::string with_one_unnamed_spelling(std::string_view spelling);

/// As source text would name it.
std::string without_unnamed_namespaces(std::string_view spelling);

/// `text` between the lines that open and close the namespace.
std::string in_namespace(std::string_view scope, std::string_view text);

}  // namespace bolt::cl::detail
