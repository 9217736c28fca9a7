// reduce, transform_reduce and reproducible_sum over all ranks' ranges.
#pragma once

#include <span>

#include "bolt/cl/reproducible_sum.h"
#include "bolt/cl/transform_reduce.h"
#include "bolt/mpi/detail/exchange.h"

namespace bolt::mpi {

namespace detail {

/// Runs `body(request)` as this rank's share of the public call `name`.
template <class Body>
void locally(const communicator& world, std::string_view name, const Body& body) {
  world.together([&] { detail::enter(world.control(), name, {}, body); });
}

/// `start`, if it is set, and then those of `aggregates` that are, folded in order.
template <class T, class Join>
Parcel<T> fold_aggregates(Parcel<T> start, std::span<const Parcel<T>> aggregates, Join join) {
  for (const Parcel<T>& aggregate : aggregates) {
    if (aggregate) start.set(start ? join(*start, *aggregate) : *aggregate);
  }
  return start;
}

}  // namespace detail

/// As `bolt::cl::reduce`. `init` counts once, and must be the same on every rank. Every rank gets
/// the same bits. `op` must run on the host too.
template <detail::Iterator In, class T = detail::ItemOf<In>,
          detail::OperatorOn<T> Op = detail::Adding<T, detail::ItemOf<In>>>
T reduce(const communicator& world, In first, In last, T init = T(), Op op = {}) {
  using Sums = detail::Aggregates<T, detail::ItemOf<In>, Op>;
  using Partial = typename Sums::Partial;
  detail::Parcel<Partial> own;
  detail::locally(world, "mpi::reduce", [&](const detail::Request& request) {
    const detail::Index count = detail::length(request, first, last);
    if (count == 0) return;
    own.set(detail::engines::reduce(request, count, Sums::terms(detail::source(first, count)),
                                    Sums::joining(op), detail::accessors::Nothing(),
                                    Sums::partial(init)));
  });
  detail::Parcel<Partial> start;
  start.set(Sums::partial(init));
  return Sums::aggregate(
      *detail::fold_aggregates<Partial>(start, detail::gather(world, own), Sums::joining(op)));
}

/// `reduce` over `transform_op(first[i])`.
template <detail::Iterator In, detail::Functor<detail::ItemOf<In>> TransformOp, class T,
          detail::OperatorOn<T> Op>
T transform_reduce(const communicator& world, In first, In last, TransformOp transform_op, T init,
                   Op op) {
  return mpi::reduce(world, bolt::cl::make_transform_iterator(first, transform_op),
                     bolt::cl::make_transform_iterator(last, transform_op), init, op);
}

/// As `bolt::cl::reproducible_sum`, with the same bits for any number of ranks.
template <detail::Iterator In, detail::ExactlySummable T = detail::ItemOf<In>>
T reproducible_sum(const communicator& world, In first, In last) {
  detail::ExactTotal<T> total;
  detail::locally(world, "mpi::reproducible_sum", [&](const detail::Request& request) {
    const detail::Index count = detail::length(request, first, last);
    total = detail::engines::sum_exactly(request, count, detail::source(first, count));
  });
  detail::sum_all(world, total.words);
  return total.rounded();
}

}  // namespace bolt::mpi
