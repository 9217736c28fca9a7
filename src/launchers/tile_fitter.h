// Picks a tile policy whose kernels fit the device, and finds their program.
#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>

#include "execution/call.h"
#include "launchers/tuning.h"

namespace bolt::cl::detail {

struct Tiled {
  TilePolicy policy;
  const Program& program;

  /// For a kernel whose groups each loop over a span of `count` items.
  Grid looping_over(Index count) const { return {policy.spans(count).size(), policy.threads}; }
};

/// The tuning table only estimates what a kernel needs. Its local memory is known once it is
/// translated, and the groups that it allows once it is built. The memo remembers a program that
/// did not fit like any other, so a warm call passes over it with one look-up.
class TileFitter {
 public:
  using Names = std::initializer_list<KernelName>;

  explicit TileFitter(Call& call) : call_(call) {}

  Call& call() const { return call_; }
  /// The call's, with smaller groups than any that did not fit.
  const Target& target() const { return narrowed_ ? *narrowed_ : call_.target(); }

  /// Null, with the target narrowed, if the kernels do not fit. Where they have several policies,
  /// `policy` is the one with the largest groups.
  const Program* program(const TilePolicy& policy, Names names);

  /// The first policy that fits, of those that `pick` gives for ever narrower targets.
  template <std::invocable<const Target&> Pick>
  std::optional<Tiled> fit(const Pick& pick, Names names) {
    while (const std::optional<TilePolicy> policy = pick(target())) {
      if (const Program* found = program(*policy, names)) return Tiled{*policy, *found};
    }
    return std::nullopt;
  }

  /// The same for the picks of `policy_for`.
  std::optional<Tiled> fit(Tiling tiling, ItemSizes items, Names names) {
    return fit([&](const Target& on) { return policy_for(on, tiling, items); }, names);
  }

  /// For a `pick` that goes down to groups of one work-item, which are always taken.
  template <std::invocable<const Target&> Pick>
  Tiled fit_surely(const Pick& pick, Names names) {
    return *fit(pick, names);  // NOLINT(bugprone-unchecked-optional-access): see above
  }

 private:
  Call& call_;
  std::optional<Target> narrowed_;
};

}  // namespace bolt::cl::detail
