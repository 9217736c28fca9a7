#include "frontend/lower/log_sites.h"

#include <span>

#include "frontend/support/diagnostics.h"

namespace bolt::cl::detail::frontend {
namespace {

/// The literal under an argument's conversions.
const Expr* literal_in(const Expr* argument) {
  return argument->operands.empty() ? argument : literal_in(argument->operands[0]);
}

bool is_library_class(Type type, std::string_view name) {
  return type.is_class() && type->record->name == name &&
         type->record->at->location.origin->is_library;
}

/// Empty unless the type is one number.
std::string_view element_name(Type type) {
  if (is_library_class(type, "half")) return "half";
  if (!type.is_number()) return {};
  return type->scalar == Scalar::boolean ? "bool" : traits(type->scalar).opencl_name;
}

LogSite::Value describe_value(const Expr& expr) {
  const Type type = expr.type;
  LogSite::Value value{element_name(type)};
  if (type.is_array() || type.is_vector()) {
    const Type element = type.element();
    const bool is_text =
        type.is_array() && element.is_arithmetic() && traits(element->scalar).cpp_name == "char";
    value = {is_text ? "string" : element_name(element), type->count, type.is_array()};
  } else if (is_library_class(type, "vec")) {
    const TemplateArguments& arguments = type->record->arguments;
    value = {element_name(arguments[0].type), static_cast<std::size_t>(arguments[1].value.bits)};
  }
  if (value.element.empty()) {
    fail(*expr.at,
         "BOLT_ASSERT and BOLT_PRINT take numbers, enumerators, vectors, arrays of numbers and "
         "string literals, not " +
             in_quotes(to_string(type.plain())));
  }
  value.bytes = size_of(type);
  return value;
}

}  // namespace

bool is_logging(const Function& function, std::string_view name) {
  return function.name == name && function.at->location.origin->is_library;
}

bool calls_logging(const Expr& expr, std::string_view name) {
  return expr.kind == Expr::Kind::call && is_logging(*expr.function, name);
}

void LogSites::add(const Expr& record) {
  const Expr& site = record.operand(1);
  if (!calls_logging(site, "log_site") || !indices_.try_emplace(&site, table_.size()).second)
    return;
  const auto text = [&](std::size_t i) { return std::string(literal_in(site.operands[i])->text); };
  LogSite entry{text(1), static_cast<int>(literal_in(site.operands[0])->number.bits), text(2),
                text(3)};
  for (const Expr* value : std::span(record.operands).subspan(2)) {
    entry.values.push_back(describe_value(*value));
  }
  table_.push_back(std::move(entry));
}

std::size_t LogSites::index_of(const Expr& site) const {
  const auto found = indices_.find(&site);
  if (found == indices_.end()) refuse(*site.at, "log_site outside BOLT_ASSERT and BOLT_PRINT");
  return found->second;
}

}  // namespace bolt::cl::detail::frontend
