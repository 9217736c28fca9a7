// The engines over segments. Segment s runs from `offsets[s]` up to `offsets[s + 1]`.
#pragma once

#include <concepts>
#include <string>

#include "bolt/cl/detail/accessors/adjacent.h"
#include "bolt/cl/detail/engines/find.h"
#include "bolt/cl/detail/engines/sort.h"
#include "bolt/cl/detail/shared/bounds.h"

namespace bolt::cl::detail::on_device {
/// `count` may be zero.
void reduce_segments(const Request& request, Index count, Term& in, Index segments, Term& offsets,
                     const Term& op, const Term& init, Term& out);
/// The offsets have been checked.
void sort_segments(const Request& request, Index count, Term& keys, Term& values, Index segments,
                   Term& offsets, const KeyOrder& order);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

template <class It>
concept OffsetIterator = Iterator<It> && std::integral<ItemOf<It>>;

template <class Accessor>
struct CheckedOffsets {
  Accessor offsets;
  Index segments;
};

/// Throws unless the offsets rise within a range of `count` items. It waits for the answer.
template <OffsetIterator It>
auto check_offsets(const Request& request, It first, It last, Index count) {
  const Index length = detail::length(request, first, last);
  const auto offsets = detail::converted<Index>(detail::source(first, length, Reach::anywhere));
  const auto faults =
      detail::adjacent(offsets, detail::make_accessor<accessors::IsWrongOffset, bool>(count));
  const Index wrong =
      engines::find(request.waiting(), length, faults, engines::hit_position(length));
  if (wrong < length) {
    const ItemOf<It> offset = first[wrong];
    refuse(request, "offset " + std::to_string(wrong) + " is " + std::to_string(offset) +
                        ", but offsets must not fall and must lie from 0 to " +
                        std::to_string(count));
  }
  return CheckedOffsets<std::remove_const_t<decltype(offsets)>>{offsets,
                                                                std::max<Index>(length - 1, 0)};
}

/// Calls `use(segment, first, last, accessors...)` for each segment. A thread takes those that
/// start in a chunk of the items.
template <class Offsets, class Use, class... Accessors>
void for_each_segment(Path path, Index count, Index segments, const Offsets& offsets,
                      const Use& use, const Accessors&... others) {
  // One more position, at which empty segments may start.
  const auto chunks = on_host::Chunks::for_path(path, count + 1);
  const auto take_chunk = [&](std::size_t chunk, Offsets own, Accessors... own_others) {
    Index s = accessors::Bisection()(segments,
                                     [&](Index k) { return own.load(k) < chunks.first(chunk); });
    for (; s < segments && own.load(s) < chunks.last(chunk); ++s) {
      use(s, own.load(s), own.load(s + 1), own_others...);
    }
  };
  on_host::for_each_chunk(chunks, take_chunk, offsets, others...);
}

/// `in` must reach anywhere.
template <class In, class Offsets, class Op, class Init, class Out>
void reduce_segments(const Request& request, Index count, const In& in,
                     const CheckedOffsets<Offsets>& checked, const Op& op, const Init& init,
                     const Out& out) {
  if (checked.segments == 0) return;
  Term in_term = detail::describe(in);
  Term offset_term = detail::describe(checked.offsets);
  const Term op_term = detail::describe(op);
  Term out_term = detail::describe(out);
  const Path path = dispatch(request, Work::streaming_at_once, std::max(count, checked.segments),
                             {&in_term, &offset_term, &op_term, &out_term}, [&](Sizes sized) {
                               on_device::reduce_segments(
                                   request, sized(count), in_term, sized.part(checked.segments),
                                   offset_term, op_term, detail::describe(init), out_term);
                             });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  const auto reduce = [](Index segment, Index first, Index last, auto& items, Op& own_op,
                         Init& own_init, auto& aggregates) {
    aggregates.store(segment,
                     accessors::fold_serially(own_init.load(0), items, own_op, first, last));
  };
  engines::for_each_segment(path, count, checked.segments, mapped(checked.offsets), reduce,
                            mapped(in), op, init, mapped(out));
}

/// `values` may be `Nothing`. It always waits.
template <OutputIterator It, class Values, class Offsets, class Less>
void sort_segments(const Request& request, Index count, It first, const Values& values,
                   const CheckedOffsets<Offsets>& checked, const Less& less) {
  if (count == 0 || checked.segments == 0) return;
  const auto keys = detail::in_place(first, count);
  const auto order = detail::order_of<ItemOf<It>>(less);
  Term key_term = detail::describe(keys);
  Term value_term = engines::describe_values(values);
  Term offset_term = detail::describe(checked.offsets);
  const KeyOrder key_order = engines::describe_order<ItemOf<It>, Less>(order);
  const Path path =
      dispatch(request, Work::sorting, count,
               {&key_term, &value_term, &offset_term, &key_order.less}, [&](Sizes sized) {
                 on_device::sort_segments(request.waiting(), sized(count), key_term, value_term,
                                          sized.part(checked.segments), offset_term, key_order);
               });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  const auto sort = [&](Index /*segment*/, Index from, Index to, const auto& own_keys,
                        const auto& own_values) {
    constexpr Index shared_from = Index{1} << 16;
    if (to - from < 2) return;
    engines::sort_on_host<Less>(to - from < shared_from ? Path::serial : path, to - from,
                                on_host::shifted(own_keys, from),
                                on_host::shifted(own_values, from), order);
  };
  engines::for_each_segment(path, count, checked.segments, mapped(checked.offsets), sort,
                            mapped(keys), mapped(values));
}

}  // namespace bolt::cl::detail::engines
