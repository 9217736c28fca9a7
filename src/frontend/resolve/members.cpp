// Member access: fields, `this`, captures and vector components.
#include <algorithm>
#include <bit>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

/// The field that holds a captured variable, or `this` for a null one.
const Expr* find_capture(Scope& scope, const Token& at, const Variable* variable) {
  if (scope.self == nullptr || scope.record == nullptr) return nullptr;
  const auto& captures = scope.record->captures;
  const auto found = std::ranges::find(captures, variable, &Record::Capture::variable);
  if (found == captures.end()) return nullptr;
  return &make_member(scope, at, make_variable(scope, at, *scope.self), found->field);
}

/// One hexadecimal digit for each selected component; empty if `name` selects none.
std::string select_components(std::string_view name, std::size_t width) {
  std::string digits;
  if (is_among(name, "lo hi even odd")) {
    const std::size_t half = std::bit_ceil(width) / 2;
    const std::size_t first = name == "hi" ? half : name == "odd";
    const std::size_t stride = name.size() == 2 ? 1 : 2;
    for (std::size_t i = 0; i < half; ++i)
      digits += hex_digits[std::min(first + i * stride, width - 1)];
    return digits;
  }
  const bool is_numbered = name[0] == 's' || name[0] == 'S';
  for (const char c : name.substr(is_numbered)) {
    const std::size_t index = is_numbered ? hex_digits.find(static_cast<char>(c | ' '))
                                          : std::string_view("xyzw").find(c);
    if (index >= width) return {};
    digits += hex_digits[index];
  }
  return digits;
}

const Expr& swizzle(Scope& scope, const ast::NamePart& name, const Expr& operand) {
  if (name.text == "s") return vector_as_array(scope, operand);
  const Expr& vector = to_glvalue(scope, operand);
  const std::string digits = select_components(name.text, vector.type->count);
  if (!vector_width(digits.size() == 1 ? "" : std::to_string(digits.size()))) {
    ill_formed(*name.at,
               in_quotes(to_string(vector.type)) + " has no component " + in_quotes(name.text));
  }
  const Type type =
      scope.world.types.vector(vector.type->scalar, digits.size()).with(vector.type.qualifiers);
  Expr& part = new_expr(scope, Expr::Kind::swizzle, *name.at, type, {&vector}, vector.category);
  part.text = scope.world.arena.keep(digits);
  part.index = hex_digits.find(digits[0]);
  return part;
}

}  // namespace

const Expr* current_object(Scope& scope, const Token& at) {
  if (scope.self == nullptr) return nullptr;
  return scope.record->is_closure ? find_capture(scope, at, nullptr)
                                  : &make_variable(scope, at, *scope.self);
}

const Expr& refer_to(Scope& scope, const Token& at, Variable& variable) {
  const Expr* captured =
      variable.owner == scope.routine ? nullptr : find_capture(scope, at, &variable);
  return captured != nullptr ? *captured : make_variable(scope, at, variable);
}

const Expr& select_field(Scope& scope, const Token& at, const Expr& whole, const Entity& field) {
  const Expr& object = to_base(scope, whole, field.scope->record->type);
  if (field.holder == nullptr) return make_member(scope, at, object, field.index);
  const Expr& holder = make_member(scope, at, object, field.holder->index);
  return select_field(scope, at, holder, *find_members(holder.type, field.name, at)[0]);
}

const Expr& qualified_object(Scope& scope, const Expr& object, const ast::Name& name) {
  if (!name.is_qualified() || !object.type.is_class()) return object;
  // A plain first name is sought in the object's class before the scope around the expression.
  const ast::NamePart& first = name.parts[0];
  const bool is_member = !name.is_global && !first.has_arguments &&
                         !find_members(object.type, first.text, *first.at).empty();
  const Scope* home = qualifier_scope(is_member ? *record_of(object.type).members : scope, name);
  const bool names_base =
      home->kind == Scope::Kind::record && derives_from(object.type, home->record->type);
  return names_base ? to_base(scope, object, home->record->type) : object;
}

const Expr& resolve_object(Scope& scope, const ast::Expr& access) {
  const Expr& operand = resolve(scope, *access.operands[0]);
  return qualified_object(
      scope, access.op == "->" ? apply_arrow(scope, *access.at, operand) : operand, *access.name);
}

Entities find_accessed(Scope& scope, const Expr& object, const ast::Expr& access) {
  const ast::NamePart& name = access.name->last();
  if (name.text == ast::destructor_name) refuse(*name.at, "calling a destructor");
  Entities found = find_members(object.type, name.text, *name.at);
  if (name.text == ast::conversion_name) {
    const Type wanted = resolve_type(scope, *name.type);
    std::erase_if(found, [&](Entity* each) {
      return each->is_template() || routine_of(*each).result != wanted;
    });
  }
  if (found.empty()) {
    require_lacking_on_host(scope, *name.at, object.type, name.text);
    ill_formed(*name.at,
               in_quotes(to_string(object.type)) + " has no member " + in_quotes(name.text));
  }
  if (found.size() > 1 && found[0]->kind == Entity::Kind::field)
    ill_formed(*name.at, "the name " + in_quotes(name.text) + " is ambiguous");
  return found;
}

const Expr& resolve_member(Scope& scope, const ast::Expr& access, const Expr& object) {
  if (object.type.is_vector()) return swizzle(scope, access.name->last(), object);
  const Entities found = find_accessed(scope, object, access);
  check_access(scope, *access.at, record_of(object.type), *found[0], &object);
  if (found[0]->kind == Entity::Kind::field)
    return select_field(scope, *access.at, object, *found[0]);
  const Expr& member = resolve_entity(scope, found, *access.name);
  return object.has_effects ? builtin_binary(scope, *access.at, ",", object, member) : member;
}

const Expr& vector_as_array(Scope& scope, const Expr& vector) {
  if (vector.kind == Expr::Kind::swizzle) {
    // A swizzle has no address, so the array is a copy, which must not be written.
    const Expr& copy = to_glvalue(scope, make_load(scope, vector));
    return vector_as_array(scope, make_relabel(scope, copy, copy.type.as_const(), copy.category));
  }
  Types& types = scope.world.types;
  const Type array = types.array_of(vector.type.element().with(vector.type.qualifiers),
                                    std::bit_ceil(vector.type->count));
  return apply_cast(scope, *vector.at, "reinterpret_cast", types.reference_to(array),
                    to_glvalue(scope, vector));
}

}  // namespace bolt::cl::detail::frontend
