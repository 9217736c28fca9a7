#include "frontend/keys/memory.h"

#include <algorithm>

namespace bolt::cl::detail::frontend {

using Shape = Formula::Kind;

namespace {

/// The most elements of an array that are told apart.
constexpr std::size_t most_elements = 64;

bool follows_types(const Formula& address) {
  if (!address.is_step()) return true;
  return (address.is(Shape::field) || address.is(Shape::element)) &&
         follows_types(address.operand());
}

}  // namespace

const Formula& root_of(const Formula& address) {
  return address.is_step() ? root_of(address.operand()) : address;
}

const Formula& PathMemory::read(const Formula& address, Type type) const {
  if (address.is(Shape::select)) {
    return formulas_->select(address.operand(), read(address.operand(1), type),
                             read(address.operand(2), type));
  }
  const Formula& root = root_of(address);
  if (root.is(Shape::input) || root.is(Shape::load)) return formulas_->load(address, type);
  if (address.is(Shape::constant)) return address.operand();
  if (address.is(Shape::object)) {
    prove(address.index < objects_.size() && objects_[address.index] != nullptr);
    return *objects_[address.index];
  }
  prove(address.is_step());
  if (!follows_types(address)) return formulas_->load(in_original(address), type);
  const Formula& whole = read(address.operand(), address.operand().type);
  if (address.is(Shape::element)) return read_element(whole, address.operand(1));
  return formulas_->part(whole, address.index);
}

const Formula& PathMemory::read_element(const Formula& array, const Formula& index) const {
  if (index.is(Shape::literal)) return formulas_->part(array, index.bits);
  const Type type = array.type.element();
  if (array.is(Shape::load))
    return formulas_->load(formulas_->make({Shape::element, type, {&array.operand(), &index}}),
                           type);
  prove(array.type->count <= most_elements);
  const Formula* value = &formulas_->make({Shape::undefined, type});
  for (std::size_t i = 0; i < array.type->count; ++i) {
    const Formula& is_it = formulas_->operation(Expr::Kind::binary, "==", bool_type(),
                                                {&index, &formulas_->literal(index.type, {i})});
    value = &formulas_->select(is_it, formulas_->part(array, i), *value);
  }
  return *value;
}

/// Formulas have no bytes, so a cast works only on an untouched copy of something in the inputs.
const Formula& PathMemory::in_original(const Formula& address) const {
  if (!address.is_step()) {
    const Formula& copy = read(address, address.type);
    prove(copy.is(Shape::load));
    return copy.operand();
  }
  Formula step = address;
  step.operands[0] = &in_original(address.operand());
  return formulas_->make(std::move(step));
}

void PathMemory::write(const Formula& address, const Formula& value) {
  if (address.is(Shape::object)) {
    objects_.resize(std::max(objects_.size(), address.index + 1));
    objects_[address.index] = &value;
    return;
  }
  prove(root_of(address).is(Shape::object) && follows_types(address));
  prove(address.is(Shape::field) || address.operand(1).is(Shape::literal));
  const std::size_t changed = address.is(Shape::field) ? address.index : address.operand(1).bits;
  const Type type = address.operand().type;
  const std::size_t parts = Formulas::part_count(type);
  prove(changed < parts && parts <= most_elements && !(type.is_class() && type->record->is_union));
  const Formula& old = read(address.operand(), type);
  Formula whole{Shape::aggregate, type};
  for (std::size_t i = 0; i < parts; ++i)
    whole.operands.push_back(i == changed ? &value : &formulas_->part(old, i));
  write(address.operand(), formulas_->make(std::move(whole)));
}

std::optional<PathMemory> PathMemory::where(const Formula& condition) const {
  if (condition.is_literal(0)) return std::nullopt;
  PathMemory narrowed = *this;
  if (!condition.is(Shape::literal)) narrowed.decisions_.push_back(&condition);
  return narrowed;
}

const Formula& PathMemory::all_of(std::span<const Formula* const> conditions) const {
  if (conditions.empty()) return formulas_->truth(true);
  return formulas_->select(*conditions[0], all_of(conditions.subspan(1)), formulas_->truth(false));
}

void PathMemory::join(const PathMemory& other) {
  // What both have decided stays out of the choice. So a key that is computed only where earlier
  // keys tie still depends on one item alone.
  const auto [own, theirs] = std::ranges::mismatch(decisions_, other.decisions_);
  const Formula& is_own = all_of({own, decisions_.end()});
  const Formula& is_theirs = all_of({theirs, other.decisions_.end()});
  decisions_.erase(own, decisions_.end());
  if (&is_theirs != &formulas_->negation(is_own))
    decisions_.push_back(&formulas_->select(is_own, formulas_->truth(true), is_theirs));

  objects_.resize(std::max(objects_.size(), other.objects_.size()));
  for (std::size_t i = 0; i < other.objects_.size(); ++i) {
    const Formula* value = other.objects_[i];
    if (value == nullptr || value == objects_[i]) continue;
    objects_[i] = objects_[i] == nullptr ? value : &formulas_->select(is_own, *objects_[i], *value);
  }
}

}  // namespace bolt::cl::detail::frontend
