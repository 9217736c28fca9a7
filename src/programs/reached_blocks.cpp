#include "programs/reached_blocks.h"

#include <algorithm>
#include <utility>

#include "programs/definitions.h"
#include "programs/scopes.h"

namespace bolt::cl::detail {

ReachedBlocks::ReachedBlocks(UnitId home, DeviceVersions own) : own_(std::move(own)) { join(home); }

bool ReachedBlocks::is_replaced(const Block& block) const {
  if (!block.code.is_unmarked) return false;
  const Declaration& found = block.reading->declarations.front();
  const auto replaces = [&](const Declaration& other) {
    return !other.name.empty() && other.name != "operator" && !other.is_forward &&
           found.triggers.contains(other.name) &&
           (other.scope.empty() || other.scope == found.scope);
  };
  const auto has_raw_block = [&](const std::string& name) {
    return std::ranges::any_of(declarations_triggered_by(name), [&](const Declared& each) {
      const Code& code = each.block->code;
      return !is_host_code(code) && replaces(*each.declaration) &&
             (code.unit == block.code.unit || !each.declaration->is_private);
    });
  };
  return own_.are_unknown || std::ranges::any_of(own_.declarations, replaces) ||
         std::ranges::any_of(found.triggers, has_raw_block);
}

void ReachedBlocks::add_unless_replaced(const Block& block) {
  if (!taken_.contains(&block) && !is_replaced(block)) add(block);
}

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
  if (taken_.insert(copy).second) {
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
    if (!followed_.emplace(unit, name).second) return;
    for (const Declared& each : declarations_triggered_by(name)) {
      if (each.block->code.unit == unit) add_unless_replaced(*each.block);
    }
  };
  follow_name(any_mention);
  std::ranges::for_each(mentions, follow_name);
}

void ReachedBlocks::follow_type(std::string_view name) {
  for (const std::string& part : mentions_in(name)) {
    for (const auto& [block, declaration] : declarations_triggered_by(part)) {
      if (!units_.empty() && block->code.unit == units_.front() && declaration->name != part) {
        add_unless_replaced(*block);
      }
    }
  }
}

void ReachedBlocks::link_operators(std::string_view type) {
  const std::string name = parts_of(type.substr(0, type.find('<'))).back();
  for (const auto& [block, declaration] : declarations_triggered_by(name)) {
    if (declaration->name == "operator" && declaration->is_linked && !block->code.is_unmarked)
      add(*block);
  }
}

}  // namespace bolt::cl::detail
