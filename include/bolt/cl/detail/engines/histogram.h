// The histogram engine.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/chunks.h"

namespace bolt::cl::detail::on_device {
/// `count` may be zero.
void count_bins(const Request& request, Index count, Term& bin_numbers, Index bins, Term& out);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// `out[b]` is how many items of `bin_numbers` are b.
template <class In, class Out>
void count_bins(const Request& request, Index count, const In& bin_numbers, Index bins,
                const Out& out) {
  if (bins == 0) return;
  Term in_term = detail::describe(bin_numbers);
  Term out_term = detail::describe(out);
  const Path path =
      dispatch(request, Work::streaming_at_once, std::max(count, bins), {&in_term, &out_term},
               [&](Sizes sized) {
                 on_device::count_bins(request, sized(count), in_term, sized.part(bins), out_term);
               });
  if (path == Path::device) return;

  on_host::Mappings mapped;
  auto chunks = on_host::Chunks::for_path(path, count);
  // Each chunk has counters of its own, which must not outweigh its items.
  chunks.length = std::max(chunks.length, 16 * bins);
  std::vector<std::vector<Index>> counts(chunks.size());
  const auto count_chunk = [&](std::size_t chunk, auto own) {
    counts[chunk].resize(static_cast<std::size_t>(bins));
    Index* const counters = counts[chunk].data();
    for (Index i = chunks.first(chunk), last = chunks.last(chunk); i < last; ++i) {
      if (const Index bin = own.load(i); bin >= 0 && bin < bins) ++counters[bin];
    }
  };
  on_host::for_each_chunk(chunks, count_chunk, mapped(bin_numbers));
  auto totals = mapped(out);
  for (Index bin = 0; bin < bins; ++bin) {
    Index total = 0;
    for (const auto& of_chunk : counts) total += of_chunk[static_cast<std::size_t>(bin)];
    totals.store(bin, total);
  }
}

}  // namespace bolt::cl::detail::engines
