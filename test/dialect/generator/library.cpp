// Rules for the standard library's functions and containers. Only exact functions can be compared.
#include "dialect/generator/generator.h"

namespace generator {
namespace {

std::string names_of(const std::vector<Type>& list) {
  std::vector<std::string> names;
  names.reserve(list.size());
  for (const Type& type : list) names.emplace_back(type.name);
  return join(names);
}

MaybeValue extremum(Generator& g) {
  const Type type = g.any_type();
  if (g.one_in(4))
    return Value{fill("std::clamp<$>($, 0, 100)", {type.name, g.exactly(type)}), type};
  // The cast ends the reference, which may be to a temporary.
  return Value{fill(g.pick({"($)std::$($)", "($)std::$({$})"}),
                    {type.name, g.pick({"min", "max"}), g.exactly({type, type})}),
               type, Level::prefix};
}

MaybeValue math(Generator& g) {
  if (g.scope.is_constant) return std::nullopt;
  const Value x = g.value();
  if (promoted(x.type).is_signed_integer() && g.one_in(2)) {
    return Value{fill("std::abs($)", {g.within(x, promoted(x.type).digits - 1).text}),
                 promoted(x.type)};
  }
  if (g.one_in(4))
    return Value{fill("std::$($)", {g.pick({"isnan", "isfinite"}), x.text}), bool_type};
  const Type result = x.type.is_floating() ? x.type : double_type;
  // PoCL 3.1 drops the code around `rint` of a constant as large as 2^63.
  if (g.one_in(4))
    return Value{fill("std::$(convertible($, -128))", {g.pick({"round", "rint"}), x.text}), result};
  return Value{fill("std::$($)", {g.pick({"floor", "ceil", "trunc", "fabs", "sqrt"}), x.text}),
               result};
}

MaybeValue limit(Generator& g) {
  const Type type = g.any_type();
  if (g.one_in(3))
    return Value{fill("std::numeric_limits<$>::$", {type.name, g.pick({"digits", "digits10"})}),
                 int_type};
  return Value{
      fill("std::numeric_limits<$>::$()", {type.name, g.pick({"min", "max", "lowest", "epsilon"})}),
      type};
}

MaybeValue fixed_width(Generator& g) {
  static constexpr std::array<std::pair<const char*, const char*>, 4> aliases{
      {{"int8_t", "signed char"},
       {"uint16_t", "unsigned short"},
       {"int64_t", int64_name},
       {"size_t", size_name}}};
  const auto [alias, name] = g.pick(aliases);
  return Value{fill("std::$($)", {alias, g.integer().text}), type_named(name)};
}

MaybeValue complex_part(Generator& g) {
  if (g.scope.is_constant) return std::nullopt;
  const Type type = g.one_in(2) ? double_type : type_named("float");
  const auto part = [&] { return fill("convertible($, -128)", {g.exactly(type)}); };
  const auto number = [&] { return fill("std::complex<$>($, $)", {type.name, part(), part()}); };
  return Value{fill("($ $ $).$()", {number(), g.pick({"+", "-", "*"}),
                                    g.one_in(3) ? part() : number(), g.pick({"real", "imag"})}),
               type};
}

/// A pair, a tuple or an array.
struct Container {
  std::string type;
  std::vector<Type> elements;
};

Container any_container(Generator& g) {
  std::vector<Type> list = g.some_types(1, 3);
  if (g.one_in(4))
    return {fill("std::array<$, $>", {list[0].name, std::to_string(list.size())}),
            std::vector(list.size(), list[0])};
  return {fill("std::$<$>", {list.size() == 2 && !g.one_in(4) ? "pair" : "tuple", names_of(list)}),
          list};
}

/// Declares two containers, and lets later code compare them, exchange them and use their elements.
MaybeText containers(Generator& g) {
  const Container container = any_container(g);
  const std::array names{g.fresh_name("c"), g.fresh_name("c")};
  std::string text =
      fill("$ ${$}, $ = $;", {container.type, names[0], g.exactly(container.elements), names[1],
                              g.one_in(2) ? names[0] : "{}"});
  for (std::size_t i = 0; i < container.elements.size(); ++i) {
    g.scope.places.push_back(
        {fill("std::get<$>($)", {std::to_string(i), g.pick(names)}), container.elements[i]});
  }
  g.scope.values.push_back(
      {4, [=](Generator& at) {
         return Value{fill("($ $ $)", {names[0], at.pick({"<", "<=", "==", ">"}), names[1]}),
                      bool_type};
       }});
  g.scope.effects.push_back({3, [=](Generator& at) {
                               return fill(at.pick({"swap($, $)", "($ = $, 0)"}),
                                           {names[0], names[1]});
                             }});
  return text;
}

MaybeText structured_binding(Generator& g) {
  const Container container = any_container(g);
  const std::string whole = g.fresh_name("c");
  const std::string text =
      fill("$ ${$};\n", {container.type, whole, g.exactly(container.elements)});
  const std::string declared = g.pick({"auto", "auto&", "auto&&", "const auto&"});
  g.scope.places.push_back({fill("std::get<0>($)", {whole}), container.elements[0]});
  std::vector<std::string> names;
  for (const Type& type : container.elements) {
    names.push_back(g.fresh_name("b"));
    g.scope.places.push_back({names.back(), type, !declared.starts_with("const")});
  }
  return text + fill("$ [$] = $;", {declared, join(names), whole});
}

MaybeText exchange(Generator& g) {
  const auto a = g.writable_place();
  if (!a) return std::nullopt;
  const Place b =
      g.find_place([&](const Place& p) { return p.is_writable && p.type == a->type; }).value_or(*a);
  if (g.one_in(2)) return fill("std::swap($, $);", {a->text, b.text});
  return fill("std::tie($, std::ignore, $) = std::make_tuple($, 0, $);",
              {a->text, b.text, g.value_for(b.type).text, g.value_for(b.type).text});
}

}  // namespace

ValueRules library_expression_rules() {
  return {{2, extremum}, {2, math}, {1, limit}, {1, fixed_width}, {1, complex_part}};
}

TextRules library_statement_rules() {
  return {{2, containers}, {1, structured_binding}, {1, exchange}};
}

}  // namespace generator
