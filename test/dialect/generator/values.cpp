#include "dialect/generator/values.h"

#include <algorithm>
#include <map>

namespace generator {

const Type& type_named(std::string_view name) {
  return *std::ranges::find_if(types, [&](const Type& type) { return type.name == name; });
}

Type promoted(const Type& type) { return type.rank < int_type.rank ? int_type : type; }

Type common_type(const Type& a, const Type& b) {
  Type high = promoted(a);
  Type low = promoted(b);
  if (high.rank < low.rank) std::swap(high, low);
  if (!high.is_signed_integer() || high.digits >= low.digits) return high;
  return high == int_type ? unsigned_type : type_named(std::string("unsigned ") + high.name);
}

Value infix(const Value& a, std::string_view op, const Value& b) {
  using enum Level;
  static const std::map<std::string_view, Level> levels{
      {"||", logical_or}, {"&&", logical_and}, {"|", bit_or},   {"^", bit_xor},  {"&", bit_and},
      {"==", equality},   {"!=", equality},    {"<", relation}, {">", relation}, {"<=", relation},
      {">=", relation},   {"<<", shift},       {">>", shift},   {"+", sum},      {"-", sum},
      {"*", product},     {"/", product},      {"%", product}};
  const Level level = levels.at(op);
  const auto tighter = static_cast<Level>(static_cast<int>(level) + 1);
  Type type = level == shift ? promoted(a.type) : common_type(a.type, b.type);
  if (level <= logical_and || level == equality || level == relation) type = bool_type;
  return {fill("$ $ $", {a.at(level), std::string(op), b.at(tighter)}), type, level};
}

Value int_literal(int value) { return {std::to_string(value), int_type}; }

std::string fill(std::string_view pattern, std::initializer_list<std::string> parts) {
  std::string text;
  const std::string* part = parts.begin();
  for (const char c : pattern) {
    if (c == '$') {
      text += *part++;
    } else {
      text += c;
    }
  }
  return text;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : separator).append(part);
  return text;
}

std::string braced(std::string_view lines) {
  std::string text = "{\n";
  for (const char c : lines) {
    if (text.back() == '\n') text += "  ";
    text += c;
  }
  return text + '}';
}

}  // namespace generator
