#include "bolt/cl/detail/code.h"

#include <algorithm>
#include <array>
#include <functional>
#include <iomanip>
#include <sstream>
#include <utility>

#include "bolt/cl/lambda.h"
#include "frontend/frontend.h"
#include "frontend/prelude/prelude.h"
#include "programs/blocks.h"
#include "programs/declarations.h"
#include "programs/definitions.h"

namespace bolt::cl::detail {
namespace {

/// Whether every program defines the type: the library's own, OpenCL's, and the prelude's.
bool is_built_in(std::string_view name) {
  if (name.starts_with("bolt::cl::") || name.starts_with("cl_")) return true;
  return name.starts_with("std::") &&
         frontend::prelude_provides(frontend::identifiers_in(name).at(1));
}

std::string without_anonymous_namespaces(std::string_view spelling) {
  std::string name(spelling);
  for (const std::string_view scope : {"{anonymous}::", "(anonymous namespace)::"}) {
    for (auto at = name.find(scope); at != std::string::npos; at = name.find(scope, at)) {
      name.erase(at, scope.size());
    }
  }
  return name;
}

}  // namespace

void CodeList::add(Code code) {
  const auto repeats = [&](const Code& piece) { return is_same_code(piece, code); };
  if (!code.text.empty() && std::ranges::none_of(pieces, repeats))
    pieces.push_back(std::move(code));
}

void CodeList::expect(std::string type_name) {
  if (std::optional<Code> definition = find_definition(type_name)) {
    add(std::move(*definition));
  } else if (const Block* block = block_defining(type_name)) {
    add(block->code);
  } else if (!is_built_in(type_name)) {
    types_without_code.push_back(std::move(type_name));
  }
}

std::string CodeList::text() const {
  std::string text;
  for (const Code& piece : pieces) text += guarded_text(piece) + "\n";
  return text;
}

std::string unique_name(std::string_view prefix, const Code& code) {
  return std::string(prefix) +
         std::to_string(std::hash<std::string>()(code.scope + code.text + code.expanded));
}

std::string guarded_text(const Code& code) {
  if (code.file.empty()) return code.text;
  const std::string guard = unique_name("BOLT_GUARD_", code);
  std::ostringstream file;
  file << std::quoted(code.file);
  std::string text = "#line " + std::to_string(code.line) + " " + file.str() + "\n" + code.text;
  if (!code.scope.empty()) text = "namespace " + code.scope + " {\n" + text + "\n}";
  return "\n#ifndef " + guard + "\n#define " + guard + "\n" + text + "\n#endif\n";
}

bool is_defined_in_block(std::string_view name) { return block_defining(name) != nullptr; }

std::string scope_of(std::string_view function) {
  std::string name = without_anonymous_namespaces(function);
  name.erase(std::min(name.find_first_of("(<"), name.size()));
  name.erase(0, name.rfind(' ') + 1);
  const auto last_separator = name.rfind("::");
  return name.substr(0, last_separator == std::string::npos ? 0 : last_separator);
}

std::string without_host_scopes(std::string_view spelling) {
  std::string name = without_anonymous_namespaces(spelling);
  if (constexpr std::string_view hidden = "bolt::cl::detail::iterators::";
      name.starts_with(hidden)) {
    name.replace(0, hidden.size(), "bolt::cl::");
  }
  for (const std::string_view function_end : {")::", ") const::"}) {
    if (const auto at = name.rfind(function_end); at != std::string::npos) {
      name.erase(0, at + function_end.size());
    }
  }
  return name;
}

LambdaCode lambda_code(std::string_view captures, Code body) {
  std::string parameters;
  std::string members;
  for (const std::string& capture : frontend::identifiers_in(captures)) {
    const std::string type = "bolt_type_of_" + capture;
    parameters += (parameters.empty() ? "class " : ", class ") + type;
    members.append("const ").append(type).append(" ").append(capture).append("; ");
  }
  const std::string name = unique_name("bolt_lambda_", {members + body.text, body.expanded});
  const std::string head = (parameters.empty() ? "" : "template <" + parameters + "> ") +
                           "struct " + name + " { " + members +
                           "decltype(auto) operator()(auto&&... bolt_arguments) const { return [&]";
  const std::string tail = "(static_cast<decltype(bolt_arguments)>(bolt_arguments)...); } };";
  body.text = head + body.text + tail;
  body.expanded = head + body.expanded + tail;
  body.scope = known_namespace(std::move(body.scope));
  return {qualified(body.scope, name), std::move(body)};
}

}  // namespace bolt::cl::detail
