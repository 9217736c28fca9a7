// Declaring a class's members and completing it.
#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

// Far beyond any device's private or local memory, and far from overflowing a size.
constexpr std::size_t largest_object = std::size_t{1} << 31;

void find_definition(Record& record, const Token& use) {
  if (record.primary != nullptr) {
    const Declared chosen = choose_specialization(*record.primary, record.arguments, use);
    if (!chosen.decl->is_definition) return;
    record.decl = chosen.decl;
    record.outer = chosen.scope;
    return;
  }
  const auto [begin, end] = record.outer->world.definitions.equal_range(record.name);
  for (auto each = begin; each != end; ++each) {
    if (each->second.decl->kind != ast::Decl::Kind::record) continue;
    if (Scope* outer = enter_definition(each->second, *record.outer)) {
      record.decl = each->second.decl;
      record.outer = outer;
      return;
    }
  }
}

void complete_record(Record& record) {
  const ast::Decl& decl = *record.decl;
  const Override certain(record.outer->world.is_probing, false);
  lay_out_record(record);
  if (record.size > largest_object) fail(*decl.at, "the class exceeds the size limit of 2 GiB");
  for (const ast::Decl* member : decl.members) {
    if (member->kind == ast::Decl::Kind::assertion) check_assertion(*record.members, *member);
  }
}

}  // namespace

Record& new_record(Scope& outer, std::string_view name, const Token& at, bool is_dependent) {
  auto& record = outer.world.arena.make<Record>();
  record.name = name;
  record.at = &at;
  record.outer = &outer;
  record.type = {&outer.world.types.unique(
      {.kind = Type::Kind::record, .record = &record, .is_dependent = is_dependent})};
  return record;
}

bool is_defined(Record& record, const Token& use) {
  if (record.decl == nullptr) find_definition(record, use);
  return record.decl != nullptr;
}

Scope& members_of(Record& record, const Token& use) {
  if (record.members != nullptr) return *record.members;
  if (!is_defined(record, use)) {
    // More source may supply the definition.
    const Error::UnknownName unknown{std::string(record.name), unknown_name(use).source};
    throw IllFormed(
        describe(use, in_quotes(to_string(record.type)) + " is declared but not defined"), unknown);
  }
  const ast::Decl& decl = *record.decl;
  check_supported(decl);
  const Override certain(record.outer->world.is_probing, false);
  Scope& members = record.outer->nested(Scope::Kind::record);
  members.name = record.name;
  members.record = &record;
  members.routine = nullptr;
  members.self = nullptr;
  record.members = &members;
  record.is_union = decl.is_union;
  record.is_spread = find_attribute(decl, "spread") != nullptr;
  record.is_snapshot = find_attribute(decl, "snapshot") != nullptr;
  members.add({.kind = Entity::Kind::type, .name = record.name, .type = record.type});
  if (!decl.bases.empty())
    in_context(use, [&] { return to_string(record.type); }, [&] { declare_bases(record, use); });
  for (const ast::Decl* member : decl.members) declare(members, *member);
  return members;
}

void require_complete(Type type, const Token& use) {
  if (type.is_void() || (type.is_array() && type->count == 0)) {
    ill_formed(use, in_quotes(to_string(type)) + " has no size");
  }
  if (type.is_array()) {
    require_complete(type.element(), use);
    if (type->count > largest_object / size_of(type.element())) {
      fail(use, "the array exceeds the size limit of 2 GiB");
    }
  }
  if (!type.is_class() || type->record->is_complete) return;
  Record& record = record_of(type);
  if (record.is_completing)
    ill_formed(use, in_quotes(to_string(type)) + " is not yet complete here");
  const auto level = members_of(record, use).world.budget.descend(use);
  const Override completing(record.is_completing, true);
  in_context(use, [&] { return to_string(record.type); }, [&] { complete_record(record); });
}

void World::complete(Class& record, const Token& use) { require_complete(record.type, use); }

}  // namespace bolt::cl::detail::frontend
