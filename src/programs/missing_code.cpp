#include "programs/missing_code.h"

#include <algorithm>
#include <sstream>

#include "bolt/cl/detail/source/free_operators.h"
#include "programs/blocks.h"
#include "programs/host_text.h"
#include "programs/reached_blocks.h"
#include "programs/scopes.h"

namespace bolt::cl::detail {
namespace {

/// Only the front end can tell for sure, and it refuses what slips through here.
bool has_operator(const CodeList& code, const std::string& type, std::string_view symbol) {
  const std::string name = parts_of(type.substr(0, type.find('<'))).back();
  const bool is_unary = symbol.starts_with('u');
  const auto declares = [&](std::string_view text) {
    return declares_free_operator(text, symbol.substr(is_unary), is_unary ? 1 : 2, name);
  };
  ReachedBlocks reach(UnitId::none);
  for (const Declared& each : declarations_triggered_by(name)) reach.add(*each.block);
  return std::ranges::any_of(code.pieces, declares, device_text) ||
         std::ranges::any_of(reach.blocks(),
                             [&](const Block* block) { return declares(block->reading->text); });
}

}  // namespace

std::string operator_probes::symbols_of(std::uint32_t found) {
  std::string text;
  for (auto symbol = symbols.rbegin(); symbol != symbols.rend(); ++symbol, found >>= 1U) {
    if ((found & 1U) != 0) text.append(text.empty() ? "" : " ").append(*symbol);
  }
  return text;
}

std::string advice_on_type(const std::string& name) {
  return "the type " + name +
         " has no device code: define a struct with BOLT_FUNCTOR or BOLT_DEVICE_CODE, or a lambda "
         "with BOLT_LAMBDA";
}

std::optional<std::string> missing_code_advice(const CodeList& code) {
  if (!code.obstacles.empty()) return code.obstacles.front();
  if (!code.captures_without_code.empty()) {
    const auto& [type, capture] = code.captures_without_code.front();
    return capture + "and " + advice_on_type(type);
  }
  if (!code.types_without_code.empty()) return advice_on_type(code.types_without_code.back());
  for (const auto& [type, symbols] : code.free_operators) {
    std::istringstream list(symbols);
    for (std::string symbol; list >> symbol;) {
      if (has_operator(code, type, symbol)) continue;
      return "the free operator" + symbol.substr(symbol.starts_with('u')) + " of the type " + type +
             " has no device code: define it in BOLT_DEVICE_CODE";
    }
  }
  return std::nullopt;
}

bool cannot_have_code(const CodeList& code) {
  // No text can define a closure, a pointer or a type of the host's standard library.
  return !code.obstacles.empty() ||
         std::ranges::any_of(code.types_without_code, [](const std::string& name) {
           return name.starts_with("std::") || name.starts_with("<lambda") ||
                  name.starts_with("(lambda") || name.starts_with("{lambda") ||
                  name.find('*') != std::string::npos || name.find('(') < name.find('<');
         });
}

}  // namespace bolt::cl::detail
