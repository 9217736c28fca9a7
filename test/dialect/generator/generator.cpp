#include "dialect/generator/generator.h"

#include <algorithm>
#include <ranges>

namespace generator {

// The standard's distributions differ from one library to the next.
int Generator::between(int low, int high) {
  return low + static_cast<int>(random_() % static_cast<std::uint64_t>(high - low + 1));
}

std::string Generator::fresh_name(std::string_view prefix) {
  return std::string(prefix) + std::to_string(names_++);
}

Type Generator::any_type() { return scope.is_constant ? integer_type() : pick(types); }

Type Generator::integer_type() {
  const Type type = pick(types);
  return type.is_floating() ? integer_type() : type;
}

std::vector<Type> Generator::some_types(int low, int high) {
  std::vector<Type> list;
  std::generate_n(std::back_inserter(list), between(low, high), [&] { return any_type(); });
  return list;
}

std::optional<Place> Generator::find_place(const std::function<bool(const Place&)>& wanted) {
  std::vector<Place> found;
  std::ranges::copy_if(scope.places, std::back_inserter(found), wanted);
  if (found.empty()) return std::nullopt;
  // Favours what was declared last, so that one statement's result feeds the next.
  const int last = static_cast<int>(found.size()) - 1;
  return found[static_cast<std::size_t>(between(between(0, last), last))];
}

std::optional<Place> Generator::writable_place() { return find_place(&Place::is_writable); }

Value Generator::value() {
  if (scope.expression_depth == 0 || one_in(5)) {
    const auto place = find_place([](const Place&) { return true; });
    return place && !one_in(5) ? Value{place->text, place->type} : literal();
  }
  --scope.expression_depth;
  Value result = apply(scope.values);
  ++scope.expression_depth;
  return result;
}

Value Generator::integer() {
  Value result = value();
  return result.type.is_floating() ? integer() : result;
}

Value Generator::value_for(const Type& type) {
  Value result = value();
  if (!result.type.is_floating() || type.is_floating() || type == bool_type) return result;
  return {fill("convertible($, $)", {result.text, type.is_signed_integer() ? "-128" : "-1"}),
          result.type};
}

Value Generator::within(const Value& value, int bits) {
  if (value.type.is_floating() || value.bits <= bits) return value;
  Value result = one_in(2) ? infix(value, ">>", int_literal(value.bits - bits))
                           : infix(value, pick({"%", "&"}),
                                   int_literal(between(1, (1 << std::min(bits, 20)) - 1)));
  result.bits = bits;
  return result;
}

std::string Generator::arguments(const std::vector<Type>& parameters) {
  std::vector<std::string> list;
  list.reserve(parameters.size());
  for (const Type& type : parameters) list.push_back(value_for(type).text);
  return join(list);
}

std::string Generator::exactly(const Type& type) {
  const Value result = value_for(type);
  return result.type == type ? result.text : fill("($)$", {type.name, result.at(Level::prefix)});
}

std::string Generator::exactly(const std::vector<Type>& list) {
  std::vector<std::string> values;
  values.reserve(list.size());
  for (const Type& type : list) values.push_back(exactly(type));
  return join(values);
}

std::string Generator::effect() { return apply(scope.effects); }

std::string Generator::statements(int low, int high) {
  std::string text;
  for (int n = between(low, high); n > 0; --n) text += apply(scope.statements) + '\n';
  return text;
}

std::string Generator::block() {
  return nested([&] {
    --scope.statement_depth;
    const auto outer_places = std::ssize(scope.places);
    const std::string text = statements(0, 2);
    // Ends by changing something outside the block, so that its work is seen.
    for (Place& place : scope.places | std::views::drop(outer_places)) place.is_writable = false;
    return braced(writable_place() ? text + effect() + ";\n" : text);
  });
}

std::string Generator::parameters(const std::vector<Type>& list) {
  std::vector<std::string> declared;
  for (const Type& type : list) {
    const bool by_value = !one_in(3);
    scope.places.push_back({fresh_name("p"), type, by_value});
    declared.push_back(
        fill(by_value ? "$ $" : "const $& $", {type.name, scope.places.back().text}));
  }
  return join(declared);
}

std::string Generator::body(const Type& result, const std::string& prologue) {
  scope.result = result;
  return braced(fill("$$return $;\n", {prologue, statements(0, 2), value_for(result).text}));
}

std::string Generator::pure_function(const Type& result, const std::vector<Type>& list,
                                     const std::string& specifiers) {
  return in_function([&] { return fill("($)$ $", {parameters(list), specifiers, body(result)}); });
}

void Generator::add_callable(const std::string& callee, const Type& result,
                             const std::vector<Type>& list) {
  scope.values.push_back(
      {6, [=](Generator& g) { return Value{fill("$($)", {callee, g.arguments(list)}), result}; }});
}

std::string Generator::in_function(const std::function<std::string()>& write) {
  return nested([&] {
    scope = {.places = scope.places,
             .values = scope.values,
             .statements = scope.statements,
             .result = std::nullopt,
             .is_constant = scope.is_constant,
             .expression_depth = 2,
             .statement_depth = std::min(scope.statement_depth - 1, 1)};
    for (Place& place : scope.places) place.is_writable = false;
    return write();
  });
}

std::string Generator::run_function() {
  for (const auto& [field, type] :
       std::initializer_list<std::pair<const char*, const char*>>{{"b", "bool"},
                                                                  {"c", "char"},
                                                                  {"sc", "signed char"},
                                                                  {"uc", "unsigned char"},
                                                                  {"s", "short"},
                                                                  {"l", "long long"},
                                                                  {"w", "unsigned long long"},
                                                                  {"d", "double"},
                                                                  {"x", "float"},
                                                                  {"u", "unsigned"},
                                                                  {"big", "int"},
                                                                  {"i", "int"}})
    scope.places.push_back({fill("in.$", {field}), type_named(type), false});
  scope.can_observe = true;

  const Type type = any_type();
  std::string text = fill("$ state = $;\n", {type.name, value_for(type).text});
  scope.places.push_back({"state", type});
  text += statements(4, 6);
  text += fill("SEE($);\n", {value().text});
  int room = 12;
  for (const Place& place : scope.places)
    if (place.is_writable && room-- > 0) text += fill("SEE($);\n", {place.text});
  return "void run(const Input& in, Trace& out) " + braced(text) + '\n';
}

std::string Generator::whole_case() {
  const TextRules rules = joined(joined(declaration_rules(), record_rules()),
                                 joined(template_rules(), hierarchy_rules()));
  std::string text;
  for (int n = between(1, 3); n > 0; --n) text += apply(rules) + '\n';
  return text + run_function();
}

}  // namespace generator
