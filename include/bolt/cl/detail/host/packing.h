// Output in one pass, from parts that do not know beforehand where their items go.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/scratch.h"

namespace bolt::cl::detail::on_host {

/// Each part goes to a buffer in the cache, and on to the output once all earlier parts are in
/// theirs. So the output may lie on what those parts read.
///
/// `fill(part, to)` gives up to `longest` items, and returns how many.
template <SmallItem T, class Fill, class Out>
class Packing final : public Relay {
 public:
  Packing(std::size_t parts, Index longest, const Fill& fill, const Out& out, Index room)
      : longest_(longest),
        fill_(fill),
        out_(out),
        room_(room),
        buffers_(parts),
        before_(parts + 1) {}

  void finish_and_start(std::size_t finished, std::size_t started) override {
    if (finished != none) {
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the first leg has set it
      store(buffers_[finished]->data(), before_[finished], std::min(before_[finished + 1], room_),
            out_);
      buffers_[finished].reset();
    }
    if (started != none)
      before_[started + 1] = fill_(started, buffers_[started].emplace(longest_).data());
  }

  void take_turn(std::size_t part) override { before_[part + 1] += before_[part]; }

  Index given() const { return before_.back(); }

 private:
  BOLT_DETAIL_VECTORISED static void store(const T* given, Index first, Index last, Out out) {
    for (Index i = first; i < last; ++i) out.store(i, given[i - first]);
  }

  Index longest_;
  const Fill& fill_;
  const Out& out_;
  Index room_;
  std::vector<std::optional<ScratchItems<T>>> buffers_;
  /// How many items the earlier parts give.
  std::vector<Index> before_;
};

/// Stores the first `room` items of the parts, and returns how many there are in all.
template <SmallItem T, class Fill, class Out>
Index pack_parts(std::size_t parts, Index longest, const Fill& fill, const Out& out, Index room) {
  Packing<T, Fill, Out> packing(parts, longest, fill, out, room);
  packing.run(parts);
  return packing.given();
}

}  // namespace bolt::cl::detail::on_host
