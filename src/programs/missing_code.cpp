#include "programs/missing_code.h"

#include <algorithm>
#include <utility>

#include "bolt/cl/detail/source/free_operators.h"

namespace bolt::cl::detail {

std::string operator_probes::symbols_of(std::uint32_t own, std::uint32_t left,
                                        std::uint32_t right) {
  std::string text;
  for (auto [mark, found] : {std::pair("", own), std::pair("l", left), std::pair("r", right)}) {
    for (auto symbol = symbols.rbegin(); symbol != symbols.rend(); ++symbol, found >>= 1U) {
      if ((found & 1U) != 0) text.append(text.empty() ? "" : " ").append(mark).append(*symbol);
    }
  }
  return text;
}

namespace {

bool is_closure(std::string_view name) {
  return name.starts_with("<lambda") || name.starts_with("(lambda") || name.starts_with("{lambda");
}

}  // namespace

std::string advice_on_type(const std::string& name) {
  if (is_closure(name)) {
    return "the type " + name +
           " has no device code: write the lambda in the function that calls Bolt and compile with "
           "bolt-cxx, or use BOLT_LAMBDA";
  }
  if (name.starts_with("std::_Mem_fn<") || name.starts_with("std::__mem_fn<"))
    return "a pointer to a member has no device code: use the member in a lambda";
  if (name.starts_with("std::")) return "the type " + name + " has no device code";
  return "the type " + name +
         " has no device code: define it at namespace scope and compile with bolt-cxx, or define a "
         "struct with BOLT_FUNCTOR or BOLT_DEVICE_CODE, or a lambda with BOLT_LAMBDA";
}

std::optional<std::string> missing_code_advice(const CodeList& code) {
  if (!code.obstacles.empty()) return code.obstacles.front();
  if (!code.captures_without_code.empty()) {
    const auto& [type, capture] = code.captures_without_code.front();
    return capture + "and " + advice_on_type(type);
  }
  if (!code.types_without_code.empty()) return advice_on_type(code.types_without_code.back());
  return std::nullopt;
}

bool cannot_have_code(const CodeList& code) {
  // No text can define a closure, a pointer or a type of the host's standard library.
  return !code.obstacles.empty() ||
         std::ranges::any_of(code.types_without_code, [](const std::string& name) {
           return name.starts_with("std::") || is_closure(name) ||
                  name.find('*') != std::string::npos || name.find('(') < name.find('<');
         });
}

}  // namespace bolt::cl::detail
