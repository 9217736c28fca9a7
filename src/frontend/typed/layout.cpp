#include "frontend/typed/layout.h"

#include <algorithm>
#include <span>

namespace bolt::cl::detail::frontend {
namespace {

std::size_t round_up(std::size_t size, std::size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

std::size_t alignment_of(const Field& field) {
  return std::max(field.is_packed ? 1 : alignment_of(field.type), field.requested_alignment);
}

/// Whether `field` is or holds an object of class `wanted` at `offset` in the class around it.
bool holds(const Field& field, const Class& wanted, std::size_t offset) {
  const Class* record = field.type.innermost()->record;
  if (record == nullptr || offset < field.offset || offset >= field.offset + size_of(field.type))
    return false;
  offset = (offset - field.offset) % record->size;
  if (record == &wanted) return offset == 0;
  return std::ranges::any_of(record->fields,
                             [&](const Field& each) { return holds(each, wanted, offset); });
}

/// Whether a part of the empty class at `offset` would share its address with another of its type.
bool clashes(const Class& empty, std::size_t offset, const Field& other) {
  return holds(other, empty, offset) || std::ranges::any_of(empty.fields, [&](const Field& part) {
           return clashes(*part.type->record, offset + part.offset, other);
         });
}

bool clashes(const Field& field, std::span<const Field> earlier) {
  return std::ranges::any_of(earlier, [&](const Field& other) {
    if (takes_no_room(field)) return clashes(*field.type->record, field.offset, other);
    return takes_no_room(other) && clashes(*other.type->record, other.offset, field);
  });
}

void place(Field& field, std::span<const Field> earlier, std::size_t data_end) {
  field.offset = 0;
  if (takes_no_room(field) && !clashes(field, earlier)) return;
  field.offset = round_up(data_end, alignment_of(field));
  while (clashes(field, earlier)) field.offset += alignment_of(field);
}

void pad(std::vector<Slot>& slots, std::size_t offset, std::size_t alignment) {
  const std::size_t end = slots.empty() ? 0 : slots.back().offset + slots.back().size;
  if (round_up(end, alignment) < offset) slots.push_back({end, offset - end});
}

void add_slots(const Class& record, const Slot& whole, std::vector<Slot>& slots) {
  for (std::size_t i = 0; i < record.fields.size(); ++i) {
    const Field& field = record.fields[i];
    Slot slot{whole.offset + field.offset, size_of(field.type), whole.path, &field};
    slot.path.push_back(i);
    if (is_spliced(field)) {
      add_slots(*field.type->record, slot, slots);
    } else {
      pad(slots, slot.offset, alignment_of(field));
      slots.push_back(std::move(slot));
    }
  }
}

/// The host has other members in some of the library's classes, so those count as all data.
bool is_users_class(Type type) {
  return type.is_class() && !type->record->at->location.origin->is_library;
}

void mark_data(Type type, std::span<char> object) {
  if (is_users_class(type)) {
    for (const Field& field : type->record->fields)
      mark_data(field.type, object.subspan(field.offset));
  } else if (is_users_class(type.innermost())) {
    for (std::size_t at = 0; at < size_of(type); at += size_of(type.innermost()))
      mark_data(type.innermost(), object.subspan(at));
  } else {
    std::ranges::fill(object.first(std::min(size_of(type), object.size())), '\1');
  }
}

}  // namespace

std::string data_bytes_of(Type type) {
  // A mask of a larger class would cost more than the whole translation.
  constexpr std::size_t largest = std::size_t{1} << 16;
  if (!is_users_class(type) || size_of(type) > largest) return "";
  std::string bytes(size_of(type), '\0');
  mark_data(type, bytes);
  return bytes;
}

std::optional<std::size_t> first_lost_byte(std::string_view host, std::string_view device) {
  for (std::size_t i = 0; i < std::min(host.size(), device.size()); ++i) {
    if (host[i] != 0 && device[i] == 0) return i;
  }
  return std::nullopt;
}

void lay_out(Class& record, bool is_pod) {
  std::size_t data_end = 0;
  std::size_t end = 0;
  record.alignment = std::max<std::size_t>(record.requested_alignment, 1);
  for (Field& field : record.fields) {
    if (!record.is_union) place(field, {record.fields.data(), &field}, data_end);
    const bool is_cut = field.may_overlap && !takes_no_room(field);
    const std::size_t field_end =
        field.offset + (is_cut ? field.type->record->data_size : size_of(field.type));
    if (!takes_no_room(field)) data_end = field_end;
    end = std::max(end, field_end);
    record.alignment = std::max(record.alignment, alignment_of(field));
  }
  record.size = round_up(std::max<std::size_t>(end, 1), record.alignment);
  record.data_size = is_pod || record.is_union ? record.size : end;
  if (data_end == 0 && !record.is_union) record.data_size = 0;
  record.is_complete = true;
}

void lay_out_as_microsoft(Class& record) {
  auto& own = record.as_base;
  std::size_t end = 0;
  record.alignment = 1;
  for (Field& field : record.fields) {
    const Class* part = field.type.innermost()->record;
    if (field.may_overlap) {
      if (&field == record.fields.data()) own.starts_empty = part->as_base.starts_empty;
      if (own.ends_empty && part->as_base.starts_empty) ++end;
    }
    field.offset = record.is_union ? 0 : round_up(end, alignment_of(field));
    end = std::max(end,
                   field.offset + (field.may_overlap ? part->as_base.size : size_of(field.type)));
    record.alignment = std::max(record.alignment, alignment_of(field));
    // A number after an empty object does not reset this.
    if (part != nullptr) own.ends_empty = part->as_base.ends_empty;
  }
  // The class's own `alignas` does not lengthen it as a base.
  own.size = round_up(end, record.alignment);
  if (end == 0) own.starts_empty = own.ends_empty = true;
  record.alignment = std::max(record.alignment, record.requested_alignment);
  record.size = round_up(std::max<std::size_t>(own.size, 1), record.alignment);
  const bool is_empty = !record.is_union && std::ranges::all_of(record.fields, takes_no_room);
  record.data_size = record.is_union ? record.size : own.size;
  if (is_empty) record.data_size = 0;
  record.is_complete = true;
}

std::vector<Slot> slots_of(const Class& record) {
  std::vector<Slot> slots;
  add_slots(record, {}, slots);
  if (!record.is_union || slots.empty()) pad(slots, record.size, record.alignment);
  return slots;
}

}  // namespace bolt::cl::detail::frontend
