// The map engine: `out[i] = in[i]`. All the work is in the accessors.
#pragma once

#include <cstdint>

#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/copy.h"

namespace bolt::cl::detail::on_device {
void copy(const Request& request, Index count, Term& in, Term& out);
void exchange(const Request& request, Index count, Term& a, Term& b);
void rearrange(const Request& request, Index count, Term& items, const Term& positions);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// The order in which one host thread takes the positions, which matters where ranges overlap.
enum class Direction : std::uint8_t { forward, backward };

template <Direction Way = Direction::forward, class In, class Out>
void copy(const Request& request, Index count, const In& in, const Out& out,
          Work work = Work::streaming) {
  if (count == 0) return;
  Term in_term = detail::describe(in);
  Term out_term = detail::describe(out);
  detail::move_as_bytes<In, Out>(in_term, out_term);
  const Path path = dispatch(request, work, count, {&in_term, &out_term}, [&](Sizes sized) {
    on_device::copy(request, sized(count), in_term, out_term);
  });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  if constexpr (on_host::uses_indices<In> || on_host::uses_indices<Out>) {
    if (may_overwrite_input({&in_term, &out_term})) {
      return on_host::copy_from_snapshot(count, mapped(in), mapped(out));
    }
  }
  const auto chunks = on_host::Chunks::for_path(path, count);
  if constexpr (Way == Direction::backward) {
    if (chunks.size() == 1) {
      return on_host::copy_between(0, count, detail::reversed(mapped(in), count),
                                   detail::reversed(mapped(out), count));
    }
  }
  on_host::copy(chunks, mapped(in), mapped(out));
}

template <class It>
concept IsScattered = !std::contiguous_iterator<It> && !is_resident<It> &&
                      std::is_lvalue_reference_v<std::iter_reference_t<It>>;

/// For `copy` and `move`, whose output may overlap the input to the left. Between host ranges that
/// are not contiguous, no address tells whether it does.
template <class In, class Out>
inline constexpr Work work_of_copying =
    std::is_same_v<ItemOf<In>, ItemOf<Out>> && IsScattered<In> && IsScattered<Out>
        ? Work::shifting
        : Work::streaming;

/// Exchanges `a[i]` and `b[i]`.
template <class A, class B>
void exchange(const Request& request, Index count, const A& a, const B& b) {
  if (count == 0) return;
  Term a_term = detail::describe(a);
  Term b_term = detail::describe(b);
  detail::move_as_bytes<A, B>(a_term, b_term);
  const Path path =
      dispatch(request, Work::streaming_at_once, count, {&a_term, &b_term},
               [&](Sizes sized) { on_device::exchange(request, sized(count), a_term, b_term); });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  on_host::exchange_all(on_host::Chunks::for_path(path, count), mapped(a), mapped(b));
}

/// Sets `items[i]` to what `items[positions[i]]` was. `positions` is a permutation that reads no
/// memory.
template <class Accessor, class Positions>
void rearrange(const Request& request, Index count, const Accessor& items,
               const Positions& positions) {
  if (count == 0) return;
  Term item_term = detail::describe(items);
  detail::move_as_bytes<Accessor>(item_term);
  const Path path =
      dispatch(request, Work::streaming_at_once, count, {&item_term}, [&](Sizes sized) {
        on_device::rearrange(request, sized(count), item_term, detail::describe(positions));
      });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  on_host::rearrange(path, count, mapped(items), positions);
}

}  // namespace bolt::cl::detail::engines
