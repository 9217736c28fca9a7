// Rules for structs: fields, constructors, methods and operators, and the variables that use them.
#include "dialect/generator/generator.h"

namespace generator {
namespace {

struct Record {
  std::string name;
  std::vector<Place> fields;
  /// Of the constructor; an aggregate has none.
  std::vector<Type> parameters;
  /// `result get(parameter) const` and `Record& set(parameter)`.
  Type result;
  Type parameter;
  std::string op;
};

void add_fields(Generator& g, const Record& record, const std::string& prefix, bool is_writable) {
  for (const Place& field : record.fields)
    g.scope.places.push_back({prefix + field.text, field.type, is_writable});
}

std::string temporary(Generator& g, const Record& record) {
  if (!record.parameters.empty())
    return fill("$($)", {record.name, g.arguments(record.parameters)});
  std::vector<std::string> values;
  for (const Place& field : record.fields) {
    if (g.one_in(5)) break;
    values.push_back(g.exactly(field.type));
  }
  return fill("${$}", {record.name, join(values)});
}

/// Each initialiser may read the fields before its own. They are listed in reverse, which must not
/// change the order in which they run.
std::string constructor(Generator& g, const Record& record) {
  if (record.parameters.empty()) return "";
  return g.in_function([&] {
    const std::string parameters = g.parameters(record.parameters);
    std::vector<std::string> initialisers;
    for (const Place& field : record.fields) {
      initialisers.insert(initialisers.begin(),
                          fill("$($)", {field.text, g.value_for(field.type).text}));
      g.scope.places.push_back(field);
    }
    return fill("$($) : $ $\n", {record.name, parameters, join(initialisers), g.block()});
  });
}

std::string getter(Generator& g, const Record& record) {
  return g.in_function([&] {
    add_fields(g, record, g.pick({"", "this->"}), false);
    return fill("$ get($) const $\n",
                {record.result.name, g.parameters({record.parameter}), g.body(record.result)});
  });
}

std::string setter(Generator& g, const Record& record) {
  return g.in_function([&] {
    add_fields(g, record, g.pick({"", "this->"}), true);
    return fill("$& set($) $\n", {record.name, g.parameters({record.parameter}),
                                  braced(g.effect() + ";\nreturn *this;\n")});
  });
}

std::string binary_operator(Generator& g, const Record& record) {
  return g.in_function([&] {
    const bool is_member = g.one_in(2);
    add_fields(g, record, "other.", false);
    add_fields(g, record, "copy.", true);
    const std::string lines = fill("$;\n$;\nreturn copy;\n", {g.effect(), g.effect()});
    const std::string& name = record.name;
    if (is_member)
      return fill("$ operator$(const $& other) const $\n",
                  {name, record.op, name, braced(name + " copy = *this;\n" + lines)});
    return fill("friend $ operator$($ copy, const $& other) $\n",
                {name, record.op, name, name, braced(lines)});
  });
}

/// Lets expressions read from the objects that `object` writes.
void add_readers(Generator& g, const Record& record,
                 const std::function<std::string(Generator&)>& object) {
  g.scope.values.push_back(
      {4, [=](Generator& at) {
         std::string from = object(at);
         if (at.one_in(3)) from = fill("($ $ $)", {from, record.op, object(at)});
         if (at.one_in(2))
           return Value{fill("$.get($)", {from, at.arguments({record.parameter})}), record.result};
         const Place field = at.pick(record.fields);
         return Value{from + '.' + field.text, field.type};
       }});
}

/// Declares two objects, and lets later effects copy between them and change them.
std::string objects(Generator& g, const Record& record) {
  const std::array names{g.fresh_name("s"), g.fresh_name("s")};
  std::string text = fill("$ $ = $, $ = $;", {record.name, names[0], temporary(g, record), names[1],
                                              g.one_in(2) ? names[0] : temporary(g, record)});
  const auto either = [=](Generator& at) {
    if (!at.one_in(4)) return at.pick(names);
    return fill("($ ? $ : $)", {at.value().at(Level::logical_or), names[0], names[1]});
  };
  for (const std::string& name : names) add_fields(g, record, name + '.', true);
  add_readers(g, record, either);
  g.scope.effects.push_back({6, [=](Generator& at) {
                               return fill("$ = $ $ $",
                                           {either(at), either(at), record.op, either(at)});
                             }});
  g.scope.effects.push_back({6, [=](Generator& at) {
                               return fill("$.set($).set($)",
                                           {either(at), at.arguments({record.parameter}),
                                            at.arguments({record.parameter})});
                             }});
  return text;
}

MaybeText record_definition(Generator& g) {
  Record record{g.fresh_name("Record"), {},           g.some_types(0, 2),
                g.any_type(),           g.any_type(), g.pick({"+", "-", "*", "|", "<<"})};
  std::string members;
  for (const Type& type : g.some_types(1, 4)) {
    record.fields.push_back({g.fresh_name("m"), type});
    members += fill("$ $$;\n", {type.name, record.fields.back().text, g.pick({"", "", " = 1"})});
  }
  for (const auto write : {constructor, getter, setter, binary_operator})
    members += write(g, record);

  add_readers(g, record, [=](Generator& at) { return temporary(at, record); });
  g.scope.statements.push_back({9, [=](Generator& at) { return objects(at, record); }});
  return fill("struct $ $;", {record.name, braced(members)});
}

/// Its copy constructor changes the value, so each copy shows. It converts to its one field.
MaybeText wrapper_definition(Generator& g) {
  const std::string name = g.fresh_name("Wrapper");
  const Type type = g.any_type();
  const std::string constant = g.nested([&] {
    g.scope = Scope();
    g.scope.is_constant = true;
    return g.exactly(int_type);
  });
  const std::string copied = g.in_function([&] {
    g.scope.places = {{"other.held", type, false}, {"shared", int_type, false}};
    return g.value_for(type).text;
  });
  const std::string members = fill(
      "static constexpr int shared = $;\n$ held;\nexplicit $($ given) : held(given) {}\n$(const $& "
      "other) : held($) {}\n"
      "operator $() const { return held; }\nstatic $ take($ copy) { return copy; }\nstatic $ "
      "pass(const $& same) { return take(same); }\n",
      {constant, type.name, name, type.name, name, name, copied, type.name, type.name, name,
       type.name, name});
  g.scope.values.push_back({8, [=](Generator& at) {
                              const std::string object = fill("$($)", {name, at.exactly(type)});
                              if (at.one_in(4)) return Value{name + "::shared", int_type};
                              if (at.one_in(3))
                                return Value{'+' + object, promoted(type), Level::prefix};
                              return Value{
                                  fill("$::$($)", {name, at.pick({"take", "pass"}), object}), type};
                            }});
  return fill("struct $ $;", {name, braced(members)});
}

}  // namespace

TextRules record_rules() { return {{6, record_definition}, {2, wrapper_definition}}; }

}  // namespace generator
