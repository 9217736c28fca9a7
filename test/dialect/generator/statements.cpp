// Rules for side effects and for statements.
#include "dialect/generator/generator.h"

namespace generator {
namespace {

/// A writable place, or a choice between two of one type.
std::optional<Place> target(Generator& g) {
  auto a = g.writable_place();
  if (!a || !g.one_in(6)) return a;
  const auto b = g.find_place([&](const Place& p) { return p.is_writable && p.type == a->type; });
  return Place{fill("($ ? $ : $)", {g.value().at(Level::logical_or), a->text, b.value_or(*a).text}),
               a->type};
}

/// Whether adding to any value of the type is defined.
bool cannot_overflow(const Type& type) {
  return !type.is_signed_integer() || type.rank < int_type.rank;
}

MaybeText assignment(Generator& g) {
  const auto place = target(g);
  if (!place) return std::nullopt;
  return fill("$ = $", {place->text, g.value_for(place->type).text});
}

MaybeText compound_assignment(Generator& g) {
  const auto place = target(g);
  if (!place) return std::nullopt;
  const std::string& to = place->text;
  if (place->type.is_floating())
    return fill("$ $= $", {to, g.pick({"+", "-", "*", "/"}), g.value().text});
  const Value operand = g.integer();
  if (cannot_overflow(place->type) && g.one_in(2))
    return fill("$ $= $", {to, g.pick({"+", "-", "*"}), g.within(operand, 14).text});
  if (g.one_in(2)) return fill("$ $= $", {to, g.pick({"&", "|", "^"}), operand.text});
  return fill("$ $= $ & 30 | 1", {to, g.pick({"/", "%", "<<", ">>"}), operand.at(Level::bit_and)});
}

MaybeText increment(Generator& g) {
  const auto place = target(g);
  if (!place || place->type == bool_type || !cannot_overflow(place->type)) return std::nullopt;
  return fill(g.pick({"++$", "--$", "$++", "$--"}), {place->text});
}

MaybeText sequenced_effects(Generator& g) {
  if (!g.writable_place()) return std::nullopt;
  if (g.one_in(2))
    return fill("$ ? (void)($) : (void)($)",
                {g.value().at(Level::logical_or), g.effect(), g.effect()});
  return fill("($, $) $ ($, true)", {g.effect(), g.value().text, g.pick({"&&", "||"}), g.effect()});
}

MaybeText effect_statement(Generator& g) {
  if (!g.writable_place()) return std::nullopt;
  return g.effect() + ';';
}

MaybeText observation(Generator& g) {
  if (!g.scope.can_observe) return std::nullopt;
  if (g.writable_place() && g.one_in(3))
    return fill("SEE($);", {g.apply<std::string>({{1, assignment}, {2, increment}})});
  return fill("SEE($);", {g.value().text});
}

MaybeText variable(Generator& g) {
  const bool is_deduced = g.one_in(4);
  const Type declared = g.any_type();
  const Value initial = is_deduced ? g.value() : g.value_for(declared);
  const bool is_const = g.one_in(6);
  g.scope.places.push_back({g.fresh_name("v"), is_deduced ? initial.type : declared, !is_const});
  return fill("$$ $ = $;", {is_const ? "const " : "", is_deduced ? "auto" : declared.name,
                            g.scope.places.back().text, initial.text});
}

MaybeText declared_like(Generator& g) {
  const Value model = g.value();
  const std::string name = g.fresh_name("v");
  std::string text = fill(
      "std::remove_cvref_t<decltype($)> $ = $;\nstatic_assert(std::is_same_v<decltype($), $>);",
      {model.text, name, g.value_for(model.type).text, name, model.type.name});
  g.scope.places.push_back({name, model.type});
  return text;
}

MaybeText alias(Generator& g) {
  const auto place = target(g);
  if (!place) return std::nullopt;
  const std::string name = g.fresh_name("r");
  const bool is_const = g.one_in(3);
  const bool is_pointer = g.one_in(3);
  g.scope.places.push_back({is_pointer ? "(*" + name + ')' : name, place->type, !is_const});
  return fill(is_pointer ? "$$* $ = &$;" : "$$& $ = $;",
              {is_const ? "const " : "", g.pick({"auto", place->type.name}), name, place->text});
}

MaybeText array(Generator& g) {
  const Type type = g.any_type();
  const std::string name = g.fresh_name("a");
  std::string text = fill("$ $[4] = {$, $};", {type.name, name, g.exactly(type), g.exactly(type)});
  const auto index = g.find_place([](const Place& p) { return !p.type.is_floating(); });
  if (index) g.scope.places.push_back({fill("$[$ & 3]", {name, index->text}), type});
  g.scope.places.push_back({fill("$[$]", {name, g.pick({"0", "1", "3"})}), type});
  return text;
}

MaybeText branch(Generator& g) {
  if (g.scope.statement_depth <= 0) return std::nullopt;
  return fill("if ($) $$", {g.value().text, g.block(), g.one_in(2) ? " else " + g.block() : ""});
}

MaybeText loop(Generator& g) {
  if (g.scope.statement_depth <= 0) return std::nullopt;
  return g.nested([&] {
    const std::string n = g.fresh_name("n");
    const std::string limit = g.integer().at(Level::bit_and);
    g.scope.places.push_back({n, int_type, false});
    g.scope.in_loop = true;
    g.scope.can_observe = false;
    switch (g.between(0, 2)) {
      case 0:
        return fill("for (int $ = $ & 3; $ < 4; ++$) $", {n, limit, n, n, g.block()});
      case 1:
        return fill("int $ = $ & 3;\nwhile ($-- > 0) $", {n, limit, n, g.block()});
      default:
        return fill("int $ = $ & 3;\ndo $ while (++$ < 3);", {n, limit, g.block(), n});
    }
  });
}

MaybeText range_loop(Generator& g) {
  if (g.scope.statement_depth <= 0) return std::nullopt;
  const Type type = g.any_type();
  const std::string range = g.fresh_name("a");
  const std::string text = fill(g.pick({"$ $[3] = {$};\n", "std::array<$, 3> ${$};\n"}),
                                {type.name, range, g.exactly({type, type})});
  const std::string loop = g.nested([&] {
    const std::string item = g.fresh_name("e");
    const std::string declared = g.pick({"auto", "auto&", "auto&&", "const auto&", type.name});
    g.scope.places.push_back({item, type, !declared.starts_with("const")});
    g.scope.in_loop = true;
    g.scope.can_observe = false;
    const std::string change = g.writable_place() ? g.effect() + ";\n" : "";
    return fill("for ($ $ : $) $", {declared, item, range, braced(change + g.block() + '\n')});
  });
  g.scope.places.push_back({range + "[1]", type});
  return text + loop;
}

MaybeText selection(Generator& g) {
  if (g.scope.statement_depth <= 0) return std::nullopt;
  const std::string selector = g.integer().at(Level::bit_and);
  std::string cases;
  for (const char* label : {"case 1", "default", "case 0: case 3"})
    cases += fill("$: $$\n", {label, g.block(), g.one_in(3) ? "" : " break;"});
  return fill("switch ($ & 3) $", {selector, braced(cases)});
}

MaybeText jump(Generator& g) {
  if (g.scope.in_loop) return fill("if ($) $;", {g.value().text, g.pick({"break", "continue"})});
  const std::optional<Type> result = g.scope.result;
  if (!result) return std::nullopt;
  return fill("if ($) return $;", {g.value().text, g.value_for(*result).text});
}

MaybeText pure_lambda(Generator& g) {
  if (g.scope.statement_depth <= 0) return std::nullopt;
  const std::string name = g.fresh_name("f");
  const Type result = g.any_type();
  const std::vector<Type> list = g.some_types(0, 2);
  std::string text =
      fill("auto $ = [$]$;",
           {name, g.pick({"=", "&"}), g.pure_function(result, list, fill(" -> $", {result.name}))});
  g.add_callable(name, result, list);
  return text;
}

/// Names each capture, and takes an `auto` parameter.
MaybeText capturing_lambda(Generator& g) {
  const auto shared = g.writable_place();
  if (g.scope.statement_depth <= 0 || !shared) return std::nullopt;
  const std::string name = g.fresh_name("f");
  const Value initial = g.value();
  const Type parameter = g.any_type();
  const std::string body = g.nested([&] {
    const bool is_constant = g.scope.is_constant;
    g.scope = Scope();
    g.scope.is_constant = is_constant;
    g.scope.expression_depth = 2;
    g.scope.places = {{"given", parameter}, {"own", initial.type}, {"shared", shared->type}};
    return fill("{ $; $; return $; }", {g.effect(), g.effect(), g.value().text});
  });
  std::string text = fill("auto $ = [own = $, &shared = $](auto given) mutable $;",
                          {name, initial.text, shared->text, body});
  for (int call = 0; call < 2; ++call)
    text += fill(g.scope.can_observe ? "\nSEE($($));" : "\n$($);", {name, g.exactly(parameter)});
  return text;
}

/// Changes the variables around it, or its own copies of them.
MaybeText changing_lambda(Generator& g) {
  if (g.scope.statement_depth <= 0 || !g.writable_place()) return std::nullopt;
  const std::string name = g.fresh_name("f");
  const auto place = g.writable_place();
  std::string text = g.nested([&] {
    g.scope.effects = effect_rules();
    return fill("auto $ = $ { $; return $; };",
                {name, g.pick({"[&]", "[=]() mutable"}), g.effect(), g.exactly(place->type)});
  });
  g.scope.effects.push_back({6, [=](Generator&) { return fill("$ = $()", {place->text, name}); }});
  return text;
}

}  // namespace

TextRules effect_rules() {
  return {{4, assignment}, {6, compound_assignment}, {2, increment}, {2, sequenced_effects}};
}

TextRules statement_rules() {
  return {{9, variable},
          {9, effect_statement},
          {5, observation},
          {3, alias},
          {2, array},
          {3, branch},
          {3, loop},
          {1, selection},
          {3, jump},
          {2, pure_lambda},
          {2, changing_lambda},
          {1, capturing_lambda},
          {2, declared_like},
          {2, range_loop}};
}

}  // namespace generator
