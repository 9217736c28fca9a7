// Set operations on the host.
#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/shared/balanced_path.h"

namespace bolt::cl::detail::on_host {

/// Returns how many items the operation gives.
template <class A, class B, class Less, class Out>
Index combine_sets(Path path, accessors::SetPlan plan, A a, B b, Less less, Out out) {
  const accessors::MergeRanges<Index> whole{0, plan.a_count, 0, plan.b_count};
  const Chunks chunks = Chunks::for_path(path, whole.size());
  if (chunks.size() == 1) return accessors::combine_serially(plan, whole, a, b, less, out, 0);

  std::vector<accessors::SetCut<Index>> cuts;
  for (std::size_t chunk = 0; chunk <= chunks.size(); ++chunk) {
    cuts.push_back(accessors::set_cut(
        whole, chunks.first(chunk), [&](Index i) { return a.load(i); },
        [&](Index j) { return b.load(j); }, less));
  }
  std::vector<Index> before(chunks.size() + 1);
  const auto combine_chunk = [&]<class To>(std::size_t chunk, A own_a, B own_b, Less own_less,
                                           To to) {
    constexpr bool counts = std::is_same_v<To, accessors::Nothing>;
    const Index given =
        accessors::combine_serially(plan, accessors::set_part(cuts[chunk], cuts[chunk + 1]), own_a,
                                    own_b, own_less, to, counts ? 0 : before[chunk]);
    if (counts) before[chunk + 1] = given;
  };
  on_host::for_each_chunk(chunks, combine_chunk, a, b, less, accessors::Nothing());
  std::partial_sum(before.begin(), before.end(), before.begin());
  if constexpr (!std::is_same_v<Out, accessors::Nothing>) {
    on_host::for_each_chunk(chunks, combine_chunk, a, b, less, out);
  }
  return before.back();
}

}  // namespace bolt::cl::detail::on_host
