// What a walk over a function knows of memory: which bytes each pointer may designate.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "frontend/typed/types.h"

namespace bolt::cl::detail::frontend {

/// Bytes of one object. Objects are numbered in the order of their creation.
struct Region {
  std::size_t object = 0;
  std::size_t begin = 0;
  std::size_t end = std::numeric_limits<std::size_t>::max();
  /// If not, what is meant lies somewhere within these bytes.
  bool is_exact = false;

  auto operator<=>(const Region&) const = default;
  bool overlaps(const Region& other) const {
    return object == other.object && begin < other.end && other.begin < end;
  }
};

/// All that a glvalue may designate.
using Regions = std::set<Region>;

/// A pointer or reference among the bytes `begin` to `end` of a value.
struct Link {
  std::size_t begin = 0;
  std::size_t end = 0;
  Region target;

  auto operator<=>(const Link&) const = default;
};

/// All that is known of a prvalue.
using Links = std::set<Link>;

Regions parts_of(const Regions& wholes, std::size_t offset, std::size_t size);
/// Some part of each region, and some part of each one's object.
Regions within(const Regions& regions);
Regions around(const Regions& regions);
Links pointer_to(const Regions& targets);
Regions targets_of(const Links& value);

class Memory {
 public:
  struct Object {
    Type type;
    Links links{};
    /// The value of an integer parameter that was given a constant.
    std::optional<std::uint64_t> number{};
    /// What it stands in for, if it is the copy of an object that lies in one of several spaces.
    std::optional<Regions> originals{};
    /// The parts of such a copy whose original may have been written since.
    Regions outdated{};
    /// It is the copy of a variable that a lambda captures by reference.
    bool is_snapshot = false;
    /// An algorithm gave it to a functor, perhaps as a copy or without its neighbours.
    bool is_item = false;
  };

  Region create(Type type);
  /// An object from outside the walk. Each pointer in it leads to an object of its own.
  Region create_unknown(Type type);
  Region create_copy(const Regions& originals, Type type);
  /// The snapshot that lies there, as an object of its own.
  Region snapshot_at(const Regions& place, Type type);
  /// Stops tracking the copies among the objects from `first` on, whose lives have ended.
  void end_copies(std::size_t first);
  /// Replaces the copies among the objects from `first` on with what they stand in for.
  Regions originals_of(const Regions& regions, std::size_t first = 0) const;

  Links load(const Regions& from, Type type) const;
  void store(const Regions& to, const Links& value);
  /// Forgets what was known of the numbers there, and outdates their copies.
  void overwrite(const Region& region);

  Object& operator[](std::size_t object) { return objects_[object]; }
  std::size_t size() const { return objects_.size(); }
  /// Runs `work`, and tells whether it taught anything new of an object that is older.
  bool is_changed_by(const std::function<void()>& work);

 private:
  void note_change(std::size_t object) { oldest_changed_ = std::min(oldest_changed_, object); }
  void add_unknown_targets(const Region& region, Type type, int depth);

  std::vector<Object> objects_;
  std::vector<std::size_t> copies_;
  std::map<Regions, Region> snapshots_;
  std::size_t oldest_changed_ = 0;
};

}  // namespace bolt::cl::detail::frontend
