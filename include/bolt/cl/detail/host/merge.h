// Merging on the host.
#pragma once

#include <cstddef>
#include <vector>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/shared/merge_path.h"

namespace bolt::cl::detail::on_host {

using MergeRanges = views::MergeRanges<Index>;

/// Appends `whole` to `parts`, cut into pieces that give `length` outputs each.
template <class Compare>
void cut_merge(MergeRanges whole, Index length, Compare b_first, std::vector<MergeRanges>& parts) {
  while (whole.size() > 0) {
    // Searching only what is left keeps the parts disjoint whatever the comparator answers.
    const Index outputs = std::min(length, whole.size());
    const MergeRanges part = whole.part(0, 0, outputs, views::merge_path(whole, outputs, b_first));
    parts.push_back(part);
    whole.a = part.a_end;
    whole.b = part.b_end;
  }
}

template <class A, class B, class Less, class Out>
void merge(Path path, MergeRanges whole, A a, B b, Less less, const Out& out) {
  std::vector<MergeRanges> parts;
  const Chunks chunks = Chunks::for_path(path, whole.size());
  on_host::cut_merge(
      whole, chunks.length, [&](Index j, Index i) { return less(b.load(j), a.load(i)); }, parts);
  on_host::parallel_for(
      parts.size(),
      [&](std::size_t i) {
        A own_a = a;
        B own_b = b;
        Less own_less = less;
        Out own_out = out;
        views::merge_serially(parts[i], own_a, own_b, own_less, own_out, parts[i].a + parts[i].b);
      },
      chunks.sharing);
}

}  // namespace bolt::cl::detail::on_host
