// Access control. The host's compiler has enforced it, so it matters only where code asks whether
// something would compile.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using ast::Access;

bool names_class(const ast::Type& written, const Record& granting, const Record& candidate) {
  if (written.name == nullptr || !written.name->last().has_arguments) {
    // The friend may be a whole template, or be declared later or only on the host.
    if (written.name != nullptr && written.name->last().text == candidate.name) return true;
    if (written.name != nullptr && !written.name->is_qualified()) {
      const ast::NamePart& name = written.name->last();
      const Entities found = find_unqualified(*granting.members, name.text, *name.at);
      return !found.empty() &&
             type_named(*granting.members, *found.back(), name).node == candidate.type.node;
    }
  }
  try {
    return resolve_type(*granting.members, written).node == candidate.type.node;
  } catch (const Error&) {
    return written.name != nullptr && written.name->last().text == candidate.name;
  }
}

bool is_friend(const Routine& routine, const Record& granting) {
  return routine.decl != nullptr &&
         std::ranges::any_of(granting.decl->members, [&](const ast::Decl* member) {
           return member->specifiers.is_friend && member->identifier == routine.name &&
                  member->signature.parameters.size() == routine.decl->signature.parameters.size();
         });
}

/// Whether code in `start` belongs to a member or a friend of the class.
bool is_privileged(const Scope& start, const Record& record) {
  for (const Scope* scope = &start; scope != nullptr; scope = scope->parent) {
    if (scope->routine != nullptr && is_friend(*scope->routine, record)) return true;
    if (scope->kind != Scope::Kind::record) continue;
    const auto names_it = [&](const ast::Type* written) {
      return names_class(*written, record, *scope->record);
    };
    if (scope->record == &record || std::ranges::any_of(record.decl->friend_classes, names_it))
      return true;
  }
  return false;
}

bool is_in_heir(const Scope& start, const Record& base) {
  for (const Scope* scope = &start; scope != nullptr; scope = scope->parent) {
    if (scope->kind == Scope::Kind::record && derives_from(scope->record->type, base.type))
      return true;
  }
  return false;
}

/// A member as its class declares it. A base class counts as a public member of itself.
struct Member {
  const Record& owner;
  std::string_view name{};
  Access access = Access::everyone;
};

/// The access that a using-declaration in `record` gives the name.
std::optional<Access> redeclared_access(const Record& record, std::string_view name) {
  for (const ast::Decl* member : record.decl->members) {
    if (member->kind == ast::Decl::Kind::using_name && member->identifier == name)
      return member->access;
  }
  return std::nullopt;
}

/// `is_heir` says that the code has the rights of a class derived from `naming`.
bool can_reach(const Scope& scope, const Record& naming, const Member& member, bool is_heir) {
  if (naming.decl == nullptr) return true;
  const bool is_inside = is_privileged(scope, naming);
  const auto allows = [&](Access access) {
    return access == Access::everyone || is_inside || (access == Access::heirs && is_heir);
  };
  if (&naming == &member.owner) return allows(member.access);
  if (const auto access = redeclared_access(naming, member.name)) return allows(*access);
  return std::ranges::any_of(naming.bases, [&](const Record::Base& base) {
    return is_or_derives_from(base.record->type, member.owner.type) && allows(base.access) &&
           can_reach(scope, *base.record, member, is_heir || is_inside);
  });
}

/// Only code that has the right to use a member gets it this way.
bool imports_member(const Scope& scope, std::string_view name) {
  const auto named = scope.entities.find(name);
  return scope.kind == Scope::Kind::block && named != scope.entities.end() &&
         named->second[0]->kind == Entity::Kind::import && named->second[0]->decl != nullptr;
}

void check(Scope& scope, const Token& at, const Record& naming, const Member& member,
           bool may_be_heir) {
  if (!scope.world.is_probing || scope.is_pattern) return;
  if (!is_or_derives_from(naming.type, member.owner.type)) return;
  // The lookups that this takes are not themselves on trial.
  const Override certain(scope.world.is_probing, false);
  if (can_reach(scope, naming, member, may_be_heir && is_in_heir(scope, naming))) return;
  const std::string problem = in_quotes(member.name.empty() ? member.owner.name : member.name) +
                              " is private or protected in " + in_quotes(to_string(naming.type));
  for (const Scope* each = &scope; each != nullptr; each = each->parent) {
    if (imports_member(*each, member.name)) return;
    const ast::Decl* around = each->kind == Scope::Kind::record ? each->record->decl : nullptr;
    if (around != nullptr && find_attribute(*around, "displaced") != nullptr)
      fail(at, problem + ", and the device cannot tell whether this lambda may use it");
  }
  ill_formed(at, problem);
}

/// An heir reaches a protected member only in objects of its own class.
bool is_base_part(const Expr& object) {
  return object.kind == Expr::Kind::member &&
         object.index < record_of(object.operand().type).bases.size();
}

}  // namespace

void check_access(Scope& scope, const Token& at, const Record& naming, const Entity& member,
                  const Expr* object) {
  const bool is_enumerator = member.kind == Entity::Kind::constant && member.holder != nullptr;
  const Entity& declared = is_enumerator ? *member.holder : member;
  if (declared.decl == nullptr || declared.scope->kind != Scope::Kind::record) return;
  const ast::Decl& decl = member.holder != nullptr ? *member.holder->decl : *member.decl;
  check(scope, at, naming, {*declared.scope->record, member.name, decl.access},
        object == nullptr || member.kind != Entity::Kind::field || is_base_part(*object));
}

void check_access(Scope& scope, const Token& at, const Routine& routine, const Expr* object) {
  if (routine.decl == nullptr || routine.record == nullptr || routine.decl->specifiers.is_friend)
    return;
  const Record& owner = record_of(routine.record->type);
  check(scope, at, object != nullptr ? record_of(object->type) : owner,
        {owner, routine.name, routine.decl->access},
        routine.self == nullptr || (object != nullptr && is_base_part(*object)));
}

void check_base_access(Scope& scope, const Token& at, Type derived, Type base) {
  check(scope, at, record_of(derived), {record_of(base)}, true);
}

bool may_call_special(Scope& members, const Routine& routine, bool is_of_base) {
  if (routine.decl == nullptr || routine.decl->access == Access::everyone) return true;
  const Record& owner = record_of(routine.record->type);
  return can_reach(members, owner, {owner, routine.name, routine.decl->access}, is_of_base);
}

}  // namespace bolt::cl::detail::frontend
