// From written types to types.
#include <algorithm>
#include <limits>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using TypeSyntax = ast::Type::Kind;

Type resolve_named(Scope& scope, const ast::Name& name) {
  if (scope.is_pattern && name.is_qualified() && qualifier_scope(scope, name) == nullptr) {
    return undeducible(scope);
  }
  const ast::NamePart& last = name.last();
  const Entities found = look_up(scope, name);
  if (found.empty() || found.back()->kind == Entity::Kind::builtin) undeclared(*last.at, last.text);
  const Type type = type_named(scope, *found.back(), last);
  if (type) return type;
  if (found.back()->kind == Entity::Kind::class_template) {
    ill_formed(*last.at, "the class template " + in_quotes(last.text) + " needs arguments here");
  }
  ill_formed(*last.at, in_quotes(last.text) + " is not a type");
}

Type resolve_array(Scope& scope, const ast::Type& written, Type element) {
  Types& types = scope.world.types;
  if (element.is_reference() || element.is_void()) {
    ill_formed(*written.at, "an array cannot hold " + in_quotes(to_string(element)));
  }
  if (written.expr == nullptr) return types.array_of(element, 0);
  if (scope.is_pattern) {
    const ast::Operand bound{nullptr, written.expr};
    const TemplateArgument argument = resolve_arguments(scope, {&bound, 1})[0];
    if (argument.is_dependent()) return types.array_of(element, 0, argument.type);
  }
  const std::size_t count = constant_size(scope, *written.expr);
  if (count == 0) ill_formed(*written.at, "an array must have at least one element");
  return types.array_of(element, count);
}

Type resolve_unqualified(Scope& scope, const ast::Type& type, Type automatic) {
  Types& types = scope.world.types;
  switch (type.kind) {
    case TypeSyntax::nothing:
      return void_type();
    case TypeSyntax::scalar:
      return types.written(type.scalar, *type.at);
    case TypeSyntax::named:
      return resolve_named(scope, *type.name);
    case TypeSyntax::automatic:
    case TypeSyntax::decltype_auto:
      if (!automatic) fail(*type.at, "'auto' has nothing to be deduced from");
      return automatic;
    case TypeSyntax::decltype_of:
      if (scope.is_pattern) return undeducible(scope);
      return declared_type(scope, type.expr, resolve(scope, *type.expr));
    case TypeSyntax::unsupported:
      refuse(*type.at, type.construct);
    default:
      break;
  }
  const Type element = resolve_type(scope, *type.element, automatic);
  if (type.kind == TypeSyntax::array) return resolve_array(scope, type, element);
  if (type.kind == TypeSyntax::pointer) {
    if (element.is_reference()) ill_formed(*type.at, "a pointer cannot point to a reference");
    return types.pointer_to(element);
  }
  if (element.is_void()) ill_formed(*type.at, "a reference cannot refer to void");
  return types.reference_to(element, type.kind == TypeSyntax::lvalue_reference
                                         ? Type::Kind::lvalue_reference
                                         : Type::Kind::rvalue_reference);
}

Type resolve_alias(Entity& alias) {
  const ast::Decl& decl = *alias.decl;
  if (alias.is_resolving) fail(*decl.at, in_quotes(alias.name) + " is defined in terms of itself");
  const Override resolving(alias.is_resolving, true);
  const Override certain(alias.scope->world.is_probing, false);
  check_supported(decl);
  return resolve_type(*alias.scope, *decl.type);
}

/// The types that g++ chooses for an enumeration that names none.
void choose_base(TypeNode& node, const Entities& enumerators) {
  bool has_negative = false;
  std::uint64_t largest = 0;
  for (const Entity* enumerator : enumerators) {
    const bool is_negative =
        traits(enumerator->type->scalar).is_signed && enumerator->value.as_signed() < 0;
    has_negative |= is_negative;
    largest = std::max(largest, is_negative ? ~enumerator->value.bits : enumerator->value.bits);
  }
  using enum Scalar;
  if (largest <= std::numeric_limits<std::int32_t>::max()) {
    node.promoted = signed_int;
  } else if (largest <= std::numeric_limits<std::uint32_t>::max() && !has_negative) {
    node.promoted = unsigned_int;
  } else {
    node.promoted =
        largest <= std::numeric_limits<std::int64_t>::max() ? signed_long : unsigned_long;
  }
  const Scalar unsigned_base = traits(node.promoted).size == 8 ? unsigned_long : unsigned_int;
  node.scalar = has_negative ? node.promoted : unsigned_base;
}

void resolve_enumerator(Entity& enumerator, const Entity* previous, Type base) {
  Scope& scope = *enumerator.scope;
  const ast::Decl& decl = *enumerator.decl;
  const Expr* value = &make_literal(scope, *decl.at, int_type(), {});
  if (decl.initializer.expr != nullptr) {
    value = &to_scalar(scope, resolve(scope, *decl.initializer.expr));
  } else if (previous != nullptr) {
    const Type type = promoted(previous->type);
    const bool overflows = previous->value.bits + 1 == std::uint64_t{1}
                                                           << (32 - traits(type->scalar).is_signed);
    value = &make_literal(scope, *decl.at, overflows ? scalar_type(Scalar::signed_long) : type,
                          {previous->value.bits + 1});
  }
  if (!value->type.is_number() || value->type.is_floating()) {
    fail(*decl.at, "an enumerator's value must be an integer");
  }
  const Expr& literal = require_constant(scope, base ? make_convert(scope, *value, base) : *value);
  enumerator.type = literal.type;
  enumerator.value = literal.number;
}

}  // namespace

Type undeducible(Scope& scope) { return scope.world.types.placeholder(nullptr, 0); }

Type resolve_type(Scope& scope, const ast::Type& type, Type automatic) {
  const auto level = scope.world.budget.descend(*type.at);
  return resolve_unqualified(scope, type, automatic).with(type.qualifiers);
}

Type type_named(Scope& scope, Entity& entity, const ast::NamePart& part) {
  using enum Entity::Kind;
  if (entity.kind == class_template || entity.kind == alias_template) {
    return part.has_arguments ? instantiate(scope, entity, part).type : Type();
  }
  if (entity.kind != type) return {};
  if (!entity.type && entity.decl->kind == ast::Decl::Kind::enumeration)
    resolve_enumeration(entity);
  if (!entity.type) entity.type = resolve_alias(entity);
  if (!part.has_arguments) return entity.type;
  if (entity.type.is(Type::Kind::placeholder)) {
    Record& instance = new_record(scope, entity.name, *part.at, true);
    instance.primary = &entity;
    instance.arguments = resolve_arguments(scope, part.arguments);
    return instance.type;
  }
  // Inside a class template its own name also names the template.
  Entity* primary = entity.type.is_class() ? record_of(entity.type).primary : nullptr;
  if (primary == nullptr) ill_formed(*part.at, in_quotes(part.text) + " is not a template");
  return instantiate(scope, *primary, part).type;
}

Type operand_type(Scope& scope, const ast::Operand& operand) {
  if (operand.type != nullptr) return resolve_type(scope, *operand.type);
  if (operand.expr->kind != ast::Expr::Kind::name) return {};
  const ast::Name& name = *operand.expr->name;
  const Entities found = look_up(scope, name);
  return found.empty() ? Type() : type_named(scope, *found.back(), name.last());
}

bool contains_auto(const ast::Type& type) {
  if (type.element != nullptr) return contains_auto(*type.element);
  return type.kind == TypeSyntax::automatic || type.kind == TypeSyntax::decltype_auto;
}

Type deduce_auto(Scope& scope, const ast::Type& type, const ast::Expr* written, const Expr& value) {
  if (!value.type) refuse(*value.at, "deducing 'auto' from a braced list");
  if (type.kind == TypeSyntax::decltype_auto) return declared_type(scope, written, value);
  if (type.kind == TypeSyntax::automatic) return decayed(scope, value.type).with(type.qualifiers);
  const auto& header = scope.world.arena.make(ast::TemplateHeader(1));
  const Type pattern = resolve_type(scope, type, scope.world.types.placeholder(&header, 0));
  Deduction deduction(header);
  const bool matches = deduction.match_call(scope, {{.type = pattern}}, {&value});
  const std::optional<TemplateArgument>& found = deduction.found(0);
  if (!matches || !found) {
    ill_formed(*value.at, "cannot deduce " + in_quotes(to_string(pattern)) + " from " +
                              in_quotes(to_string(value.type)));
  }
  return resolve_type(scope, type, found->type);
}

Type decayed(Scope& scope, Type type) {
  return type.is_array() ? scope.world.types.pointer_to(type.element()) : type.plain();
}

void resolve_enumeration(Entity& enumeration) {
  const ast::Decl& decl = *enumeration.decl;
  Scope& scope = *enumeration.members;
  if (const ast::Attribute* packed = find_attribute(decl, "packed")) {
    refuse(*packed->at, "a packed enumeration");
  }
  TypeNode& node = scope.world.types.unique({.kind = Type::Kind::enumeration,
                                             .owner = &scope,
                                             .name = decl.identifier,
                                             .is_scoped = decl.is_scoped});
  enumeration.type = {&node};
  Type base = decl.is_scoped ? int_type() : Type();
  if (decl.type != nullptr) base = resolve_type(scope, *decl.type).plain();
  if (base && !base.is_integer()) fail(*decl.at, "an enumeration's base must be an integer type");

  Entities enumerators;
  for (const ast::Decl* member : decl.members) {
    Entity* enumerator = scope.entities.at(member->identifier).back();
    resolve_enumerator(*enumerator, enumerators.empty() ? nullptr : enumerators.back(), base);
    enumerators.push_back(enumerator);
  }
  if (base) {
    node.scalar = base->scalar;
    node.promoted = promoted(base)->scalar;
    node.has_fixed_base = true;
  } else {
    choose_base(node, enumerators);
    if (scope.world.target.host.has_microsoft_abi) {
      if (node.promoted != Scalar::signed_int)
        refuse(*decl.at, "an enumerator that an 'int' cannot hold");
      node.scalar = Scalar::signed_int;
    }
  }
  for (Entity* enumerator : enumerators) enumerator->type = enumeration.type;
}

}  // namespace bolt::cl::detail::frontend
