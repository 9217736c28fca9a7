// Copy, reduce and scan on the host. Each task copies the accessors, as a functor may change its
// state.
#pragma once

#include <cstddef>
#include <cstring>
#include <optional>
#include <type_traits>
#include <vector>

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/shared/serial.h"

namespace bolt::cl::detail::on_host {

template <class In, class Out>
void copy(Chunks chunks, const In& in, const Out& out) {
  const auto copy_chunk = [&](std::size_t chunk, In own_in, Out own_out) {
    accessors::copy_serially(own_in, own_out, chunks.first(chunk), chunks.last(chunk));
  };
  on_host::for_each_chunk(chunks, copy_chunk, in, out);
}

/// The C library's copy uses wider instructions than a portable build of the loop.
template <class From, class T>
  requires(std::is_same_v<const From, const T> && std::is_trivially_copyable_v<T>)
void copy(Chunks chunks, const Items<From*>& in, const Items<T*>& out) {
  const auto move = [&](std::size_t chunk) {
    const Index first = chunks.first(chunk);
    std::memmove(out.first + first, in.first + first,
                 static_cast<std::size_t>(chunks.last(chunk) - first) * sizeof(T));
  };
  on_host::parallel_for(chunks.size(), move, chunks.sharing);
}

/// The aggregate of one chunk. The first chunk's includes `init`.
template <class In, class Op, class Init>
typename In::item_type fold_chunk(Chunks chunks, std::size_t chunk, In in, Op op, Init init) {
  const Index first = chunks.first(chunk);
  if constexpr (!std::is_same_v<Init, accessors::Nothing>) {
    if (chunk == 0)
      return accessors::fold_serially(init.load(0), in, op, first, chunks.last(chunk));
  }
  return accessors::fold_serially(in.load(first), in, op, first + 1, chunks.last(chunk));
}

/// For each of the first `count` chunks, the aggregate of everything up to its end.
template <class In, class Op, class Init>
auto running_totals(Chunks chunks, std::size_t count, const In& in, Op op, const Init& init) {
  std::vector<std::optional<typename In::item_type>> aggregates(count);
  on_host::parallel_for(
      count,
      [&](std::size_t chunk) {
        aggregates[chunk].emplace(on_host::fold_chunk(chunks, chunk, in, op, init));
      },
      chunks.sharing);
  for (std::size_t chunk = 1; chunk < count; ++chunk) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): all are set above
    aggregates[chunk].emplace(op(*aggregates[chunk - 1], *aggregates[chunk]));
  }
  return aggregates;
}

template <class In, class Op, class Init>
typename In::item_type reduce(Chunks chunks, const In& in, const Op& op, const Init& init) {
  if (chunks.size() == 1) return on_host::fold_chunk(chunks, 0, in, op, init);
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): every aggregate is set
  return *on_host::running_totals(chunks, chunks.size(), in, op, init).back();
}

template <bool Exclusive, class In, class Op, class Init, class Out>
void scan(Chunks chunks, const In& in, const Op& op, const Init& init, const Out& out) {
  const auto aggregates = on_host::running_totals(chunks, chunks.size() - 1, in, op, init);
  on_host::parallel_for(chunks.size(), [&](std::size_t chunk) {
    In own_in = in;
    Op own_op = op;
    Out own_out = out;
    const Index last = chunks.last(chunk);
    if (chunk > 0) {
      accessors::scan_serially<Exclusive>(*aggregates[chunk - 1], own_in, own_op, own_out,
                                          chunks.first(chunk), last);
    } else if constexpr (std::is_same_v<Init, accessors::Nothing>) {
      accessors::start_scan_serially(own_in, own_op, own_out, last);
    } else {
      accessors::scan_serially<Exclusive>(Init(init).load(0), own_in, own_op, own_out, 0, last);
    }
  });
}

}  // namespace bolt::cl::detail::on_host
