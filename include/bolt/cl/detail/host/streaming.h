// Reduce and scan on the host. Each task copies the accessors, as a functor may change its state.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/fold.h"
#include "bolt/cl/detail/shared/serial.h"

namespace bolt::cl::detail::on_host {

/// The aggregate of one chunk. The first chunk's includes `init`.
template <class In, class Op, class Init>
typename In::item_type fold_chunk(Chunks chunks, std::size_t chunk, In in, const Op& op,
                                  Init init) {
  const Index first = chunks.first(chunk);
  if constexpr (!std::is_same_v<Init, accessors::Nothing>) {
    if (chunk == 0) return on_host::fold(init.load(0), in, op, first, chunks.last(chunk));
  }
  auto head = in.load(first);
  return on_host::fold(std::move(head), in, op, first + 1, chunks.last(chunk));
}

template <class In, class Op, class Init>
typename In::item_type reduce(Chunks chunks, const In& in, Op op, const Init& init) {
  const auto fold = [&](std::size_t chunk) {
    return on_host::fold_chunk(chunks, chunk, in, op, init);
  };
  if (chunks.size() == 1) return fold(0);
  std::vector<std::optional<typename In::item_type>> totals(chunks.size());
  on_host::parallel_for(
      chunks.size(), [&](std::size_t chunk) { totals[chunk].emplace(fold(chunk)); },
      chunks.sharing);
  // NOLINTBEGIN(bugprone-unchecked-optional-access): all are set above
  for (std::size_t chunk = 1; chunk < chunks.size(); ++chunk) {
    totals[chunk].emplace(op(*totals[chunk - 1], *totals[chunk]));
  }
  return *totals.back();
  // NOLINTEND(bugprone-unchecked-optional-access)
}

template <bool Exclusive, class T, class In, class Op, class Out>
void scan_between(T aggregate, In in, Op op, Out out, Index first, Index last) {
  BOLT_DETAIL_UNROLL(4)
  for (Index i = first; i < last; ++i) {
    aggregate = accessors::scan_one<Exclusive>(aggregate, in, op, out, i);
  }
}

/// The positions after the first, in chunks. A thread adds up its next chunk while it scans the one
/// before, so each item comes from memory only once.
template <bool Exclusive, class In, class Op, class Out>
class ScanRelay final : public Relay {
  using T = typename In::item_type;

 public:
  ScanRelay(Chunks chunks, const In& in, const Op& op, const Out& out, const T& head)
      : chunks_(chunks), in_(in), op_(op), out_(out), totals_(chunks.size()) {
    totals_.front().emplace(head);
  }

  // NOLINTBEGIN(bugprone-unchecked-optional-access): each total is set in an earlier leg
  void finish_and_start(std::size_t finished, std::size_t started) override {
    In in = in_;
    Op op = op_;
    Out out = out_;
    const Index first = finished == none ? 0 : chunks_.first(finished) + 1;
    if (started >= totals_.size() - 1) {
      if (finished == none) return;
      return on_host::scan_between<Exclusive>(*totals_[finished], in, op, out, first,
                                              chunks_.last(finished) + 1);
    }
    const Index ahead = chunks_.first(started) + 1;
    const Index length = chunks_.length;
    T total = in.load(ahead);
    if (finished == none) {
      totals_[started + 1].emplace(
          accessors::fold_serially(total, in, op, ahead + 1, ahead + length));
      return;
    }
    T aggregate = *totals_[finished];
    BOLT_DETAIL_UNROLL(2)
    for (Index i = 1; i < length; ++i) {
      aggregate = accessors::scan_one<Exclusive>(aggregate, in, op, out, first + i - 1);
      total = op(total, in.load(ahead + i));
    }
    accessors::scan_one<Exclusive>(aggregate, in, op, out, first + length - 1);
    totals_[started + 1].emplace(std::move(total));
  }

  void take_turn(std::size_t chunk) override {
    if (chunk + 1 == totals_.size()) return;
    totals_[chunk + 1].emplace(Op(op_)(*totals_[chunk], *totals_[chunk + 1]));
  }
  // NOLINTEND(bugprone-unchecked-optional-access)

 private:
  Chunks chunks_;
  const In& in_;
  const Op& op_;
  const Out& out_;
  /// Of everything before each chunk.
  std::vector<std::optional<T>> totals_;
};

template <bool Exclusive, class In, class Op, class Init, class Out>
void scan(Chunks chunks, In in, Op op, Init init, Out out) {
  using T = typename In::item_type;
  const T head = [&]() -> T {
    if constexpr (std::is_same_v<Init, accessors::Nothing>) {
      T item = in.load(0);
      out.store(0, item);
      return item;
    } else {
      return accessors::scan_one<Exclusive>(init.load(0), in, op, out, 0);
    }
  }();
  if (chunks.size() == 1)
    return on_host::scan_between<Exclusive>(head, in, op, out, 1, chunks.count);
  constexpr Index cached_items = std::max<Index>((64 << 10) / sizeof(T), 1024);
  const Chunks rest{chunks.count - 1, std::clamp<Index>(chunks.count / 32, 1024, cached_items)};
  ScanRelay<Exclusive, In, Op, Out>(rest, in, op, out, head).run(rest.size());
}

}  // namespace bolt::cl::detail::on_host
