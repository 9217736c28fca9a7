// Enters declarations into their scopes. Nothing about them is resolved until it is used.
#include <algorithm>
#include <bit>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using EntityKind = Entity::Kind;
using DeclKind = ast::Decl::Kind;

Entity& add_entity(Scope& scope, EntityKind kind, const ast::Decl& decl) {
  return scope.add({kind, decl.identifier, &decl, &scope, decl.visible_after});
}

/// The program may reuse the prelude's names, which it then hides, and those of another unit.
Entity* earlier_entity(Scope& scope, const ast::Decl& decl, EntityKind kind) {
  const auto found = scope.entities.find(decl.identifier);
  if (found == scope.entities.end()) return nullptr;
  for (Entity* entity : found->second) {
    if (entity->kind != kind || entity->decl == nullptr || entity->decl->kind != decl.kind)
      continue;
    const bool is_prelude = entity->decl->at->location.origin->is_prelude;
    if (kind == EntityKind::name_space || (is_prelude == decl.at->location.origin->is_prelude &&
                                           shares_unit(*decl.at, *entity->decl->at)))
      return entity;
  }
  return nullptr;
}

/// The same text may arrive twice, in the code of two types that both need it.
void check_repeats(const ast::Decl& first, const ast::Decl& second) {
  if (std::ranges::equal(first.tokens, second.tokens, {}, &Token::text, &Token::text)) return;
  fail(*second.at,
       in_quotes(second.identifier) + " is defined differently at " + place_of(*first.at));
}

void declare_namespace(Scope& scope, const ast::Decl& decl) {
  Entity* entity = earlier_entity(scope, decl, EntityKind::name_space);
  if (entity == nullptr) {
    entity = &add_entity(scope, EntityKind::name_space, decl);
    entity->members = &scope.nested(Scope::Kind::name_space);
    entity->members->name = decl.identifier;
    if (decl.specifiers.is_inline) {
      scope.directives.push_back(&scope.world.arena.make(Entity{.members = entity->members}));
    }
  }
  entity->members->is_bytewise |= scope.is_bytewise || find_attribute(decl, "bytewise") != nullptr;
  for (const ast::Decl* member : decl.members) declare(*entity->members, *member);
}

void declare_specialization(Scope& scope, const ast::Decl& decl) {
  const Entities found = look_up(scope, *decl.name);
  if (found.empty()) undeclared(*decl.at, decl.identifier);
  Entity& primary = *found.back();
  if (primary.kind != EntityKind::class_template && primary.kind != EntityKind::variable_template) {
    fail(*decl.at, in_quotes(decl.identifier) + " is not a template");
  }
  for (const Specialization& other : primary.specializations) {
    if (std::ranges::equal(other.decl->tokens, decl.tokens, {}, &Token::text, &Token::text)) return;
  }
  if (decl.kind == DeclKind::variable || decl.is_definition) {
    primary.specializations.push_back({{&decl, &scope}});
  }
}

/// Makes the fields of an unnamed struct or union visible in the class around it.
void expose_fields(Scope& scope, const ast::Decl& inner, Entity& holder) {
  for (const ast::Decl* member : inner.members) {
    if (member->is_transparent) expose_fields(scope, *member, holder);
    if (member->kind == DeclKind::variable)
      add_entity(scope, EntityKind::field, *member).holder = &holder;
  }
}

void declare_transparent(Scope& scope, const ast::Decl& decl) {
  if (scope.kind != Scope::Kind::record) refuse(*decl.at, "an unnamed union outside a class");
  Entity& holder = scope.world.arena.make(Entity{EntityKind::field, {}, &decl, &scope});
  holder.index = scope.record->field_decls.size();
  scope.record->field_decls.push_back(&decl);
  expose_fields(scope, decl, holder);
}

void declare_record(Scope& scope, const ast::Decl& decl) {
  if (decl.name->last().has_arguments) {
    declare_specialization(scope, decl);
    return;
  }
  if (decl.name->is_qualified()) {
    scope.world.definitions.insert({decl.identifier, {{&decl, &scope}}});
    return;
  }
  const EntityKind kind = decl.headers.empty() ? EntityKind::type : EntityKind::class_template;
  Entity* entity = earlier_entity(scope, decl, kind);
  if (entity == nullptr) {
    entity = &add_entity(scope, kind, decl);
    if (kind == EntityKind::type) entity->type = new_record(scope, decl.identifier, *decl.at).type;
  } else if (entity->decl->is_definition && decl.is_definition) {
    check_repeats(*entity->decl, decl);
    return;
  }
  entity->redeclarations.push_back(&decl);
  if (!decl.is_definition) return;
  entity->decl = &decl;
  if (kind == EntityKind::type) record_of(entity->type).decl = &decl;
  if (decl.is_transparent) declare_transparent(scope, decl);
}

void declare_enumeration(Scope& scope, const ast::Decl& decl) {
  Entity* entity = earlier_entity(scope, decl, EntityKind::type);
  if (entity != nullptr && entity->decl->is_definition) {
    if (decl.is_definition) check_repeats(*entity->decl, decl);
    return;
  }
  if (entity == nullptr) entity = &add_entity(scope, EntityKind::type, decl);
  entity->decl = &decl;
  entity->members = &scope.nested();
  entity->members->name = decl.identifier;
  for (const ast::Decl* member : decl.members) {
    Entity& enumerator = add_entity(*entity->members, EntityKind::constant, *member);
    enumerator.holder = entity;
    if (!decl.is_scoped) scope.entities[member->identifier].push_back(&enumerator);
  }
}

void declare_using(Scope& scope, const ast::Decl& decl) {
  if (decl.identifier == ast::constructor_name) return inherit_constructors(scope, decl);
  const auto import = [&](Scope& inner) {
    // Only naming the qualifier shows how long a pack is.
    if (decl.is_expansion) qualifier_scope(inner, *decl.name);
    add_entity(scope, EntityKind::import, decl).scope = &inner;
  };
  decl.is_expansion ? expand_pack(scope, *decl.at, import) : import(scope);
}

void import_enumerators(Scope& scope, const ast::Decl& decl) {
  const Type type =
      resolve_type(scope, {.kind = ast::Type::Kind::named, .at = decl.at, .name = decl.name});
  if (!type.is_enum()) fail(*decl.at, in_quotes(decl.identifier) + " is not an enumeration");
  for (const auto& [name, enumerators] : static_cast<const Scope*>(type->owner)->entities) {
    scope.add({.kind = EntityKind::import,
               .name = name,
               .visible_after = decl.visible_after,
               .elements = enumerators});
  }
}

void declare_function(Scope& scope, const ast::Decl& decl) {
  World& world = scope.world;
  const bool specializes = !decl.headers.empty() && decl.headers.back()->empty();
  const bool redeclares =
      decl.name->is_qualified() || decl.name->last().has_arguments || specializes;
  if (decl.specifiers.is_friend) {
    if (decl.is_definition || decl.signature.is_defaulted) {
      scope.record->friends.push_back(
          &world.arena.make(Entity{EntityKind::function, decl.identifier, &decl, &scope}));
    }
    return;
  }
  if (!redeclares) add_entity(scope, EntityKind::function, decl);
  if (decl.is_definition && (redeclares || scope.kind == Scope::Kind::name_space)) {
    world.definitions.insert({decl.identifier, {{&decl, &scope}}});
  }
  if (decl.specifiers.is_kernel && decl.is_definition && decl.headers.empty()) {
    world.kernels.push_back({&decl, &scope});
  }
  if (decl.identifier == ast::constructor_name && !redeclares) {
    scope.record->has_user_constructor = true;
  }
}

void declare_variable(Scope& scope, const ast::Decl& decl) {
  if (decl.name->last().has_arguments) {
    declare_specialization(scope, decl);
  } else if (decl.name->is_qualified()) {
    scope.world.definitions.insert({decl.identifier, {{&decl, &scope}}});
  } else if (scope.kind == Scope::Kind::record && !decl.specifiers.is_static) {
    add_entity(scope, EntityKind::field, decl).index = scope.record->field_decls.size();
    scope.record->field_decls.push_back(&decl);
  } else if (Entity* earlier = earlier_entity(scope, decl, EntityKind::variable)) {
    if (earlier->decl->initializer.expr == nullptr) earlier->decl = &decl;
    if (decl.initializer.expr != nullptr) check_repeats(*earlier->decl, decl);
  } else {
    add_entity(scope, decl.headers.empty() ? EntityKind::variable : EntityKind::variable_template,
               decl);
  }
}

}  // namespace

void declare(Scope& scope, const ast::Decl& decl) {
  World& world = scope.world;
  switch (decl.kind) {
    case DeclKind::name_space:
      declare_namespace(scope, decl);
      break;
    case DeclKind::using_namespace:
      scope.directives.push_back(
          &world.arena.make(Entity{EntityKind::import, {}, &decl, &scope, decl.visible_after}));
      break;
    case DeclKind::using_name:
      declare_using(scope, decl);
      break;
    case DeclKind::using_enum:
      import_enumerators(scope, decl);
      break;
    case DeclKind::alias:
      add_entity(scope, decl.headers.empty() ? EntityKind::type : EntityKind::alias_template, decl);
      break;
    case DeclKind::record:
      declare_record(scope, decl);
      break;
    case DeclKind::enumeration:
      declare_enumeration(scope, decl);
      break;
    case DeclKind::function:
      declare_function(scope, decl);
      break;
    case DeclKind::instantiation:
      world.kernels.push_back({&decl, &scope});
      break;
    case DeclKind::variable:
      declare_variable(scope, decl);
      break;
    case DeclKind::assertion:
      // A class checks its own when it is completed.
      if (scope.kind == Scope::Kind::name_space) world.assertions.push_back({&decl, &scope});
      if (scope.kind == Scope::Kind::block) check_assertion(scope, decl);
      break;
    case DeclKind::enumerator:
    case DeclKind::bindings:
      break;
  }
}

void check_assertion(Scope& scope, const ast::Decl& decl) {
  const Expr& condition = to_condition(scope, resolve(scope, *decl.initializer.expr));
  if (require_constant(scope, condition).number.bits != 0) return;
  fail(*decl.at,
       "static assertion failed" + (decl.message.empty() ? "" : ": " + std::string(decl.message)));
}

void check_supported(const ast::Decl& decl) {
  if (decl.unsupported_at != nullptr) refuse(*decl.unsupported_at, decl.unsupported);
  for (const ast::Attribute& attribute : decl.attributes) {
    if (is_among(attribute.name, "vector_size ext_vector_type mode cleanup")) {
      refuse(*attribute.at, "the attribute " + in_quotes(attribute.name));
    }
  }
}

const ast::Attribute* find_attribute(const ast::Decl& decl, std::string_view name) {
  const auto found = std::ranges::find(decl.attributes, name, &ast::Attribute::name);
  return found == decl.attributes.end() ? nullptr : &*found;
}

std::size_t requested_alignment(Scope& scope, const ast::Decl& decl) {
  constexpr std::size_t largest = std::size_t{1} << 28;
  std::size_t strictest = 0;
  for (const ast::Attribute& attribute : decl.attributes) {
    if (attribute.name != "aligned") continue;
    if (attribute.arguments.size() != 1) refuse(*attribute.at, "an alignment without one operand");
    const Type type = operand_type(scope, attribute.arguments[0]);
    if (type) require_complete(type, *attribute.at);
    const std::size_t alignment =
        type ? alignment_of(type) : constant_size(scope, *attribute.arguments[0].expr);
    if (std::popcount(alignment) > 1 || alignment > largest) {
      fail(*attribute.at, "an alignment must be a power of two up to 2^28");
    }
    strictest = std::max(strictest, alignment);
  }
  return strictest;
}

void in_context(const Token& use, const std::function<std::string()>& context,
                const std::function<void()>& work) {
  constexpr std::ptrdiff_t most_lines = 16;
  try {
    work();
  } catch (const Error& error) {
    std::string message = error.what();
    if (std::ranges::count(message, '\n') < most_lines) {
      message += '\n' + place_of(use) + ": in " + in_quotes(context()) + ", needed here";
    }
    throw Error(message, error.unknown_name());
  }
}

}  // namespace bolt::cl::detail::frontend
