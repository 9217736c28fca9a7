#include "frontend/lower/spaces.h"

#include <algorithm>

#include "frontend/support/diagnostics.h"

namespace bolt::cl::detail::frontend {
namespace {

constexpr std::size_t most_cells = 4096;

Class* class_behind(Type type) {
  while (type->element) type = type->element;
  return type->record;
}

}  // namespace

bool holds_pointer(Type type) {
  type = type.innermost();
  if (!type.is_class()) return type.is_pointer() || type.is_reference();
  return std::ranges::any_of(type->record->fields, holds_pointer, &Field::type);
}

Spaces Shapes::declared(Type type, const Token& at) {
  Spaces spaces;
  for (; type->element; type = type.element()) {
    if (type.is_pointer() || type.is_reference()) spaces.push_back(type.element().qualifiers.space);
  }
  if (type.is_class()) {
    const Spaces& inner = shape_of(*type->record, at).declared;
    spaces.insert(spaces.end(), inner.begin(), inner.end());
  }
  return spaces;
}

bool Shapes::reaches(const Class& from, const Class& target, std::vector<const Class*>& seen,
                     const Token& at) {
  if (seen.size() > most_cells / 4)
    fail(at, "the classes that a type refers to exceed the size limit");
  return std::ranges::any_of(from.fields, [&](const Field& field) {
    Class* next = class_behind(field.type);
    if (next == &target) return true;
    if (next == nullptr || std::ranges::find(seen, next) != seen.end()) return false;
    seen.push_back(next);
    definitions_.complete(*next, at);
    return reaches(*next, target, seen, at);
  });
}

const Shapes::Shape& Shapes::shape_of(Class& record, const Token& at) {
  if (const auto found = shapes_.find(&record); found != shapes_.end()) return found->second;
  definitions_.complete(record, at);
  std::vector<const Class*> seen;
  Shape shape{reaches(record, record, seen, at), {}, {0}};
  for (std::size_t i = 0; i < record.fields.size() && !shape.is_linked; ++i) {
    const Spaces inner = declared(record.fields[i].type, at);
    shape.declared.insert(shape.declared.end(), inner.begin(), inner.end());
    shape.offsets.push_back(std::ssize(shape.declared));
    if (shape.declared.size() > most_cells)
      fail(at, "the pointers in a type exceed the size limit");
  }
  return shapes_[&record] = std::move(shape);
}

Cells Inference::cells_for(const Spaces& spaces) {
  Cells cells;
  for (const Space space : spaces) cells.push_back(known(space));
  return cells;
}

Cells Inference::at_site(const void* site, const Spaces& declared) {
  if (declared.empty()) return {};
  Cells& cells = sites_[site];
  if (cells.empty()) cells = cells_for(declared);
  return cells;
}

void Inference::unify(Cell* a, Cell* b, const Token& at) {
  if (a == b) return;
  if (a->space != Space::unknown) std::swap(a, b);
  if (b->space == Space::unknown) {
    a->was_guessed = b->was_guessed = true;
  } else if (a->space == Space::unknown) {
    a->space = b->space;
    is_stale_ |= a->was_guessed;
  } else if (a->space != b->space) {
    if (a->space == Space::argument || b->space == Space::argument) throw NeedsOwnCopy(at);
    refuse(at, "a pointer or reference to both " + std::string(name_of(b->space)) + " and " +
                   std::string(name_of(a->space)) + " memory");
  }
}

void Inference::unify(const Cells& a, const Cells& b, const Token& at) {
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) unify(a[i], b[i], at);
}

Spaces Inference::read(const Cells& cells) {
  for (Cell* cell : cells) cell->was_guessed = true;
  return peek(cells);
}

Spaces Inference::peek(const Cells& cells) {
  Spaces spaces;
  for (const Cell* cell : cells) spaces.push_back(cell->space);
  return spaces;
}

}  // namespace bolt::cl::detail::frontend
