// The engine of nth_element and the partial sorts. It always waits.
#pragma once

#include "bolt/cl/detail/engines/sort.h"
#include "bolt/cl/detail/host/copy.h"
#include "bolt/cl/detail/host/top_k.h"

namespace bolt::cl::detail::on_device {
void top_k(const Request& request, Index count, Term& keys, Index k, bool sorts,
           const KeyOrder& order);
void copy_top_k(const Request& request, Index count, Term& keys, Index k, Term& out,
                const KeyOrder& order);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

template <class Less, class Keys, class Order>
void top_k_on_host(Path path, Index count, const Keys& keys, Index k, bool sorts,
                   const Order& order) {
  if (k < count) on_host::select_rank(path, count, keys, k, order);
  if (sorts) engines::sort_on_host<Less>(path, k, keys, accessors::Nothing(), order);
}

/// Brings the least `k` keys to the front, in order if `sorts`, and the next one after them.
template <OutputIterator It, class Less>
void top_k(const Request& request, Index count, It first, Index k, bool sorts, const Less& less) {
  if (k == (sorts ? 0 : count)) return;
  const auto keys = detail::in_place(first, count, Reach::anywhere);
  const auto order = detail::order_of<ItemOf<It>>(less);
  Term key_term = detail::describe(keys);
  const KeyOrder key_order = engines::describe_order<ItemOf<It>, Less>(order);
  const Path path =
      dispatch(request, Work::scanning, count, {&key_term, &key_order.less}, [&](Sizes sized) {
        on_device::top_k(request.waiting(), sized(count), key_term, sized.part(k), sorts,
                         key_order);
      });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  engines::top_k_on_host<Less>(path, count, mapped(keys), k, sorts, order);
}

/// Copies them to `out` in order. `keys` must reach anywhere.
template <class Keys, class Out, class Less>
void copy_top_k(const Request& request, Index count, const Keys& keys, Index k, const Out& out,
                const Less& less) {
  if (k == 0) return;
  using Key = typename Keys::item_type;
  const auto order = detail::order_of<Key>(less);
  Term key_term = detail::describe(keys);
  Term out_term = detail::describe(out);
  const KeyOrder key_order = engines::describe_order<Key, Less>(order);
  const Path path = dispatch(request, Work::scanning, count,
                             {&key_term, &out_term, &key_order.less}, [&](Sizes sized) {
                               on_device::copy_top_k(request.waiting(), sized(count), key_term,
                                                     sized.part(k), out_term, key_order);
                             });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  const auto copy_least = [&](auto copies) {
    const auto own = detail::in_place(copies, count);
    engines::top_k_on_host<Less>(path, count, own, k, true, order);
    on_host::copy(on_host::Chunks::for_path(path, k), detail::moved(own), mapped(out));
  };
  // An accessor that is no `Items` is copied from, not moved from.
  auto source = detail::make_accessor<accessors::Converted, Key>(mapped(keys));
  if constexpr (on_host::SmallItem<Key>) {
    const on_host::ScratchItems<Key> copies(on_host::Chunks::for_path(path, count),
                                            [source](Index i) mutable { return source.load(i); });
    copy_least(copies.data());
  } else {
    auto copies = on_host::take_all(source, count);
    copy_least(copies.begin());
  }
}

}  // namespace bolt::cl::detail::engines
