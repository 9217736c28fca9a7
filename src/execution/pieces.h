// Out-of-core calls: long host ranges go a piece at a time. One piece travels while the kernels
// work on another, and the device needs room for only two.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "execution/shift.h"
#include "execution/staging.h"
#include "runtime/target.h"

namespace bolt::cl::detail {

/// Whether the host ranges in `terms` fit the device at once, with as much again to spare.
bool fits_at_once(const DeviceMemory& memory, Index count, Terms terms);

/// The length of a piece, if the call can go in pieces and needs to or gains by it.
std::optional<Index> piece_length(const Request& request, Index count, Terms terms);

/// The positions from `first` on, with their stretches of the host ranges on the device.
class Piece {
 public:
  Piece(const StagedCall& whole, Index first, Index count, Term in, Term out)
      : first_(first),
        count_(count),
        shift_(first),
        in_(std::move(in)),
        out_(std::move(out)),
        staged_(whole.beside({{in_, count, first}, {out_, count, first}})) {}

  Index first() const { return first_; }
  Index count() const { return count_; }
  Term in() const { return shift_(in_); }
  Term out() const { return shift_(out_); }
  Call& call() { return staged_.call(); }
  void finish() { staged_.finish(); }

 private:
  Index first_;
  Index count_;
  Shift shift_;
  Term in_;
  Term out_;
  StagedCall staged_;
};

/// Calls `enqueue` for each piece, when the kernels of the one before have finished. `whole` has
/// bound the device ranges and staged all that is not cut into pieces.
void for_each_piece(StagedCall& whole, Index length, Index count, const Term& in, const Term& out,
                    const std::function<void(Piece&)>& enqueue);

}  // namespace bolt::cl::detail
