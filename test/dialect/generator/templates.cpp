// Rules for templates. Their type parameters stand for any integer type.
#include "dialect/generator/generator.h"

namespace generator {
namespace {

/// A body that starts from an expression whose meaning depends on `T`, the type of `t`.
std::string generic_body(Generator& g, const Type& result) {
  return g.in_function([&] {
    const Type type = g.any_type();
    const std::string prologue =
        fill("$ seed = $;\n", {type.name, g.pick({"t", "~t", "t >> 1", "t < 0", "T(t ^ N)", "T(-1)",
                                                  "t / 3 + N", "sizeof(T) * N", "t > -N"})});
    g.scope.places.push_back({"N", int_type, false});
    g.scope.places.push_back({"seed", type});
    return g.body(result, prologue);
  });
}

std::string small_constant(Generator& g) { return g.pick({"1", "2", "1 + 1", "3", "(7 > 2)"}); }

MaybeText function_template(Generator& g) {
  const std::string name = g.fresh_name("generic");
  const Type result = g.any_type();
  std::string text =
      fill("template <int N = 2, class T>\n$ $($ t) $",
           {result.name, name, g.pick({"T", "const T&", "const T"}), generic_body(g, result)});
  g.scope.values.push_back({8, [=](Generator& at) {
                              const std::string list =
                                  at.one_in(3) ? "" : fill("<$>", {small_constant(at)});
                              return Value{fill("$$($)", {name, list, at.integer().text}), result};
                            }});
  return text;
}

/// Two partial specialisations, and the full one that settles their overlap.
MaybeText class_template(Generator& g) {
  const std::string name = g.fresh_name("Traits");
  const Type result = g.any_type();
  const Type special = g.integer_type();
  const auto definition = [&](const char* header, const std::string& list,
                              const std::string& given) {
    return fill(
        "template <$>\nstruct $$ $;",
        {header, name, list,
         braced(fill("$static $ of(T t) $\n", {given, result.name, generic_body(g, result)}))});
  };
  const std::string given_type = fill("using T = $;\n", {special.name});
  const std::string given_number = "static constexpr int N = 2;\n";
  std::string text =
      join({definition("class T, int N", "", ""), definition("class T", "<T, 2>", given_number),
            definition("int N", fill("<$, N>", {special.name}), given_type),
            definition("", fill("<$, 2>", {special.name}), given_type + given_number)},
           "\n");
  g.scope.values.push_back(
      {8, [=](Generator& at) {
         const Type type = at.one_in(2) ? special : at.integer_type();
         return Value{
             fill("$<$, $>::of($)", {name, type.name, small_constant(at), at.value_for(type).text}),
             result};
       }});
  return text;
}

MaybeText variadic_template(Generator& g) {
  const std::string name = g.fresh_name("pack");
  const std::string lines = fill(
      g.pick({"return (t + 0ull) - (sizeof...(Rest) - ... - rest);\n",
              "return (~rest ^ ... ^ t);\n",
              "unsigned long long sum = t;\n((sum = sum * 31 + rest), ...);\nreturn sum;\n",
              "return ((rest < t) || ...) + (sizeof(Rest) + ... + 0);\n",
              "if constexpr (sizeof...(rest) == 0) return t;\nelse return t - 3 * $(+rest...);\n"}),
      {name});
  g.scope.values.push_back({8, [=](Generator& at) {
                              std::vector<std::string> list;
                              for (int n = at.between(1, 3); n > 0; --n)
                                list.push_back(at.integer().text);
                              return Value{fill("$($)", {name, join(list)}), widest_type};
                            }});
  return fill("template <class T, class... Rest>\nunsigned long long $(T t, $... rest) $",
              {name, g.pick({"Rest", "const Rest&", "Rest&&"}), braced(lines)});
}

/// No call is ambiguous, because each constraint subsumes those before it.
MaybeText constrained_overloads(Generator& g) {
  const std::string name = g.fresh_name("rank");
  std::string constraint = g.pick({"std::integral<T>", "std::floating_point<T>",
                                   "(std::signed_integral<T> || std::floating_point<T>)"});
  std::vector<std::string> lines{fill("int $(auto) { return 0; }", {name})};
  for (int level = 1; level < 4; ++level) {
    const std::string concept_name = g.fresh_name("Concept");
    lines.push_back(fill("template <class T> concept $ = $;", {concept_name, constraint}));
    lines.push_back(fill(g.pick({"int $($ auto) { return $; }",
                                 "template <class T> int $(T) requires $<T> { return $; }"}),
                         {name, concept_name, std::to_string(level)}));
    constraint =
        fill("$<T> && $", {concept_name, g.pick({"(sizeof(T) > 1)", "(sizeof(T) < 8)",
                                                 "std::is_signed_v<T>", "requires(T t) { t % 2; }",
                                                 "requires(T t) { { +t } -> std::same_as<T>; }"})});
  }
  g.scope.values.push_back({8, [=](Generator& at) {
                              return Value{fill("$($)", {name, at.value().text}), int_type,
                                           Level::postfix, 2};
                            }});
  return join(lines, "\n");
}

/// Its arguments are deduced from a constructor or from the fields, and its order is defaulted.
MaybeText deduced_class(Generator& g) {
  const std::string name = g.fresh_name("Two");
  const std::string constructor =
      g.one_in(2) ? fill("$(A x, const B& y) : a(x), b(y) {}\n", {name}) : "";
  g.scope.values.push_back(
      {8, [=](Generator& at) {
         const std::vector<Type> list = at.some_types(2, 2);
         const auto object = [&] { return fill("${$}", {name, at.exactly(list)}); };
         if (at.one_in(2)) return Value{object() + ".b", list[1]};
         return Value{fill("($ $ $)", {object(), at.pick({"<", ">=", "==", "!="}), object()}),
                      bool_type};
       }});
  return fill("template <class A, class B>\nstruct $ $;",
              {name, braced(fill("A a;\nB b;\n$auto operator<=>(const $&) const = default;\n",
                                 {constructor, name}))});
}

}  // namespace

TextRules template_rules() {
  return {{3, function_template},
          {2, class_template},
          {2, variadic_template},
          {2, constrained_overloads},
          {2, deduced_class}};
}

}  // namespace generator
