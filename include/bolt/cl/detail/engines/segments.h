// The engines that reduce and sort each segment.
#pragma once

#include "bolt/cl/detail/engines/offsets.h"
#include "bolt/cl/detail/engines/sort.h"

namespace bolt::cl::detail::on_device {
/// `count` may be zero.
void reduce_segments(const Request& request, Index count, Term& in, Index segments, Term& offsets,
                     const Term& op, const Term& init, Term& out);
/// The offsets have been checked.
void sort_segments(const Request& request, Index count, Term& keys, Term& values, Index segments,
                   Term& offsets, const KeyOrder& order);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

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

/// `values` may be `Nothing`. It waits unless the segments have one length.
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
  const Path path = dispatch(
      request, Work::sorting, count, {&key_term, &value_term, &offset_term, &key_order.less},
      [&](Sizes sized) {
        on_device::sort_segments(std::is_same_v<Offsets, EvenOffsets> ? request : request.waiting(),
                                 sized(count), key_term, value_term, sized.part(checked.segments),
                                 offset_term, key_order);
      });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  const auto sort = [&](Index /*segment*/, Index from, Index to, const auto& own_keys,
                        const auto& own_values) {
    if (to - from < 2) return;
    engines::sort_on_host<Less>(engines::path_for_segment(path, to - from), to - from,
                                on_host::shifted(own_keys, from),
                                on_host::shifted(own_values, from), order);
  };
  engines::for_each_segment(path, count, checked.segments, mapped(checked.offsets), sort,
                            mapped(keys), mapped(values));
}

}  // namespace bolt::cl::detail::engines
