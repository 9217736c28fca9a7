// Rules for functions, overloads, constants and namespaces.
#include <algorithm>

#include "dialect/generator/generator.h"

namespace generator {
namespace {

MaybeText function(Generator& g) {
  const std::string name = g.fresh_name("f");
  const Type result = g.any_type();
  const std::vector<Type> list = g.some_types(1, 3);
  std::string text = fill("$$ $$", {g.pick({"", "inline ", "static "}), result.name, name,
                                    g.pure_function(result, list)});
  if (!g.one_in(3)) {
    g.add_callable(name, result, list);
    return text;
  }
  const std::string space = g.fresh_name("space");
  const bool is_opened = g.one_in(2);
  g.add_callable(is_opened ? name : space + "::" + name, result, list);
  return fill("namespace $ $$",
              {space, braced(text + '\n'), is_opened ? fill("\nusing namespace $;", {space}) : ""});
}

MaybeText default_arguments(Generator& g) {
  const std::string name = g.fresh_name("f");
  const Type result = g.any_type();
  const Type first = g.any_type();
  const Type second = g.any_type();
  std::string text = g.in_function([&] {
    const std::string fallback = g.value_for(second).text;
    return fill("$ $($, $ = $) $", {result.name, name, g.parameters({first}),
                                    g.parameters({second}), fallback, g.body(result)});
  });
  g.add_callable(name, result, {first});
  g.add_callable(name, result, {first, second});
  return text;
}

/// In a namespace, with an operator and a function that only argument-dependent lookup finds.
MaybeText scoped_enumeration(Generator& g) {
  const std::string space = g.fresh_name("space");
  const std::string name = g.fresh_name("weigh");
  const Type base = promoted(g.integer_type());
  const Type result = g.any_type();
  const std::string function = g.in_function([&] {
    g.scope.places.push_back({"raw", base});
    return fill(
        "$ $(Kind e) $\n",
        {result.name, name, g.body(result, fill("auto raw = static_cast<$>(e);\n", {base.name}))});
  });
  g.scope.values.push_back(
      {8, [=](Generator& at) {
         const std::string cast = fill("$::Kind($)", {space, at.value_for(base).text});
         const std::string named = fill("$::Kind::$", {space, at.pick({"low", "next", "high"})});
         if (at.one_in(3))
           return Value{fill("($ $ $)", {cast, at.pick({"<", "==", ">="}), named}), bool_type};
         return Value{fill("$($ | $)", {name, cast, named}), result};
       }});
  return fill("namespace $ $",
              {space, braced(fill("enum class Kind : $ { low = $, next, high = next * 2 };\n"
                                  "Kind operator|(Kind a, Kind b) { return Kind(($)a | ($)b); }\n$",
                                  {base.name, std::to_string(g.between(0, 50)), base.name,
                                   base.name, function}))});
}

/// Writes through two references, which a call may bind to one variable.
MaybeText procedure(Generator& g) {
  const std::string name = g.fresh_name("change");
  const std::vector<Type> list = g.some_types(0, 1);
  const Type type = g.any_type();
  std::string text = g.in_function([&] {
    g.scope.places.push_back({"first", type});
    g.scope.places.push_back({"second", type});
    return fill(
        "$& $($& first, $& second$$) $",
        {type.name, name, type.name, type.name, list.empty() ? "" : ", ", g.parameters(list),
         braced(fill("$;\n$return $ ? first : second;\n",
                     {g.effect(), g.statements(1, 2), g.value().at(Level::logical_or)}))});
  });
  g.scope.statements.push_back(
      {6, [=](Generator& at) {
         const std::string own = at.fresh_name("v");
         const std::string initial = at.value_for(type).text;
         at.scope.places.push_back({own, type});
         const auto other =
             at.find_place([&](const Place& p) { return p.is_writable && p.type == type; });
         return fill("$ $ = $;\n$($, $$$) $= 3;",
                     {type.name, own, initial, name, own, other ? other->text : own,
                      list.empty() ? "" : ", ", at.arguments(list), at.pick({"", "/"})});
       }});
  return text;
}

/// No call is ambiguous: either a template takes what matches nothing exactly, or every promoted
/// type has its overload.
MaybeText overloads(Generator& g) {
  const std::string name = g.fresh_name("pick");
  const bool has_template = g.one_in(2);
  std::vector<std::string> lines;
  if (has_template)
    lines.push_back(fill("template <class T> int $(const T&) { return -1; }", {name}));
  for (const Type& type : types) {
    const bool is_needed =
        !has_template && (type.is_floating() ? type == double_type : promoted(type) == type);
    if (is_needed || g.one_in(3))
      lines.push_back(
          fill("int $($) { return $; }",
               {name, fill(g.pick({"$", "const $&"}), {type.name}), std::to_string(lines.size())}));
  }
  g.scope.values.push_back({8, [=](Generator& at) {
                              return Value{fill("$($)", {name, at.value().text}), int_type,
                                           Level::postfix, 4};
                            }});
  return join(lines, "\n");
}

/// A function that runs both in the front end's evaluator and on the device.
MaybeText constant_function(Generator& g) {
  const std::string name = g.fresh_name("folded");
  const std::string constant = g.fresh_name("k");
  const Type result = g.integer_type();
  const std::vector<Type> list{g.integer_type(), g.integer_type()};
  std::string text = g.nested([&] {
    g.scope = Scope();
    g.scope.is_constant = true;
    return fill(
        "constexpr $ $$\nconstexpr auto $ = $($);",
        {result.name, name, g.pure_function(result, list), constant, name, g.arguments(list)});
  });
  g.add_callable(name, result, list);
  g.scope.values.push_back({6, [=](Generator&) { return Value{constant, result}; }});
  return text;
}

/// Lies in constant memory, so a function that takes an item by reference needs another instance.
MaybeText constant_table(Generator& g) {
  const std::string name = g.fresh_name("table");
  const Type type = g.any_type();
  std::string text = g.nested([&] {
    g.scope = Scope();
    g.scope.is_constant = true;
    return fill("constexpr $ $[4] = {$, $, $};",
                {type.name, name, g.exactly(type), g.exactly(type), g.exactly(type)});
  });
  g.scope.values.push_back({6, [=](Generator& at) {
                              return Value{
                                  fill("$[$ & 3]", {name, at.integer().at(Level::bit_and)}), type};
                            }});
  return text;
}

}  // namespace

TextRules declaration_rules() {
  return {{4, function},          {3, procedure},      {2, overloads},
          {3, constant_function}, {1, constant_table}, {2, default_arguments},
          {2, scoped_enumeration}};
}

}  // namespace generator
