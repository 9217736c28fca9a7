// The scan engine.
#pragma once

#include "bolt/cl/detail/accessors/aggregates.h"
#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/streaming.h"

namespace bolt::cl::detail::on_device {
void scan(const Request& request, ScanKind kind, Index count, Term& in, Term& op, Term& init,
          Term& out);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// `init` comes before the first item. Only an inclusive scan may have `Nothing` for it.
template <ScanKind Kind, class In, class Op, class Init, class Out>
void scan(const Request& request, Index count, const In& in, const Op& op, const Init& init,
          const Out& out) {
  if (count == 0) return;
  Term in_term = detail::describe(in);
  Term op_term = detail::describe(op);
  Term init_term = detail::describe(init);
  Term out_term = detail::describe(out);
  const Path path = dispatch(request, Work::scanning, count,
                             {&in_term, &op_term, &init_term, &out_term}, [&](Sizes sized) {
                               on_device::scan(request, Kind, sized(count), in_term, op_term,
                                               init_term, out_term);
                             });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  on_host::scan<Kind == ScanKind::exclusive>(on_host::Chunks::for_path(path, count), mapped(in), op,
                                             init, mapped(out));
}

/// Scans `in` by a user's operator, in the type `T`. `init` may be `Nothing`.
template <ScanKind Kind, class T, class In, class Op, class Init, OutputIterator Out>
Out scan_into(const Request& request, Index count, const In& in, const Op& op, const Init& init,
              Out out) {
  if constexpr (std::is_same_v<Init, accessors::Nothing>) {
    engines::scan<Kind>(request, count, detail::as_aggregates<T>(in), detail::operator_on<T>(op),
                        init, detail::sink<T>(out, count));
  } else {
    using Sums = Aggregates<T, typename In::item_type, Op>;
    engines::scan<Kind>(request, count, Sums::terms(in), Sums::joining(op),
                        detail::constant(Sums::partial(static_cast<T>(init))),
                        Sums::storing(detail::sink<T>(out, count)));
  }
  return out + count;
}

}  // namespace bolt::cl::detail::engines
