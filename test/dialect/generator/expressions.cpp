// Rules for expressions over scalars.
#include <algorithm>
#include <bit>
#include <sstream>

#include "dialect/generator/generator.h"

namespace generator {
namespace {

Value with_bits(Value value, int bits) {
  if (value.type.is_signed_integer()) value.bits = std::min(bits, value.type.digits);
  return value;
}

/// The most bits that an operand may have if the operation needs `spare` more. Unsigned arithmetic
/// wraps, and so has no limit.
int room_in(const Type& type, int spare) {
  return type.is_signed_integer() ? type.digits - spare : 64;
}

MaybeValue sum(Generator& g) {
  const Value a = g.value();
  const Value b = g.value();
  const int room = room_in(common_type(a.type, b.type), 1);
  const Value left = g.within(a, room);
  const Value right = g.within(b, room);
  return with_bits(infix(left, g.pick({"+", "-"}), right), std::max(left.bits, right.bits) + 1);
}

MaybeValue product(Generator& g) {
  const Value a = g.value();
  const Value b = g.value();
  const Type type = common_type(a.type, b.type);
  const Value left = g.within(a, room_in(type, 9));
  const Value right = g.within(b, room_in(type, left.bits + 1));
  return with_bits(infix(left, "*", right), left.bits + right.bits + 1);
}

MaybeValue quotient(Generator& g) {
  const Value a = g.value();
  const Value b = g.value();
  const Type type = common_type(a.type, b.type);
  if (type.is_floating()) return infix(a, "/", b);
  const Value dividend = g.within(a, room_in(type, 1));
  return with_bits(infix(dividend, g.pick({"/", "%"}), infix(b, "|", int_literal(1))),
                   dividend.bits + 1);
}

MaybeValue bitwise(Generator& g) {
  const Value a = g.integer();
  const Value b = g.integer();
  return with_bits(infix(a, g.pick({"&", "|", "^"}), b), std::max(a.bits, b.bits));
}

MaybeValue shift(Generator& g) {
  const Value a = g.integer();
  const Value count = infix(g.integer(), "&", int_literal(promoted(a.type).digits > 32 ? 63 : 31));
  return infix(a, g.pick({"<<", ">>"}), count);
}

MaybeValue test(Generator& g) {
  const Value a = g.value();
  const Value b = g.value();
  return infix(a, g.pick({"<", ">", "<=", ">=", "==", "!=", "&&", "||"}), b);
}

MaybeValue unary(Generator& g) {
  const std::string op = g.pick({"-", "-", "+", "~", "!"});
  Value a = op == "~" ? g.integer() : g.value();
  if (op == "-") a = g.within(a, room_in(promoted(a.type), 1));
  const Type type = op == "!" ? bool_type : promoted(a.type);
  return with_bits({op + a.at(Level::postfix), type, Level::prefix}, a.bits + 1);
}

MaybeValue conditional(Generator& g) {
  const Value condition = g.value();
  const Value a = g.value();
  const Value b = g.value();
  return Value{fill("$ ? $ : $", {condition.at(Level::logical_or), a.text, b.text}),
               a.type == b.type ? a.type : common_type(a.type, b.type), Level::conditional};
}

MaybeValue cast(Generator& g) {
  const Type type = g.any_type();
  const Value a = g.value_for(type);
  if (g.one_in(2)) return Value{fill("static_cast<$>($)", {type.name, a.text}), type};
  return Value{fill("($)$", {type.name, a.at(Level::prefix)}), type, Level::prefix};
}

/// Reads a place through a reference to another type.
MaybeValue reference_cast(Generator& g) {
  const auto place =
      g.find_place([](const Place& p) { return p.is_writable && !p.type.is_floating(); });
  if (!place || g.scope.is_constant) return std::nullopt;
  if (g.one_in(2))
    return Value{fill("const_cast<$&>($)", {place->type.name, place->text}), place->type};
  return Value{fill("reinterpret_cast<const unsigned char&>($)", {place->text}),
               type_named("unsigned char")};
}

MaybeValue three_way(Generator& g) {
  const Type type = promoted(g.any_type());
  const Value a{g.exactly(type), type, Level::conditional};
  const Value b{g.exactly(type), type, Level::conditional};
  return Value{fill("(($ <=> $) $ 0)", {a.at(Level::shift), b.at(Level::shift),
                                        g.pick({"<", "<=", "==", "!=", ">", ">="})}),
               bool_type};
}

MaybeValue size_of(Generator& g) {
  return Value{fill("sizeof($)", {g.value().text}), type_named(size_name), Level::prefix};
}

Value floating_literal(Generator& g, const Type& type) {
  const int whole = g.between(0, 99);
  const int fraction = g.between(0, 999);
  return {fill("$.$$$", {std::to_string(whole), std::to_string(fraction),
                         g.pick({"", "", "", "e-3", "e7"}), type.suffix}),
          type};
}

/// Often all ones, or a power of two.
Value integer_literal(Generator& g, const Type& type) {
  const int width = g.one_in(2) ? g.between(1, 8) : type.digits - g.between(0, 1);
  const std::uint64_t ones = ~std::uint64_t{0} >> (64 - width);
  const std::uint64_t number = g.pick(std::array{ones, ones / 2 + 1, ones & g.random_bits()});
  std::ostringstream text;
  text << std::showbase << g.pick(std::array{std::dec, std::dec, std::hex, std::oct}) << number;
  return with_bits({text.str() + type.suffix, type}, static_cast<int>(std::bit_width(number)));
}

}  // namespace

Value Generator::literal() {
  const Type type = any_type();
  if (type == bool_type) return {pick({"true", "false"}), type};
  if (type == type_named("char")) return {pick({"'a'", "'\\n'", "'\\x80'", "'\\377'"}), type};
  if (type.is_floating()) return floating_literal(*this, type);
  return integer_literal(*this, promoted(type));
}

ValueRules expression_rules() {
  return {{6, sum},   {4, product}, {3, quotient},       {3, bitwise},
          {2, shift}, {3, test},    {3, unary},          {2, conditional},
          {3, cast},  {1, size_of}, {1, reference_cast}, {1, three_way}};
}

}  // namespace generator
