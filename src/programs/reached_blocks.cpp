#include "programs/reached_blocks.h"

#include <algorithm>

#include "programs/scopes.h"

namespace bolt::cl::detail {

ReachedBlocks::ReachedBlocks(UnitId home) { join(home); }

void ReachedBlocks::join(UnitId unit) {
  if (unit != UnitId::none && rank(unit) == units_.size()) units_.push_back(unit);
}

std::size_t ReachedBlocks::rank(UnitId unit) const {
  return static_cast<std::size_t>(std::ranges::find(units_, unit) - units_.begin());
}

const Block& ReachedBlocks::add(const Block& block) {
  const Block* copy = nullptr;
  for (auto unit = units_.begin(); unit != units_.end() && copy == nullptr; ++unit) {
    copy = copy_in(*unit, block);
  }
  if (copy == nullptr) copy = &block;
  if (std::ranges::count(blocks_, copy) == 0) {
    blocks_.push_back(copy);
    follow(copy->reading->mentions, copy->code.unit);
  }
  return *copy;
}

// Blocks that come later in the unit count too: a template sees them from its point of use, and the
// front end hides them from all else.
void ReachedBlocks::follow(const Names& mentions, UnitId unit) {
  join(unit);
  const auto follow_name = [&](std::string_view name) {
    for (const Declared& each : declarations_triggered_by(name)) {
      if (each.block->code.unit == unit) add(*each.block);
    }
  };
  follow_name(any_mention);
  std::ranges::for_each(mentions, follow_name);
}

void ReachedBlocks::follow_type(std::string_view name) {
  for (const std::string& part : mentions_in(name)) {
    for (const auto& [block, declaration] : declarations_triggered_by(part)) {
      if (!units_.empty() && block->code.unit == units_.front() && declaration->name != part) {
        add(*block);
      }
    }
  }
}

void ReachedBlocks::link_operators(std::string_view type) {
  const std::string name = parts_of(type.substr(0, type.find('<'))).back();
  for (const auto& [block, declaration] : declarations_triggered_by(name)) {
    if (declaration->name == "operator" && declaration->is_linked) add(*block);
  }
}

}  // namespace bolt::cl::detail
