// The scans of all ranks' ranges, taken as one in the order of the ranks.
#pragma once

#include <cstddef>
#include <span>

#include "bolt/cl/detail/shared/batches.h"
#include "bolt/cl/scan.h"
#include "bolt/mpi/reduce.h"

namespace bolt::mpi {

namespace detail {

using bolt::cl::detail::OutputIterator;
using bolt::cl::detail::ScanKind;
using bolt::cl::detail::TotalFor;

/// A reduction may reorder its operands, so this is a scan that keeps only its last item.
template <class T, class In, class Op>
Parcel<T> ordered_total(const Request& request, Index count, const In& in, const Op& op) {
  namespace core = bolt::cl::detail;
  Parcel<T> total;
  if (count == 0) return total;
  const auto place = core::sink<T>(total.place(), 1, core::Reach::anywhere);
  core::engines::scan<ScanKind::inclusive>(
      request, count, core::converted<T>(in), core::operator_on<T>(op), core::views::Nothing(),
      core::make_view<core::views::LastItem, T>(place, count - 1));
  return total;
}

template <ScanKind Kind, class T, class In, class Out, class Op>
Out scan(const communicator& world, std::string_view name, In first, In last, Out out,
         Parcel<T> init, Op op) {
  namespace core = bolt::cl::detail;
  Index count = 0;
  Parcel<T> own;
  detail::locally(world, name, [&](const Request& request) {
    count = core::length(request, first, last);
    if (core::room_at(out, count) < count) core::refuse(request, "the output is too short");
    if (world.rank() + 1 == world.size()) return;
    own = detail::ordered_total<T>(request, count, core::source(first, count), op);
  });
  const std::vector<Parcel<T>> totals = detail::gather(world, own);

  detail::locally(world, name, [&](const Request& request) {
    const auto earlier = std::span(totals).first(static_cast<std::size_t>(world.rank()));
    const Parcel<T> before = detail::fold_totals<T>(init, earlier, op);
    const auto scan_from = [&](const auto& seed) {
      core::engines::scan_into<Kind, T>(request, count, core::source(first, count), op, seed, out);
    };
    if constexpr (Kind == ScanKind::inclusive) {
      if (!before) return scan_from(core::views::Nothing());
    }
    scan_from(*before);
  });
  return out + count;
}

}  // namespace detail

/// As `bolt::cl::inclusive_scan`. `op` must run on the host too.
template <detail::Iterator In, detail::OutputIterator Out,
          class Total = detail::TotalFor<Out, detail::ItemOf<In>>,
          detail::OperatorOn<Total> Op = bolt::cl::plus<Total>>
Out inclusive_scan(const communicator& world, In first, In last, Out out, Op op = {}) {
  return detail::scan<detail::ScanKind::inclusive, Total>(world, "mpi::inclusive_scan", first, last,
                                                          out, {}, op);
}

/// As `bolt::cl::exclusive_scan`, likewise. `init` must be the same on every rank.
template <detail::Iterator In, detail::OutputIterator Out,
          class T = detail::TotalFor<Out, detail::ItemOf<In>>,
          class Total = detail::TotalFor<Out, T>,
          detail::OperatorOn<Total> Op = bolt::cl::plus<Total>>
Out exclusive_scan(const communicator& world, In first, In last, Out out,
                   T init = bolt::cl::detail::algorithms::zero<T>(), Op op = {}) {
  detail::Parcel<Total> start;
  start.set(static_cast<Total>(init));
  return detail::scan<detail::ScanKind::exclusive>(world, "mpi::exclusive_scan", first, last, out,
                                                   start, op);
}

}  // namespace bolt::mpi
