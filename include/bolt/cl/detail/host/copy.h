// Copies and swaps on the host. Each task copies the accessors, as a functor may change its state.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <iterator>
#include <type_traits>

#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/indexed_copy.h"
#include "bolt/cl/detail/host/moves.h"
#include "bolt/cl/detail/shared/adjacent.h"
#include "bolt/cl/detail/shared/elements.h"

namespace bolt::cl::detail::on_host {

template <class In, class Out>
BOLT_DETAIL_VECTORISED void copy_between(Index first, Index last, In in, Out out) {
  BOLT_DETAIL_UNROLL(2)
  for (Index i = first; i < last; ++i) accessors::transfer(in, out, i);
}

/// Takes the test for the first position out of the loop.
template <class T, class In, class F, class Out>
BOLT_DETAIL_VECTORISED void copy_between(Index first, Index last,
                                         accessors::Adjacent<T, In, F> pairs, Out out) {
  if (first == 0) out.store(0, pairs.load(first++));
  for (Index i = first; i < last; ++i) {
    auto&& previous = pairs.in.load(i - 1);
    auto&& item = pairs.in.load(i);
    out.store(i, pairs.f(previous, item));
  }
}

using Rotation = accessors::Rotation<Index, Index, Index>;

/// Likewise the test for the position at which a rotation wraps round.
template <class T, class In, class Out>
BOLT_DETAIL_VECTORISED void copy_between(Index first, Index last,
                                         accessors::Permuted<T, In, Rotation> rotated, Out out) {
  const auto [middle, count] = rotated.indices;
  const Index wrap = std::clamp(count - middle, first, last);
  for (Index i = first; i < wrap; ++i) out.store(i, rotated.items.load(i + middle));
  for (Index i = wrap; i < last; ++i) out.store(i, rotated.items.load(i + middle - count));
}

template <class A, class B>
BOLT_DETAIL_VECTORISED void exchange_between(Index first, Index last, A a, B b) {
  for (Index i = first; i < last; ++i) on_host::exchange(a, i, b, i);
}

/// Calls `use` with `accessor`, or with its equal whose step the compiler knows.
template <class Accessor, class Use>
void with_known_step(const Accessor& accessor, const Use& use) {
  use(accessor);
}

template <class T, class Item, class Use>
  requires std::is_arithmetic_v<T>
void with_known_step(const accessors::Strided<T, Items<Item*>, Index, Index>& accessor,
                     const Use& use) {
  if (accessor.step != -1) return use(accessor);
  const std::reverse_iterator first(accessor.items.first + accessor.start + 1);
  use(Items<std::reverse_iterator<Item*>>{first, accessor.items.use});
}

template <class In, class Out>
void copy(Chunks chunks, const In& in, const Out& out) {
  const auto copy_chunk = [&](std::size_t chunk) {
    on_host::with_known_step(in, [&](const auto& from) {
      on_host::copy_between(chunks.first(chunk), chunks.last(chunk), from, out);
    });
  };
  on_host::parallel_for(chunks.size(), copy_chunk, chunks.sharing);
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

template <class A, class B>
void exchange_all(Chunks chunks, const A& a, const B& b) {
  const auto swap_chunk = [&](std::size_t chunk) {
    on_host::with_known_step(b, [&](const auto& other) {
      on_host::exchange_between(chunks.first(chunk), chunks.last(chunk), a, other);
    });
  };
  on_host::parallel_for(chunks.size(), swap_chunk, chunks.sharing);
}

/// Sets `items[i]` to what `items[positions[i]]` was.
template <class Accessor, class Positions>
void rearrange(Path path, Index count, const Accessor& items, const Positions& positions) {
  auto old = on_host::take_all(items, count);
  on_host::copy(Chunks::for_path(path, count),
                detail::looked_up(detail::moved(detail::source(old.begin(), count)), positions),
                items);
}

/// Three reversals, which need no spare copy.
template <class Accessor>
void rearrange(Path path, Index count, const Accessor& items, const Rotation& rotation) {
  const auto reverse = [&](Index first, Index last) {
    if (last - first < 2) return;
    on_host::exchange_all(Chunks::for_path(path, (last - first) / 2),
                          on_host::shifted(items, first), detail::reversed(items, last));
  };
  reverse(0, rotation.middle);
  reverse(rotation.middle, count);
  reverse(0, count);
}

}  // namespace bolt::cl::detail::on_host
