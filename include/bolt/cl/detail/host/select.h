// Selection on the host. Threads share the tests. Moves in place are left to one of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/moves.h"
#include "bolt/cl/detail/shared/selection.h"

namespace bolt::cl::detail::on_host {

/// What a selection keeps.
class Verdicts {
 public:
  template <class Selection>
  Verdicts(Chunks chunks, const Selection& selection)
      : chunks_(chunks),
        flags_(static_cast<std::size_t>(chunks.count)),
        before_(chunks.size() + 1) {
    const auto test_chunk = [&](std::size_t chunk, Selection own) {
      std::uint8_t* const flags = flags_.data();
      Index kept = 0;
      for (Index i = chunks.first(chunk), last = chunks.last(chunk); i < last; ++i) {
        kept += flags[i] = static_cast<std::uint8_t>(own.load(i));
      }
      before_[chunk + 1] = kept;
    };
    on_host::for_each_chunk(chunks, test_chunk, selection);
    std::partial_sum(before_.begin(), before_.end(), before_.begin());
  }

  accessors::SelectionCounts counts() const {
    return {before_.back(), chunks_.count - before_.back()};
  }

  /// Copies the first `room` of the kept items, or of the others.
  template <class In, class Out>
  void copy(bool kept, const In& in, const Out& out, Index room) const {
    const auto copy_chunk = [&](std::size_t chunk, In own_in, Out own_out) {
      Index to = kept ? before_[chunk] : chunks_.first(chunk) - before_[chunk];
      for (Index i = chunks_.first(chunk), last = chunks_.last(chunk); i < last && to < room; ++i) {
        if (keeps(i) == kept) own_out.store(to++, own_in.load(i));
      }
    };
    on_host::for_each_chunk(chunks_, copy_chunk, in, out);
  }

  template <class Accessor>
  void remove(Accessor items) const {
    for (Index i = 0, to = 0; i < chunks_.count; ++i) {
      if (!keeps(i)) continue;
      if (to != i) items.store(to, on_host::take(items, i));
      ++to;
    }
  }

  template <class Accessor>
  void partition_stably(Accessor items) const {
    Buffer<typename Accessor::item_type> rejected;
    if constexpr (requires { rejected.capacity(); }) {
      rejected.reserve(static_cast<std::size_t>(counts().rejected));
    }
    for (Index i = 0; i < chunks_.count; ++i) {
      if (!keeps(i)) rejected.push_back(on_host::take(items, i));
    }
    remove(items);
    for (Index to = counts().kept; auto& item : rejected) items.store(to++, std::move(item));
  }

  template <class Accessor>
  void partition(Accessor items) const {
    const Index kept = counts().kept;
    for (Index i = 0, j = kept; i < kept; ++i) {
      if (keeps(i)) continue;
      while (!keeps(j)) ++j;
      on_host::exchange(items, i, items, j++);
    }
  }

 private:
  bool keeps(Index i) const { return flags_[static_cast<std::size_t>(i)] != 0; }

  Chunks chunks_;
  std::vector<std::uint8_t> flags_;
  /// How many items are kept before each chunk.
  std::vector<Index> before_;
};

}  // namespace bolt::cl::detail::on_host
