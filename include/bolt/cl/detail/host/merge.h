// Merging on the host.
#pragma once

#include <cstddef>
#include <vector>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/moves.h"
#include "bolt/cl/detail/host/scratch.h"
#include "bolt/cl/detail/shared/merge_path.h"

namespace bolt::cl::detail::on_host {

using MergeRanges = accessors::MergeRanges<Index>;

/// Appends `whole` to `parts`, cut into pieces that give `length` outputs each.
template <class Compare>
void cut_merge(MergeRanges whole, Index length, Compare b_first, std::vector<MergeRanges>& parts) {
  while (whole.size() > 0) {
    // Searching only what is left keeps the parts disjoint whatever the comparator answers.
    const Index outputs = std::min(length, whole.size());
    const MergeRanges part =
        whole.part(0, 0, outputs, accessors::merge_path(whole, outputs, b_first));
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
        accessors::merge_serially(parts[i], own_a, own_b, own_less, own_out,
                                  parts[i].a + parts[i].b);
      },
      chunks.sharing);
}

template <class Accessor, class Less>
void merge_in_place(Path path, MergeRanges whole, const Accessor& items, Less less) {
  auto old = on_host::take_all(items, whole.size());
  auto from = detail::source(old.begin(), whole.size());
  std::vector<MergeRanges> parts;
  const Chunks chunks = Chunks::for_path(path, whole.size());
  on_host::cut_merge(
      whole, chunks.length, [&](Index j, Index i) { return less(from.first[j], from.first[i]); },
      parts);
  const auto merge_part = [&](std::size_t chunk, Accessor out, Less own_less) {
    MergeRanges part = parts[chunk];
    for (Index to = chunks.first(chunk); part.size() > 0; ++to) {
      const bool takes_b =
          part.a == part.a_end ||
          (part.b < part.b_end && own_less(from.first[part.b], from.first[part.a]));
      out.store(to, on_host::take(from, takes_b ? part.b++ : part.a++));
    }
  };
  on_host::for_each_chunk(chunks, merge_part, items, less);
}

template <class Accessor, class Less>
  requires SmallItem<typename Accessor::item_type>
void merge_in_place(Path path, MergeRanges whole, const Accessor& items, Less less) {
  const ScratchItems<typename Accessor::item_type> old(
      Chunks::for_path(path, whole.size()), [own = items](Index i) mutable { return own.load(i); });
  const Index b_count = whole.b_end - whole.b;
  on_host::merge(path, {0, whole.a_end, 0, b_count}, detail::source(old.data(), whole.a_end),
                 detail::source(old.data() + whole.b, b_count), less, items);
}

}  // namespace bolt::cl::detail::on_host
