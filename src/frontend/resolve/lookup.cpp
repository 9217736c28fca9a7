// Name lookup. A use sees only the declarations before it, however late it is resolved.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using EntityKind = Entity::Kind;

/// Abandons the first element of an expansion that turns out to have none.
struct EmptyPack : std::exception {};

bool is_visible(const Entity& entity, const Token* use) {
  if (use == nullptr || entity.visible_after == nullptr) return true;
  // Any unit may have opened a namespace first.
  return entity.visible_after < use &&
         (entity.kind == EntityKind::name_space || shares_unit(*use, *entity.visible_after));
}

bool is_callable(const Entity* entity) {
  return entity->kind == EntityKind::function || entity->kind == EntityKind::builtin;
}

bool can_qualify(const Entity* entity) {
  return entity->kind <= EntityKind::alias_template || entity->kind == EntityKind::pack;
}

template <class T>
bool add_once(std::vector<T>& items, T item) {
  if (std::ranges::find(items, item) != items.end()) return false;
  items.push_back(item);
  return true;
}

/// What a using-declaration or using-directive names.
const Entities& imported(Entity& import) {
  if (import.elements.empty()) {
    const auto level = import.scope->world.budget.descend(*import.decl->at);
    const Override certain(import.scope->world.is_probing, false);
    const ast::Name& name = *import.decl->name;
    import.elements = look_up(*import.scope, name);
    if (import.elements.empty()) undeclared(*name.parts[0].at, name.last().text);
  }
  return import.elements;
}

Scope* nominated(Entity& directive) {
  if (directive.members != nullptr || directive.is_resolving) return directive.members;
  const Override resolving(directive.is_resolving, true);
  try {
    directive.members = imported(directive).back()->members;
  } catch (const Error& error) {
    if (!error.unknown_name()) throw;
    // A namespace that only the host has contributes no names.
    directive.members = &directive.scope->nested(Scope::Kind::name_space);
  }
  return directive.members;
}

/// Functions accumulate; any other declaration hides those before it.
void add_declared(Scope& scope, std::string_view name, const Token* use, bool qualifies,
                  Entities& found) {
  // Library code means only the library's names, and those that arguments bring.
  if (scope.kind != Scope::Kind::block && (use == nullptr || !use->location.origin->is_library))
    scope.world.unreadable.check(scope.name, name);
  const auto named = scope.entities.find(name);
  if (named == scope.entities.end()) return;
  Entities own;
  const auto add = [&](Entity* entity) {
    if (qualifies && !can_qualify(entity)) return;
    if (!is_callable(entity) || (!own.empty() && !is_callable(own[0]))) own.clear();
    own.push_back(entity);
  };
  for (Entity* entity : named->second) {
    if (scope.kind != Scope::Kind::record && !is_visible(*entity, use)) continue;
    if (entity->kind != EntityKind::import) {
      add(entity);
    } else if (!entity->is_resolving) {
      const Override resolving(entity->is_resolving, true);
      std::ranges::for_each(imported(*entity), add);
    }
  }
  // Each overload is looked for among the others here, and then tried by the caller.
  const std::size_t all = found.size() + named->second.size();
  if (const ast::Decl* last = named->second.back()->decl; all > 1 && last != nullptr)
    scope.world.budget.spend(*last->at, all + all * all / 256);
  for (Entity* entity : own) add_once(found, entity);
}

/// A class's own members hide its bases', but conversion functions to other types do not.
void add_inherited(Scope& scope, std::string_view name, bool qualifies, bool sees_dependent,
                   Entities& found) {
  if (scope.kind != Scope::Kind::record || scope.record->bases.empty()) return;
  if (!found.empty() && name != ast::conversion_name) return;
  if (name == ast::constructor_name || name == ast::destructor_name || name == "operator=") return;
  for (const Record::Base& base : scope.record->bases) {
    if (base.is_dependent && !sees_dependent) continue;
    scope.world.budget.spend(*base.record->at);
    Entities inherited;
    add_declared(*base.record->members, name, nullptr, qualifies, inherited);
    add_inherited(*base.record->members, name, qualifies, true, inherited);
    for (Entity* entity : inherited) add_once(found, entity);
  }
}

void add_nominated(Scope& scope, const Token* use, bool only_inline, std::vector<Scope*>& reached) {
  for (Entity* directive : scope.directives) {
    if (!is_visible(*directive, use) || (only_inline && directive->decl != nullptr)) continue;
    if (directive->decl != nullptr)
      scope.world.budget.spend(*directive->decl->at, reached.size() / 64);
    Scope* target = nominated(*directive);
    if (target != nullptr && add_once(reached, target))
      add_nominated(*target, use, only_inline, reached);
  }
}

/// OpenCL's names lie outside the global scope; only those of <math.h> overload with the program's.
void add_builtin(Scope& globals, std::string_view name, const Token* use, bool qualifies,
                 Entities& found) {
  if (use != nullptr && !may_mean_opencl(*use, name)) return;
  if (is_builtin(name) && std::ranges::all_of(found, is_hosts_own)) found.clear();
  Entity builtin{EntityKind::builtin, name};
  builtin.lacks_overloads = use != nullptr && use->location.origin->precedes_math_h;
  if (const auto type = found.empty() ? opencl_type(name) : std::nullopt) {
    builtin.kind = EntityKind::type;
    builtin.type = globals.world.types.vector(type->scalar, type->width);
  } else if (qualifies || !(found.empty() ? is_builtin(name)
                                          : is_callable(found[0]) && is_standard_math(name))) {
    return;
  }
  found.push_back(&globals.world.arena.make(builtin));
}

bool encloses(const Scope& outer, const Scope* inner) {
  while (inner != nullptr && inner != &outer) inner = inner->parent;
  return inner != nullptr;
}

Entities find_outwards(Scope& start, std::string_view name, const Token& use, bool qualifies) {
  Entities found;
  // A used namespace's names appear in the nearest namespace around both it and the directive.
  std::vector<Scope*> used;
  for (Scope* scope = &start; scope != nullptr && found.empty(); scope = scope->parent) {
    add_nominated(*scope, &use, false, used);
    add_declared(*scope, name, &use, qualifies, found);
    add_inherited(*scope, name, qualifies, false, found);
    for (Scope* other : used) {
      if (encloses(*scope, other)) add_declared(*other, name, &use, qualifies, found);
    }
    if (scope->parent == nullptr) add_builtin(*scope, name, &use, qualifies, found);
  }
  return found;
}

Entities find_qualified(Scope& scope, std::string_view name, const Token* use, bool qualifies) {
  Entities found;
  add_declared(scope, name, use, qualifies, found);
  add_inherited(scope, name, qualifies, true, found);
  for (const bool only_inline : {true, false}) {
    std::vector<Scope*> used;
    if (only_inline || found.empty()) add_nominated(scope, use, only_inline, used);
    for (Scope* other : used) add_declared(*other, name, use, qualifies, found);
  }
  if (scope.parent == nullptr) add_builtin(scope, name, use, qualifies, found);
  return found;
}

Entity* current_element(Scope& start, const Entity& pack, const Token& at) {
  Scope* scope = &start;
  while (scope != nullptr && scope->expansion == nullptr) scope = scope->parent;
  if (scope == nullptr) fail(at, "the pack " + in_quotes(pack.name) + " is not expanded");
  Expansion& expansion = *scope->expansion;
  if (expansion.length.value_or(pack.elements.size()) != pack.elements.size()) {
    if (start.is_pattern) refuse(at, "deducing one pack alongside another of a fixed length");
    ill_formed(at, "packs of different lengths are expanded together");
  }
  expansion.length = pack.elements.size();
  if (pack.elements.empty()) throw EmptyPack();
  return pack.elements[expansion.index];
}

/// Looks up part `index` of `name` in `home`, or outwards from `scope` if that is null.
Entities find_part(Scope& scope, Scope* home, const ast::Name& name, std::size_t index) {
  const ast::NamePart& part = name.parts[index];
  const bool qualifies = index + 1 < name.parts.size();
  if (home != nullptr && home->kind == Scope::Kind::record && part.text == "operator=") {
    return find_members(home->record->type, part.text, *part.at);
  }
  Entities found = home == nullptr ? find_outwards(scope, part.text, *part.at, qualifies)
                                   : find_qualified(*home, part.text, part.at, qualifies);
  if (!found.empty() && found[0]->kind == EntityKind::pack)
    found[0] = current_element(scope, *found[0], *part.at);
  if (!found.empty() && !is_callable(found[0]) && home != nullptr &&
      home->kind == Scope::Kind::record)
    check_access(scope, *part.at, *home->record, *found[0], nullptr);
  if (!found.empty() || (home == nullptr && !qualifies)) return found;
  if (home == nullptr) undeclared(*part.at, part.text);
  if (home->kind == Scope::Kind::record)
    require_lacking_on_host(scope, *part.at, home->record->type, part.text);
  if (home->kind != Scope::Kind::name_space) {
    ill_formed(*part.at, in_quotes(home->name) + " has no member " + in_quotes(part.text));
  }
  undeclared(*name.parts[0].at, std::string(home->name) + "::" + std::string(part.text));
}

Scope& scope_of_type(Type type, const Token& at) {
  if (type.is_class()) return members_of(record_of(type), at);
  if (!type.is_enum()) ill_formed(at, in_quotes(to_string(type)) + " has no members");
  // The node only lends the scope back to the resolver that owns it.
  return *static_cast<Scope*>(const_cast<void*>(type->owner));
}

struct Associated {
  std::vector<Scope*> namespaces;
  std::vector<Record*> records;

  void add_namespace(Scope* scope) {
    while (scope->kind != Scope::Kind::name_space) scope = scope->parent;
    const auto is_inline = [&](const Entity* directive) {
      return directive->decl == nullptr && directive->members == scope;
    };
    if (add_once(namespaces, scope) && scope->parent != nullptr && !scope->name.empty() &&
        std::ranges::any_of(scope->parent->directives, is_inline)) {
      add_namespace(scope->parent);
    }
  }

  void add(Type type, const Token& at) {
    while (type && type->element) type = type->element;
    if (type.is_enum()) {
      Scope& own = scope_of_type(type, at);
      add_namespace(&own);
      if (own.parent->kind == Scope::Kind::record) add(own.parent->record->type, at);
    }
    if (!type.is_class() || !add_once(records, &record_of(type))) return;
    Record& record = record_of(type);
    add_namespace(record.outer);
    if (!record.is_closure && is_defined(record, at) && !record.decl->bases.empty())
      members_of(record, at);
    for (const Record::Base& base : record.bases) add(base.record->type, at);
    if (record.outer->record != nullptr) add(record.outer->record->type, at);
    for (const TemplateArgument& argument : record.arguments) add(argument.type, at);
  }
};

}  // namespace

Scope& Scope::nested(Kind nested_kind) {
  Scope& scope = world.arena.make(Scope{world, nested_kind, this});
  scope.record = record;
  scope.routine = routine;
  scope.self = self;
  scope.is_bytewise = is_bytewise;
  scope.keeps_const = keeps_const;
  scope.is_templated = is_templated;
  scope.is_pattern = is_pattern;
  return scope;
}

Entity& Scope::add(Entity entity) {
  Entity& added = world.arena.make(std::move(entity));
  if (added.scope == nullptr) added.scope = this;
  entities[added.name].push_back(&added);
  return added;
}

Entities find_in(Scope& scope, std::string_view name, const Token* use) {
  return find_qualified(scope, name, use, false);
}

Entities find_unqualified(Scope& scope, std::string_view name, const Token& use) {
  return find_outwards(scope, name, use, false);
}

Scope* qualifier_scope(Scope& scope, const ast::Name& name) {
  Scope* home = name.is_global ? &scope.world.globals : nullptr;
  for (std::size_t i = 0; i + 1 < name.parts.size(); ++i) {
    const ast::NamePart& part = name.parts[i];
    Entity* entity = part.type == nullptr ? find_part(scope, home, name, i).back() : nullptr;
    if (entity != nullptr && entity->kind == EntityKind::name_space) {
      home = entity->members;
      continue;
    }
    const Type type =
        entity == nullptr ? resolve_type(scope, *part.type) : type_named(scope, *entity, part);
    if (!type) ill_formed(*part.at, in_quotes(part.text) + " is not a class or a namespace");
    if (type->is_dependent) return nullptr;
    home = &scope_of_type(type, *part.at);
  }
  return home;
}

Entities look_up(Scope& scope, const ast::Name& name) {
  Scope* home = qualifier_scope(scope, name);
  if (home == nullptr && name.is_qualified()) throw DependentValue();
  Entities found = find_part(scope, home, name, name.parts.size() - 1);
  const auto names_same = [&](Entity* other) {
    if (is_callable(other) && is_callable(found[0])) return true;
    if (other->kind != EntityKind::type || found[0]->kind != EntityKind::type)
      return other == found[0];
    return type_named(scope, *other, name.last()) == type_named(scope, *found[0], name.last());
  };
  if (found.size() > 1 && !std::ranges::all_of(found, names_same)) {
    fail(*name.last().at, "the name " + in_quotes(name.last().text) + " is ambiguous");
  }
  return found;
}

Entities find_members(Type type, std::string_view name, const Token& at) {
  if (!type.is_class()) return {};
  require_complete(type, at);
  Record& record = record_of(type);
  if (name == ast::constructor_name || name == "operator=") declare_special_members(record);
  return find_in(*record.members, name, nullptr);
}

Entities find_standard(Scope& scope, std::string_view name) {
  return find_in(*scope.world.globals.entities.at("std").front()->members, name, nullptr);
}

void add_associated(Scope& scope, std::string_view name, const Exprs& arguments, const Token& at,
                    Entities& found) {
  Associated associated;
  for (const Expr* argument : arguments) associated.add(argument->type, at);
  // A template sees what is declared by the time it is instantiated.
  const Token* use = is_in_hosts_template(scope, at) ? nullptr : &at;
  for (Scope* home : associated.namespaces) {
    std::vector<Scope*> homes{home};
    add_nominated(*home, use, true, homes);
    Entities declared;
    for (Scope* each : homes) add_declared(*each, name, use, false, declared);
    for (Entity* entity : declared) {
      if (entity->kind != EntityKind::function) continue;
      const bool is_later = entity->visible_after != nullptr && &at < entity->visible_after;
      if (!is_later || !at.location.origin->is_host_code || !has_fixed_types(scope, at))
        add_once(found, entity);
    }
  }
  for (const Expr* argument : arguments) {
    if (argument->type.is_class()) members_of(record_of(argument->type), at);
  }
  for (const Record* record : associated.records) {
    for (Entity* function : record->friends) {
      if (function->name == name) add_once(found, function);
    }
  }
}

bool expand_if_pack(Scope& scope, const std::function<void(Scope&)>& element) {
  std::optional<std::size_t> length;
  for (std::size_t index = 0; index < length.value_or(1); ++index) {
    Scope& inner = scope.nested();
    inner.expansion = &scope.world.arena.make(Expansion{index, length});
    try {
      element(inner);
    } catch (const EmptyPack&) {
      return true;
    }
    length = inner.expansion->length;
  }
  return length.has_value();
}

void expand_pack(Scope& scope, const Token& at, const std::function<void(Scope&)>& element) {
  if (!expand_if_pack(scope, element) && !scope.is_pattern) fail(at, "the expansion names no pack");
}

}  // namespace bolt::cl::detail::frontend
