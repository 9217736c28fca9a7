// The scans of all ranks' ranges, taken as one in the order of the ranks.
#pragma once

#include <cstddef>
#include <span>

#include "bolt/cl/detail/shared/batches.h"
#include "bolt/cl/scan.h"
#include "bolt/mpi/reduce.h"

namespace bolt::mpi {

namespace detail {

/// A reduction may reorder its operands, so this is a scan that keeps only its last item.
template <class In, class Join, class T = typename In::item_type>
Parcel<T> ordered_aggregate(const Request& request, Index count, const In& in, const Join& join) {
  Parcel<T> aggregate;
  if (count == 0) return aggregate;
  const auto place = detail::sink<T>(aggregate.place(), 1, detail::Reach::anywhere);
  detail::engines::scan<ScanKind::inclusive>(
      request, count, in, join, detail::accessors::Nothing(),
      detail::make_accessor<detail::accessors::LastItem, T>(place, count - 1));
  return aggregate;
}

/// `init` is `Nothing` for an inclusive scan.
template <ScanKind Kind, class T, class In, class Out, class Init, class Op>
Out scan(const communicator& world, std::string_view name, In first, In last, Out out,
         const Init& init, Op op) {
  // Without `init`, the first item must become an aggregate by itself.
  using Sums =
      detail::Aggregates<T, std::conditional_t<Kind == ScanKind::inclusive, T, ItemOf<In>>, Op>;
  using Partial = typename Sums::Partial;
  Parcel<Partial> start;
  if constexpr (Kind == ScanKind::exclusive) start.set(Sums::partial(static_cast<T>(init)));

  Index count = 0;
  Parcel<Partial> own;
  detail::locally(world, name, [&](const Request& request) {
    count = detail::length(request, first, last);
    if (detail::room_at(out, count) < count)
      bolt::cl::detail::refuse(request, "the output is too short");
    if (world.rank() + 1 == world.size()) return;
    own = detail::ordered_aggregate(request, count, Sums::terms(detail::source(first, count)),
                                    Sums::joining(op));
  });
  const std::vector<Parcel<Partial>> aggregates = detail::gather(world, own);

  detail::locally(world, name, [&](const Request& request) {
    const auto earlier = std::span(aggregates).first(static_cast<std::size_t>(world.rank()));
    const auto before = detail::fold_aggregates<Partial>(start, earlier, Sums::joining(op));
    const auto scan_from = [&](const auto& init) {
      detail::engines::scan<Kind>(request, count, Sums::terms(detail::source(first, count)),
                                  Sums::joining(op), init,
                                  Sums::storing(detail::sink<T>(out, count)));
    };
    if constexpr (Kind == ScanKind::inclusive) {
      if (!before) return scan_from(detail::accessors::Nothing());
    }
    scan_from(detail::constant(*before));
  });
  return out + count;
}

}  // namespace detail

/// As `bolt::cl::inclusive_scan`. `op` must run on the host too.
template <detail::Iterator In, detail::OutputIterator Out, class Item = detail::ItemOf<In>,
          detail::ScanOperator<Item, Item, Out> Op = detail::ScanAdding<Item, Item, Out>>
Out inclusive_scan(const communicator& world, In first, In last, Out out, Op op = {}) {
  return detail::scan<detail::ScanKind::inclusive, detail::ScanAggregate<Item, Item, Out, Op>>(
      world, "mpi::inclusive_scan", first, last, out, detail::accessors::Nothing(), op);
}

/// As `bolt::cl::exclusive_scan`, likewise. `init` must be the same on every rank.
template <detail::Iterator In, detail::OutputIterator Out, class Item = detail::ItemOf<In>,
          class T = detail::StoredAs<Out, Item>,
          detail::ScanOperator<Item, T, Out> Op = detail::ScanAdding<Item, T, Out>>
Out exclusive_scan(const communicator& world, In first, In last, Out out,
                   T init = detail::algorithms::zero<T>(), Op op = {}) {
  return detail::scan<detail::ScanKind::exclusive, detail::ScanAggregate<Item, T, Out, Op>>(
      world, "mpi::exclusive_scan", first, last, out, init, op);
}

}  // namespace bolt::mpi
