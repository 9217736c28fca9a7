#include "frontend/check/memory.h"

#include <algorithm>
#include <utility>

#include "frontend/lower/spaces.h"

namespace bolt::cl::detail::frontend {
namespace {

/// How many pointers in a row are followed from outside; a linked class has no end.
constexpr int unknown_depth = 3;

Region part_of(const Region& whole, std::size_t offset, std::size_t size) {
  if (!whole.is_exact) return whole;
  return {whole.object, whole.begin + offset, whole.begin + offset + size, true};
}

Regions transformed(const Regions& regions, auto change) {
  Regions all;
  for (const Region& region : regions) all.insert(change(region));
  return all;
}

}  // namespace

Regions parts_of(const Regions& wholes, std::size_t offset, std::size_t size) {
  return transformed(wholes, [&](const Region& each) { return part_of(each, offset, size); });
}

Regions within(const Regions& regions) {
  return transformed(regions,
                     [](const Region& each) { return Region{each.object, each.begin, each.end}; });
}

Regions around(const Regions& regions) {
  return transformed(regions, [](const Region& each) { return Region{each.object}; });
}

Links pointer_to(const Regions& targets) {
  Links links;
  for (const Region& target : targets) links.insert({0, 1, target});
  return links;
}

Regions targets_of(const Links& value) {
  Regions targets;
  for (const Link& link : value) targets.insert(link.target);
  return targets;
}

Region Memory::create(Type type) {
  objects_.push_back({type});
  return {objects_.size() - 1, 0, size_of(type), true};
}

Region Memory::create_unknown(Type type) {
  const Region region = create(type);
  add_unknown_targets(region, type, unknown_depth);
  return region;
}

void Memory::add_unknown_targets(const Region& region, Type type, int depth) {
  if (depth == 0 || !holds_pointer(type)) return;
  if (type.is_array()) {
    add_unknown_targets({region.object, region.begin, region.end}, type.element(), depth);
  } else if (type.is_class()) {
    for (const Field& field : type->record->fields)
      add_unknown_targets(part_of(region, field.offset, size_of(field.type)), field.type, depth);
  } else {
    const Region target = create(type.element());
    add_unknown_targets(target, type.element(), depth - 1);
    store({region}, pointer_to({target}));
  }
}

Region Memory::create_copy(const Regions& originals, Type type) {
  const Region copy = create(type);
  store({copy}, load(originals, type));
  objects_[copy.object].originals = originals_of(originals);
  copies_.push_back(copy.object);
  return copy;
}

Region Memory::snapshot_at(const Regions& place, Type type) {
  if (const auto known = snapshots_.find(place); known != snapshots_.end()) return known->second;
  const Region snapshot = snapshots_[place] = create(type);
  objects_[snapshot.object].is_snapshot = true;
  store({snapshot}, load(place, type));
  return snapshot;
}

void Memory::end_copies(std::size_t first) {
  copies_.erase(std::ranges::lower_bound(copies_, first), copies_.end());
}

Regions Memory::originals_of(const Regions& regions, std::size_t first) const {
  Regions all;
  for (const Region& region : regions) {
    const std::optional<Regions>& originals = objects_[region.object].originals;
    if (!originals || region.object < first) {
      all.insert(region);
    } else {
      all.merge(region.is_exact ? parts_of(*originals, region.begin, region.end - region.begin)
                                : within(*originals));
    }
  }
  return all;
}

Links Memory::load(const Regions& from, Type type) const {
  Links value;
  if (!holds_pointer(type)) return value;
  for (const Region& region : from) {
    for (const auto& [begin, end, target] : objects_[region.object].links) {
      if (!region.overlaps({region.object, begin, end})) continue;
      const bool is_placed = region.is_exact && begin >= region.begin && end <= region.end;
      value.insert(is_placed ? Link{begin - region.begin, end - region.begin, target}
                             : Link{0, size_of(type), target});
    }
  }
  return value;
}

void Memory::store(const Regions& to, const Links& value) {
  for (const Region& region : to) {
    for (const auto& [begin, end, target] : value) {
      const Region holder = part_of(region, begin, end - begin);
      if (objects_[region.object].links.insert({holder.begin, holder.end, target}).second)
        note_change(region.object);
    }
  }
}

void Memory::overwrite(const Region& region) {
  if (std::exchange(objects_[region.object].number, std::nullopt)) note_change(region.object);
  for (const std::size_t copy : copies_) {
    for (const Region& original : objects_[copy].originals.value_or(Regions())) {
      if (!original.overlaps(region)) continue;
      const bool is_placed = original.is_exact && region.begin >= original.begin;
      const Region part =
          is_placed ? Region{copy, region.begin - original.begin, region.end - original.begin}
                    : Region{copy};
      if (objects_[copy].outdated.insert(part).second) note_change(copy);
    }
  }
}

bool Memory::is_changed_by(const std::function<void()>& work) {
  const std::size_t count = size();
  const std::size_t before = std::exchange(oldest_changed_, count);
  work();
  const bool is_changed = oldest_changed_ < count;
  note_change(before);
  return is_changed;
}

}  // namespace bolt::cl::detail::frontend
