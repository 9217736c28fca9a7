#include "cxx/rivals.h"

#include <algorithm>
#include <concepts>
#include <set>
#include <string>

#include "frontend/prelude/prelude.h"
#include "programs/scopes.h"

namespace bolt::cl::detail::cxx {
namespace {

/// A declaration that takes as many arguments as `function`, each as `type_of(parameter)`.
std::string likeness_of(const Preprocessed& file, const Declarator& function,
                        const std::invocable<Range> auto& type_of) {
  std::string list;
  for (const Range parameter : file.items(function.parameters)) {
    if (parameter.size() == 1 && file.is(parameter.begin, "void")) break;
    if (!list.empty()) list += ", ";
    if (file.find(parameter, "...") < parameter.end) {
      list += "...";
      break;
    }
    list.append(type_of(parameter)).append(file.find(parameter, "=") < parameter.end ? " = 0" : "");
  }
  return "void " + function.path.name + '(' + list + ");";
}

Reached declaration_of(const std::string& name, At at, const std::string& scope, std::string text) {
  return {at, std::move(text), scope, name, "::"};
}

/// The namespace through which code finds the members of `scope`.
std::string without_inline_namespaces(const Outline& outline, std::string scope) {
  const auto is_innermost = [&](const InlineNamespace& each) {
    return qualified(each.outer, each.name) == scope;
  };
  while (std::ranges::any_of(outline.inline_namespaces(), is_innermost)) scope = outer_scope(scope);
  return scope;
}

}  // namespace

std::vector<Reached> rivals_in_libraries(const Preprocessed& file, const frontend::WordSet& names) {
  if (!file.libraries_may_declare(names)) return {};
  const Preprocessed libraries = file.libraries();
  const Outline outline(libraries);
  std::vector<Reached> rivals;
  std::set<std::string> known;
  for (const Entry& entry : outline.entries()) {
    if (entry.shape.kind != Shape::Kind::objects) continue;
    for (const Declarator& each : entry.shape.declarators) {
      const std::string& name = each.path.name;
      if (!each.is_function || !each.path.qualifier.empty() || !names.contains(name)) continue;
      const std::string scope = without_inline_namespaces(outline, entry.scope);
      const bool is_in_sight =
          scope == "std" ? !frontend::prelude_provides(name)
                         : scope.empty() || file.holds({0, file.size()}, parts_of(scope).back());
      const std::string text =
          "[[bolt::hosts_own]] " + likeness_of(libraries, each, [](Range) { return "int"; });
      if (!is_in_sight || !known.insert(scope + text).second) continue;
      const At next = file.first_from(libraries.begin_offset(entry.shape.all.begin));
      rivals.push_back(declaration_of(name, std::max<At>(next, 1) - 1, scope, text));
    }
  }
  return rivals;
}

Reached rival_of_users(const Preprocessed& file, HostTypes& host_types, const Entry& function) {
  const Declarator& declared = function.shape.declarators[0];
  const auto type_of = [&](Range text) {
    const Shape parameter = declaration_at(file, text, Place::parameter);
    if (!host_types.is_taken_as(parameter, function.shape)) return "int";
    const bool needs_lvalue =
        !parameter.is_const && file.find({parameter.type.end, text.end}, "&") < text.end;
    return needs_lvalue ? "std::bolt_hosts_class&" : "std::bolt_hosts_class";
  };
  return declaration_of(declared.path.name, function.shape.all.begin, function.scope,
                        likeness_of(file, declared, type_of));
}

}  // namespace bolt::cl::detail::cxx
