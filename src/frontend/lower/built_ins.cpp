#include "frontend/lower/built_ins.h"

#include <string_view>
#include <vector>

#include "frontend/lower/device_scope.h"
#include "frontend/print/code.h"

namespace bolt::cl::detail::frontend {
namespace {

/// A qualifier is part of the name under which the driver's library has the function.
std::string_view pointee_qualifier(std::string_view function) {
  if (function.starts_with("atom")) return " volatile ";
  return function.starts_with("vload") || function == "prefetch" ? " const " : " ";
}

}  // namespace

void BuiltIns::add(const Expr& call, const std::function<std::string(Type)>& spell) {
  is_complete_ &= call.text != "printf" && !is_device_scoped(call.text);
  if (!is_complete_ || call.text.starts_with("as_")) return;  // Those are macros.
  // Where a pointer points is not yet certain, and a declaration that is not used does no harm.
  for (const std::string space : {"__global", "__local", "__private", "__constant"}) {
    std::vector<std::string> parameters;
    for (const Expr* operand : call.operands) {
      const Type type = operand->type;
      parameters.push_back(type.is_pointer() ? space + std::string(pointee_qualifier(call.text)) +
                                                   spell(type.element()) + '*'
                                             : spell(type));
    }
    add(spell(call.type) + ' ' + std::string(call.text) + '(' +
        (parameters.empty() ? "void" : c::join(parameters)) + ')');
  }
}

std::string BuiltIns::text() const {
  std::string text;
  for (const std::string& each : declarations_)
    text += "__attribute__((overloadable)) " + each + ";\n";
  return is_complete_ ? text : "";
}

}  // namespace bolt::cl::detail::frontend
