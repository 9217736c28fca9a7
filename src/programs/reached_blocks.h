// The blocks that some code needs, as the host's compiler saw them.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "programs/blocks.h"

namespace bolt::cl::detail {

/// What the texts of a program declare that only the device sees.
struct DeviceVersions {
  std::vector<Declaration> declarations;
  /// One of them includes a file, which might declare anything.
  bool are_unknown = false;
};

/// Follows mentions from block to block, never leaving a block's own translation unit. Of a
/// header's block it takes one copy: that of the first unit to join.
class ReachedBlocks {
 public:
  /// `home`, if there is one, is the first unit.
  explicit ReachedBlocks(UnitId home, DeviceVersions own = {});

  /// Whether the block is the host's version of something that the device has its own way.
  bool is_replaced(const Block& block) const;

  /// Adds the block and all that it mentions. Gives the copy that was taken.
  const Block& add(const Block& block);
  /// Adds what a lambda or a kernel of `unit` mentions.
  void follow(const Names& mentions, UnitId unit);
  /// Adds the first unit's operators and specialisations for a type that no block need mention.
  void follow_type(std::string_view name);
  /// Adds the type's operators that any unit may have declared outside the macros.
  void link_operators(std::string_view type);

  const std::vector<const Block*>& blocks() const { return blocks_; }
  /// How many units joined before this one.
  std::size_t rank(UnitId unit) const;

 private:
  void join(UnitId unit);
  void add_unless_replaced(const Block& block);

  DeviceVersions own_;
  std::vector<UnitId> units_;
  std::vector<const Block*> blocks_;
  std::set<const Block*> taken_;
  std::set<std::pair<UnitId, std::string>> followed_;
};

}  // namespace bolt::cl::detail
