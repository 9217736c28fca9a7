// The objects of a comparator that runs on unknown items, along one set of its paths.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "frontend/keys/formula.h"

namespace bolt::cl::detail::frontend {

class PathMemory {
 public:
  explicit PathMemory(Formulas& formulas) : formulas_(&formulas) {}

  const Formula& read(const Formula& address, Type type) const;
  /// Gives up unless the address is known, and is one of the comparator's own objects.
  void write(const Formula& address, const Formula& value);

  /// For the paths on which `condition` holds. Nothing if there are none.
  std::optional<PathMemory> where(const Formula& condition) const;
  /// Takes in other paths. An object that they disagree on becomes a choice.
  void join(const PathMemory& other);
  /// All paths that went on from `earlier` have been joined again.
  void resume(const PathMemory& earlier) { decisions_ = earlier.decisions_; }

 private:
  const Formula& read_element(const Formula& array, const Formula& index) const;
  const Formula& in_original(const Formula& address) const;
  const Formula& all_of(std::span<const Formula* const> conditions) const;

  Formulas* formulas_;
  /// The conditions that led here, outermost first.
  std::vector<const Formula*> decisions_;
  /// By number. Null for one that these paths never made.
  std::vector<const Formula*> objects_;
};

/// The input, object or constant that an address lies in, or the pointer that it is reached from.
const Formula& root_of(const Formula& address);

}  // namespace bolt::cl::detail::frontend
