// The engines that copy the first k items of a stable sort, and leave their input alone.
#pragma once

#include "bolt/cl/detail/engines/offsets.h"
#include "bolt/cl/detail/engines/sort.h"
#include "bolt/cl/detail/host/least.h"

namespace bolt::cl::detail::on_device {
void copy_least(const Request& request, Index count, Term& keys, Term& values, Index k,
                Term& keys_out, Term& values_out, const KeyOrder& order);
/// The offsets run from 0 to `count`.
void copy_least_of_segments(const Request& request, Index count, Term& keys, Index segments,
                            Term& offsets, Index k, Term& out, const KeyOrder& order);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// `k` is at most `count`. The inputs must reach anywhere.
template <class Keys, class Values, class KeysOut, class ValuesOut, class Less>
void copy_least(const Request& request, Index count, const Keys& keys, const Values& values,
                Index k, const KeysOut& keys_out, const ValuesOut& values_out, const Less& less) {
  if (k == 0) return;
  using Key = typename Keys::item_type;
  auto order = detail::order_of<Key>(less);
  Term key_term = detail::describe(keys);
  Term value_term = detail::describe(values);
  Term key_out_term = detail::describe(keys_out);
  Term value_out_term = detail::describe(values_out);
  detail::move_as_bytes<Values, ValuesOut>(value_term, value_out_term);
  const KeyOrder key_order = engines::describe_order<Key, Less>(order);
  engines::refuse_overlap(request, {&key_term, &value_term, &key_out_term, &value_out_term});
  const Path path = dispatch(
      request, Work::streaming_at_once, count,
      {&key_term, &value_term, &key_out_term, &value_out_term, &key_order.less}, [&](Sizes sized) {
        on_device::copy_least(request.waiting(), sized(count), key_term, value_term, sized.part(k),
                              key_out_term, value_out_term, key_order);
      });
  if (path == Path::device) return;

  on_host::Mappings mapped;
  auto host_keys = mapped(keys);
  auto host_values = mapped(values);
  auto least_keys = mapped(keys_out);
  auto least_values = mapped(values_out);
  on_host::LeastKeys<Key, decltype(order)> least(k, order);
  Index to = 0;
  for (const auto& found : least.find(path, host_keys, 0, count)) {
    least_keys.store(to, found.key);
    least_values.store(to++, host_values.load(found.position));
  }
}

/// `keys` start at the first covered item and reach anywhere. `out` has k places for each segment.
template <class Keys, class Offsets, class Out, class Less>
void copy_least_of_segments(const Request& request, const Keys& keys,
                            const CheckedOffsets<Offsets>& checked, Index k, const Out& out,
                            const Less& less) {
  const Index count = checked.items();
  if (k == 0 || count == 0) return;
  using Key = typename Keys::item_type;
  auto order = detail::order_of<Key>(less);
  const auto offsets = engines::rebased(checked);
  Term key_term = detail::describe(keys);
  Term offset_term = detail::describe(offsets);
  Term out_term = detail::describe(out);
  const KeyOrder key_order = engines::describe_order<Key, Less>(order);
  engines::refuse_overlap(request, {&key_term, &offset_term, &out_term});
  const Path path =
      dispatch(request, Work::streaming_at_once, count,
               {&key_term, &offset_term, &out_term, &key_order.less}, [&](Sizes sized) {
                 on_device::copy_least_of_segments(request, sized(count), key_term,
                                                   sized.part(checked.segments), offset_term, k,
                                                   out_term, key_order);
               });
  if (path == Path::device) return;

  on_host::Mappings mapped;
  const auto copy = [&](Index segment, Index first, Index last, auto& own_keys, auto& own_out,
                        auto& least) {
    if (first == last) return;
    Index to = segment * k;
    for (const auto& found :
         least.find(engines::path_for_segment(path, last - first), own_keys, first, last)) {
      own_out.store(to++, found.key);
    }
  };
  engines::for_each_segment(path, count, checked.segments, mapped(offsets), copy, mapped(keys),
                            mapped(out),
                            on_host::LeastKeys<Key, decltype(order)>(std::min(k, count), order));
}

}  // namespace bolt::cl::detail::engines
