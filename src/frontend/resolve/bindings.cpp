// Structured bindings.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

/// The member `name` of `std::trait<arguments>`; null if there is no such class or member.
Entity* trait_member(Scope& scope, const Token& at, std::string_view trait,
                     TemplateArguments arguments, std::string_view name) {
  const Entities primary = find_standard(scope, trait);
  if (primary.empty()) return nullptr;
  const Type type = instantiate(*primary[0], std::move(arguments), at).type;
  const Entities found =
      is_defined(record_of(type), at) ? find_members(type, name, at) : Entities();
  return found.empty() ? nullptr : found[0];
}

std::optional<std::size_t> tuple_size(Scope& scope, const Token& at, Type type) {
  Entity* value = type.is_class()
                      ? trait_member(scope, at, "tuple_size", {{.type = type.plain()}}, "value")
                      : nullptr;
  if (value == nullptr) return std::nullopt;
  return require_constant(
             scope, to_value(scope, resolve_entity(scope, {value}, {false, {{&at, "value"}}})))
      .number.bits;
}

/// Makes the binding a reference to what `get` gives.
void bind_through_get(Scope& scope, Entity& binding, std::vector<const Stmt*>& output) {
  const Token& at = *binding.decl->at;
  const Expr& whole = make_variable(scope, at, *binding.variable);
  const TemplateArguments index{{TemplateArgument::Kind::value, size_type(), {binding.index}}};
  Entity* element = trait_member(scope, at, "tuple_element",
                                 {index[0], {.type = whole.type.without_space()}}, "type");
  if (element == nullptr) fail(at, in_quotes(to_string(whole.type)) + " has no std::tuple_element");
  const bool is_lvalue = binding.variable->type.is(Type::Kind::lvalue_reference);
  const Expr& object =
      make_relabel(scope, whole, whole.type, is_lvalue ? Category::lvalue : Category::xvalue);
  const Expr& value = call_member_or_free(scope, at, "get", object, &index);
  const auto kind = value.category == Category::lvalue ? Type::Kind::lvalue_reference
                                                       : Type::Kind::rvalue_reference;
  binding.type = type_named(scope, *element, {});
  binding.variable = &declare_hidden(
      scope, binding.name, scope.world.types.reference_to(binding.type, kind), value, output);
}

std::size_t own_fields(const Record& record) { return record.fields.size() - record.bases.size(); }

/// The class itself, or the base that has all its data members.
const Record& holder_of_fields(const Record& record) {
  const auto has_data = [](const Record::Base& base) { return !base.record->is_empty(); };
  const auto base = std::ranges::find_if(record.bases, has_data);
  return own_fields(record) > 0 || base == record.bases.end() ? record
                                                              : holder_of_fields(*base->record);
}

}  // namespace

void bind_names(Scope& scope, const ast::Decl& decl, Variable& whole,
                std::vector<const Stmt*>& output) {
  const Type type = make_variable(scope, *decl.at, whole).type;
  if (type.is_class()) require_complete(type, *decl.at);
  const std::optional<std::size_t> size = tuple_size(scope, *decl.at, type);
  const std::size_t count =
      size.value_or(type.is_class() ? own_fields(holder_of_fields(record_of(type))) : type->count);
  if ((!type.is_class() && !type.is_array()) || count != decl.members.size()) {
    fail(*decl.at, in_quotes(to_string(type)) + " does not have " +
                       std::to_string(decl.members.size()) + " members to bind");
  }
  for (std::size_t i = 0; i < count; ++i) {
    const ast::Decl& name = *decl.members[i];
    Entity& binding = scope.add({Entity::Kind::binding, name.identifier, &name, &scope, name.at});
    binding.variable = &whole;
    binding.index = i;
    if (size) bind_through_get(scope, binding, output);
  }
}

const Expr& resolve_binding(Scope& scope, const Token& at, const Entity& binding) {
  const Expr& whole = refer_to(scope, at, *binding.variable);
  if (binding.type) return whole;
  if (whole.type.is_array())
    return make_element(scope, whole, make_literal(scope, at, int_type(), {binding.index}));
  const Record& holder = holder_of_fields(record_of(whole.type));
  return make_member(scope, at, to_base(scope, whole, holder.type),
                     holder.bases.size() + binding.index);
}

}  // namespace bolt::cl::detail::frontend
