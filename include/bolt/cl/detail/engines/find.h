// The find engine: the first of many tests that is true.
#pragma once

#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/find.h"
#include "bolt/cl/detail/shared/queries.h"

namespace bolt::cl::detail::on_device {
void find(const Request& request, Index count, Term& tests, const Term& answer, Term& out);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// What `answer` makes of the first hit, as the call's result. `count` may be below zero.
template <class Tests, class Answer, class T = typename Answer::item_type>
T find(const Request& request, Index count, const Tests& tests, const Answer& answer) {
  Result<T> found(request, answer.otherwise);
  if (count <= 0) return *found;
  Term test_term = detail::describe(tests);
  const Path path =
      dispatch(request, Work::streaming_at_once, count, {&test_term}, [&](Sizes sized) {
        Term out_term = detail::describe(detail::result_sink(&*found));
        on_device::find(request, sized(count), test_term, detail::describe(answer), out_term);
      });
  if (path == Path::device) return *found;

  on_host::Mappings mapped;
  auto host_tests = mapped(tests);
  const Index hit = on_host::find(on_host::Chunks::for_path(path, count), host_tests);
  return hit < count ? found.set(answer.of_hit(host_tests, hit)) : *found;
}

/// The answer `start + step * hit`.
inline auto hit_position(Index otherwise, Index start = 0, Index step = 1) {
  return detail::make_accessor<accessors::HitPosition, Index>(start, step, otherwise);
}

/// The answer whether there is a hit, or else whether there is none.
inline auto verdict(bool if_hit) {
  return detail::make_accessor<accessors::Verdict, bool>(!if_hit);
}

template <class F>
auto expecting(F f, bool wanted) {
  return detail::make_accessor<accessors::Expecting, bool>(f, wanted);
}

}  // namespace bolt::cl::detail::engines
