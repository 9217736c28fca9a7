// A class's fields, and what the host's ABI must know to place them.
#include "frontend/typed/layout.h"

#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using Pod = Record::Pod;

Field resolve_field(Record& record, const ast::Decl& decl) {
  Scope& members = *record.members;
  check_supported(decl);
  Field field{decl.identifier, {}};
  if (decl.is_transparent) {
    field = {"unnamed", find_in(members, decl.identifier, nullptr).back()->type};
  } else {
    field.type = resolve_type(members, *decl.type);
    field.requested_alignment = requested_alignment(members, decl);
  }
  if (field.type.qualifiers.space != Space::unknown) {
    fail(*decl.at, "a member cannot have an address space of its own");
  }
  require_complete(field.type, *decl.at);
  field.is_mutable = decl.specifiers.is_mutable;
  field.is_packed = find_attribute(*record.decl, "packed") != nullptr ||
                    (!decl.is_transparent && find_attribute(decl, "packed") != nullptr);
  field.may_overlap = field.type.is_class() && !members.world.target.host.has_microsoft_abi &&
                      find_attribute(decl, "no_unique_address") != nullptr;
  if (field.may_overlap) count_overlapping(record, record_of(field.type), *decl.at);
  if (is_spliced(field) && !field.type->record->is_empty()) {
    refuse(*decl.at, "'no_unique_address' on a member that has tail padding");
  }
  return field;
}

Pod pod_by_function(Entity& function, const Record& record) {
  const ast::Signature& signature = function.decl->signature;
  if (function.name == "operator=") {
    const Routine::Special special = classify(function, record);
    if (special == Routine::Special::none) return Pod::yes;
    if (special == Routine::Special::move_assignment) return Pod::disputed;
  }
  return signature.is_defaulted || signature.is_deleted ? Pod::disputed : Pod::no;
}

Pod pod_by_field(const Field& field, const ast::Decl& decl) {
  if (field.type.is_reference() || decl.initializer.expr != nullptr) return Pod::no;
  const Type type = field.type.innermost();
  return std::max(type.is_class() ? record_of(type).pod : Pod::yes,
                  field.may_overlap ? Pod::disputed : Pod::yes);
}

Pod pod_of(const Record& record) {
  if (!record.bases.empty() || record.decl->hides_data) return Pod::no;
  Pod pod = Pod::yes;
  for (std::size_t i = 0; i < record.fields.size(); ++i)
    pod = std::max(pod, pod_by_field(record.fields[i], *record.field_decls[i]));
  for (Entity* function : constructors_and_assignments(record))
    pod = std::max(pod, pod_by_function(*function, record));
  for (Entity* function : find_in(*record.members, ast::destructor_name, nullptr))
    pod = std::max(pod, pod_by_function(*function, record));
  return pod;
}

/// Refuses a layout that depends on the host's compiler, which size and alignment might not reveal.
void check_disputes(Record& record) {
  for (std::size_t i = 0; i < record.bases.size(); ++i) {
    const Record& base = *record.bases[i].record;
    if (!base.has_disputed_tail) continue;
    const std::size_t tail = record.fields[i].offset + base.data_size;
    const std::size_t end = record.fields[i].offset + base.size;
    const auto lies_in_tail = [&](const Field& field) {
      return field.offset >= tail && field.offset < end;
    };
    if (std::ranges::any_of(record.fields, lies_in_tail)) {
      fail(*record.at, "compilers disagree on whether " + in_quotes(to_string(record.type)) +
                           " reuses the tail padding of " + in_quotes(to_string(base.type)) +
                           "; give the base a constructor that is not defaulted");
    }
    record.has_disputed_tail |= record.data_size < end;
  }
  record.has_disputed_tail |=
      record.pod == Pod::disputed && record.lends_bytes() && !record.is_empty();
}

/// A class under `#pragma pack` may lie in another whose size and alignment hide the difference.
void check_packing(const Record& record) {
  const std::size_t packing = record.decl->at->location.origin->packing;
  const auto is_moved = [&](const Field& field) {
    return std::max(field.is_packed ? 1 : alignment_of(field.type), field.requested_alignment) >
           packing;
  };
  if (packing != 0 && std::ranges::any_of(record.fields, is_moved)) {
    fail(*record.decl->at, in_quotes(to_string(record.type)) +
                               " is laid out under #pragma pack on the host, which is not "
                               "supported in device code; give it __attribute__((packed)) instead");
  }
}

}  // namespace

void lay_out_record(Record& record) {
  for (const Record::Base& base : record.bases) {
    require_complete(base.record->type, *record.at);
    record.fields.push_back({.name = "(base)", .type = base.record->type, .may_overlap = true});
  }
  for (const ast::Decl* decl : std::span(record.field_decls).subspan(record.bases.size())) {
    record.fields.push_back(resolve_field(record, *decl));
  }
  const bool is_special =
      record.is_union || record.is_spread || find_attribute(*record.decl, "packed") != nullptr;
  if (is_special && std::ranges::any_of(record.fields, &Field::may_overlap)) {
    refuse(*record.at, "a base or 'no_unique_address' in a union or a packed or spread class");
  }
  record.requested_alignment = requested_alignment(*record.outer, *record.decl);
  check_packing(record);
  if (record.outer->world.target.host.has_microsoft_abi) return lay_out_as_microsoft(record);
  record.pod = pod_of(record);
  lay_out(record, record.pod == Pod::yes);
  if (find_attribute(*record.decl, "as_member") != nullptr) record.data_size = record.size;
  check_disputes(record);
}

}  // namespace bolt::cl::detail::frontend
