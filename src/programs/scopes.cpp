#include "programs/scopes.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "bolt/cl/detail/source/code.h"

namespace bolt::cl::detail {

std::string qualified(std::string_view scope, std::string_view name) {
  return std::string(scope).append(scope.empty() || name.empty() ? "" : "::").append(name);
}

std::vector<std::string> parts_of(std::string_view name) {
  const std::string text = with_one_unnamed_spelling(name);
  std::vector<std::string> parts;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find("::", begin), text.size());
    if (end > begin) parts.push_back(text.substr(begin, end - begin));
    begin = end + 2;
  }
  return parts;
}

std::string outer_scope(std::string_view name) {
  const auto separator = name.rfind("::");
  return std::string(name.substr(0, separator == std::string_view::npos ? 0 : separator));
}

std::string with_one_unnamed_spelling(std::string_view spelling) {
  std::string text(spelling);
  for (const char* other :
       {"(anonymous namespace)", "`anonymous namespace'", "`anonymous-namespace'"})
    boost::replace_all(text, other, unnamed_namespace);
  return text;
}

std::string without_unnamed_namespaces(std::string_view spelling) {
  return boost::replace_all_copy(with_one_unnamed_spelling(spelling),
                                 std::string(unnamed_namespace) + "::", "");
}

std::string in_namespace(std::string_view scope, std::string_view text) {
  std::string opening;
  std::string closing;
  for (const std::string& part : parts_of(scope)) {
    opening += "namespace " + (part == unnamed_namespace ? "" : part) + " {\n";
    closing += "\n}";
  }
  return opening.append(text).append(closing);
}

std::string scope_of(std::string_view function) {
  std::string name = with_one_unnamed_spelling(function);
  name.erase(std::min(name.find_first_of("(<"), name.size()));
  name.erase(0, name.find_last_of(" *&") + 1);
  return outer_scope(name);
}

}  // namespace bolt::cl::detail
