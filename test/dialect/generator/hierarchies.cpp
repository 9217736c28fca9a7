// Rules for inheritance: trees of classes that are empty, plain or padded, in any order.
#include "dialect/generator/generator.h"

namespace generator {
namespace {

/// A class with all that it inherits. Each base but `Tag` occurs once, so names are unambiguous.
struct Family {
  std::string name;
  std::vector<std::string> ancestors{};
  std::vector<Place> fields{};
  /// Each is `text(type) const` and gives that type.
  std::vector<Place> methods{};
};

void inherit(Family& heir, const Family& base) {
  heir.ancestors = joined(joined(heir.ancestors, base.ancestors), {base.name});
  heir.fields = joined(heir.fields, base.fields);
  heir.methods = joined(heir.methods, base.methods);
}

std::string method(Generator& g, Family& family) {
  const Place added{g.fresh_name("method"), g.any_type()};
  std::string text = g.in_function([&] {
    for (const Place& field : family.fields)
      g.scope.places.push_back({field.text, field.type, false});
    for (const Place& earlier : family.methods)
      g.add_callable(earlier.text, earlier.type, {earlier.type});
    return fill("$ $$\n",
                {added.type.name, added.text, g.pure_function(added.type, {added.type}, " const")});
  });
  family.methods.push_back(added);
  return text;
}

/// Appends the definitions of a class and its bases to `text`. A constructor or a default member
/// initialiser opens a class's tail padding to its heirs.
Family define_family(Generator& g, const std::string& tag, int depth, std::string& text) {
  Family family{g.fresh_name("Class")};
  std::vector<std::string> bases;
  std::vector<std::string> initialisers;
  for (int n = depth == 0 ? 0 : g.between(1, 2); n > 0; --n) {
    const Family base = define_family(g, tag, g.between(0, depth - 1), text);
    inherit(family, base);
    bases.push_back(base.name);
    initialisers.push_back(base.name + "()");
  }
  if (bases.empty() && g.one_in(3)) bases.push_back(tag);
  std::string members;
  // Without an initialiser, the attribute would make compilers disagree on the tail padding.
  if (g.one_in(6))
    members +=
        fill(g.pick({"$ $;\n", "[[no_unique_address]] $ ${};\n"}), {tag, g.fresh_name("tag")});
  for (const Type& type : g.some_types(depth == 2 ? 1 : 0, 2)) {
    family.fields.push_back({g.fresh_name("m"), type});
    members += fill("$ $$;\n", {type.name, family.fields.back().text, g.pick({"", "", " = 1"})});
    initialisers.push_back(
        fill("$($)", {family.fields.back().text, std::to_string(g.between(0, 99))}));
  }
  if (!initialisers.empty() && g.one_in(2))
    members += fill("$() : $ {}\n", {family.name, join(initialisers)});
  if (g.one_in(3)) members += method(g, family);
  text += fill("struct $$$ $;\n",
               {family.name, bases.empty() ? "" : " : ", join(bases), braced(members)});
  return family;
}

Value read(Generator& g, const Family& family, const std::string& object) {
  const Place field = g.pick(family.fields);
  if (!family.methods.empty() && g.one_in(2)) {
    const Place called = g.pick(family.methods);
    return {fill("$.$($)", {object, called.text, g.arguments({called.type})}), called.type};
  }
  if (g.one_in(2))
    return {fill("((const char*)&$.$ - (const char*)&$)", {object, field.text, object}),
            type_named(int64_name)};
  return {fill("static_cast<const $*>((const $*)&$)->$",
               {family.name, g.pick(family.ancestors), object, field.text}),
          field.type};
}

/// Declares two objects, and lets later effects assign one's bases to the other's.
std::string objects(Generator& g, const Family& family) {
  const std::array names{g.fresh_name("h"), g.fresh_name("h")};
  std::string text = fill("$ ${}, ${};\n", {family.name, names[0], names[1]});
  for (const Place& field : family.fields)
    text += fill("$.$ = $;\n", {g.pick(names), field.text, g.value_for(field.type).text});
  const auto slice = [=](Generator& at) {
    return fill("static_cast<$&>($) = $", {at.pick(family.ancestors), names[0], names[1]});
  };
  text += slice(g) + ';';
  if (g.scope.can_observe) text += fill("\nSEE(sizeof $);", {names[0]});
  for (const Place& field : family.fields)
    g.scope.places.push_back({names[0] + '.' + field.text, field.type});
  g.scope.effects.push_back({4, slice});
  g.scope.values.push_back({8, [=](Generator& at) { return read(at, family, at.pick(names)); }});
  return text;
}

MaybeText hierarchy(Generator& g) {
  const std::string tag = g.fresh_name("Tag");
  std::string text = fill("struct $$ {};\n", {g.pick({"", "", "", "alignas(4) "}), tag});
  const Family family = define_family(g, tag, 2, text);
  text.pop_back();
  g.scope.statements.push_back({20, [=](Generator& at) { return objects(at, family); }});
  return text;
}

}  // namespace

TextRules hierarchy_rules() { return {{7, hierarchy}}; }

}  // namespace generator
