// Inheritance. A base is a field without a name, so converting to it selects a member.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

/// The fields that lead from a class to one of its bases.
using Path = std::vector<std::size_t>;

/// Templates are resolved afresh for each instance, so only the words can show dependence.
bool is_dependent(Scope& scope, const ast::Base& base) {
  return scope.is_templated && std::ranges::any_of(base.tokens, [&](const Token& word) {
           if (!word.is_identifier() || (&word)[-1].is("::")) return false;
           for (const Scope* each = &scope; each->is_templated; each = each->parent) {
             if (each->entities.contains(word.text)) return true;
           }
           return false;
         });
}

void add_base(Record& record, Type type, const Token& at, bool is_dependent, ast::Access access) {
  if (!type.is_class()) fail(at, in_quotes(to_string(type)) + " cannot be a base class");
  Record& base = record_of(type);
  members_of(base, at);
  if (base.is_declaring_bases) fail(at, in_quotes(to_string(type)) + " derives from itself");
  if (base.is_union || record.is_union) fail(at, "a union takes no part in inheritance");
  count_overlapping(record, base, at);
  record.bases.push_back({&base, is_dependent, access});
  record.field_decls.push_back(nullptr);
}

void find_paths(const Record& from, const Class& base, Path& path, std::vector<Path>& found) {
  from.outer->world.budget.spend(*from.at);
  if (&from == &base) found.push_back(path);
  for (std::size_t i = 0; i < from.bases.size(); ++i) {
    path.push_back(i);
    find_paths(*from.bases[i].record, base, path, found);
    path.pop_back();
  }
}

std::vector<Path> paths_between(Type derived, Type base) {
  Path path;
  std::vector<Path> found;
  find_paths(record_of(derived), *base->record, path, found);
  return found;
}

Path path_between(Type derived, Type base, const Token& at) {
  require_complete(derived, at);
  std::vector<Path> paths = paths_between(derived, base);
  if (paths.size() == 1) return std::move(paths[0]);
  ill_formed(at, in_quotes(to_string(base.plain())) +
                     (paths.empty() ? " is not a base of " : " is an ambiguous base of ") +
                     in_quotes(to_string(derived.plain())));
}

std::size_t offset_of(Type base, Type derived, const Token& at) {
  std::size_t offset = 0;
  for (const std::size_t index : path_between(derived, base, at)) {
    offset += derived->record->fields[index].offset;
    derived = derived->record->fields[index].type;
  }
  return offset;
}

}  // namespace

void count_overlapping(Record& whole, const Record& part, const Token& at) {
  whole.overlapping_parts += part.overlapping_parts + 1;
  if (whole.overlapping_parts > 512) fail(at, "the class's bases exceed the size limit of 512");
}

void declare_bases(Record& record, const Token& use) {
  const auto level = record.outer->world.budget.descend(use);
  const Override declaring(record.is_declaring_bases, true);
  for (const ast::Base& base : record.decl->bases) {
    const Token& at = *base.type->at;
    const auto add = [&](Scope& scope) {
      add_base(record, resolve_type(scope, *base.type), at, is_dependent(*record.outer, base),
               base.access);
    };
    base.is_expansion ? expand_pack(*record.outer, at, add) : add(*record.outer);
  }
}

void inherit_constructors(Scope& members, const ast::Decl& declaration) {
  auto& bases = members.record->bases;
  const auto inherit = [&](Scope& scope) {
    const auto base = std::ranges::find(bases, qualifier_scope(scope, *declaration.name)->record,
                                        &Record::Base::record);
    if (base == bases.end()) fail(*declaration.at, "constructors come only from a direct base");
    base->lends_constructors = true;
  };
  declaration.is_expansion ? expand_pack(members, *declaration.at, inherit) : inherit(members);
}

bool derives_from(Type derived, Type base) {
  if (!derived.is_class() || !base.is_class() || derived.node == base.node || derived->is_dependent)
    return false;
  Record& record = record_of(derived);
  if (record.is_closure || !is_defined(record, *record.at) || record.decl->bases.empty())
    return false;
  members_of(record, *record.at);
  return !paths_between(derived, base).empty();
}

const Expr& to_base(Scope& scope, const Expr& object, Type base) {
  if (object.type.node == base.node) return object;
  const Expr* part = &object;
  for (const std::size_t index : path_between(object.type, base, *object.at))
    part = &make_member(scope, *object.at, *part, index);
  return *part;
}

const Expr& to_derived(Scope& scope, const Expr& object, Type derived) {
  Types& types = scope.world.types;
  const Token& at = *object.at;
  const Qualifiers qualifiers = object.type.qualifiers;
  const Expr* address = &make_address(scope, at, object);
  if (const std::size_t offset = offset_of(object.type, derived, at); offset > 0) {
    const Type bytes = types.pointer_to(scalar_type(Scalar::unsigned_char).with(qualifiers));
    address = &make_binary(scope, at, "-", bytes, make_convert(scope, *address, bytes),
                           make_literal(scope, at, size_type(), {offset}));
  }
  return make_dereference(
      scope, at, make_convert(scope, *address, types.pointer_to(derived.with(qualifiers))));
}

const Expr& convert_class_pointer(Scope& scope, const Expr& pointer, Type to) {
  const Token& at = *pointer.at;
  const Type source = pointer.type.element();
  const Type target = to.element();
  const bool goes_up = derives_from(source, target);
  check_base_access(scope, at, goes_up ? source : target, goes_up ? target : source);
  const Expr& object = make_dereference(scope, at, pointer);
  const Expr& converted = make_convert(
      scope,
      make_address(scope, at,
                   goes_up ? to_base(scope, object, target) : to_derived(scope, object, target)),
      to);
  const std::size_t offset =
      goes_up ? offset_of(target, source, at) : offset_of(source, target, at);
  if (offset == 0 || pointer.kind == Expr::Kind::address_of) return converted;
  // The test evaluates the pointer a second time.
  if (pointer.has_effects)
    refuse(
        at,
        "converting a pointer that a call or an assignment gives to or from a base at an offset");
  return new_expr(scope, Expr::Kind::conditional, at, converted.type,
                  {&to_condition(scope, pointer), &converted,
                   &new_expr(scope, Expr::Kind::zero, at, converted.type)});
}

const Expr& construct_heir(Scope& scope, Record& heir, const Expr& base) {
  if (base.type->record == &heir) return base;
  const Token& at = *base.at;
  Variable& self = new_variable(scope, "self", scope.world.types.reference_to(heir.type), at);
  Exprs values;
  for (std::size_t i = 0; i < heir.fields.size(); ++i) {
    const Type type = heir.fields[i].type;
    const bool lends = i < heir.bases.size() && heir.bases[i].lends_constructors &&
                       is_or_derives_from(type, base.type);
    const Expr* value = lends ? &construct_heir(scope, record_of(type), base)
                              : default_member_value(scope, heir, i, self);
    values.push_back(value != nullptr ? value : &default_initialize(*heir.members, at, type));
  }
  Expr& whole = new_expr(scope, Expr::Kind::aggregate, at, heir.type, std::move(values));
  whole.variable = &self;
  return whole;
}

}  // namespace bolt::cl::detail::frontend
