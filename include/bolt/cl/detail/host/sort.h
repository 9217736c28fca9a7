// Stable sorts on the host.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/accessors/radix_key.h"
#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/merge.h"
#include "bolt/cl/detail/host/moves.h"
#include "bolt/cl/detail/host/small_items.h"

namespace bolt::cl::detail::on_host {

void radix_sort(Path path, RadixKey key, void* keys, Index count);

/// The first sorted runs: one for each thread.
Chunks sort_runs(Path path, Index count);

/// Merges each two neighbouring `runs` of `from` into `to`.
template <class T, class Less>
void merge_runs(Chunks runs, T* from, T* to, Less less) {
  std::vector<MergeRanges> parts;
  std::vector<Index> destinations;
  const Index part_length = Chunks::for_path(Path::multicore, runs.count).length;
  for (std::size_t run = 0; run < runs.size(); run += 2) {
    const Index middle = runs.last(run);
    on_host::cut_merge(
        {runs.first(run), middle, middle, runs.last(run + 1)}, part_length,
        [&](Index j, Index i) { return less(from[j], from[i]); }, parts);
    for (std::size_t i = destinations.size(); i < parts.size(); ++i) {
      destinations.push_back(parts[i].a + parts[i].b - middle);
    }
  }
  on_host::parallel_for(parts.size(), [&](std::size_t i) {
    const std::move_iterator items(from);
    std::merge(items + parts[i].a, items + parts[i].a_end, items + parts[i].b,
               items + parts[i].b_end, to + destinations[i], less);
  });
}

/// Merges all `runs` of `from` into one, to and fro, and returns which of the two holds it.
template <class T, class Less>
T* merge_all_runs(Chunks runs, T* from, T* to, const Less& less) {
  for (; runs.size() > 1; runs.length *= 2) {
    on_host::merge_runs(runs, from, to, less);
    std::swap(from, to);
  }
  return from;
}

template <SmallItem T, class Less>
void merge_sort(Path path, T* items, Index count, const Less& less) {
  const auto size = static_cast<std::size_t>(count);
  const auto free = [size](T* block) { std::allocator<T>().deallocate(block, size); };
  const std::unique_ptr<T, decltype(free)> owner(std::allocator<T>().allocate(size), free);
  T* const spare = owner.get();

  // The runs start on the side from which the last merge leads home.
  const Chunks runs = sort_runs(path, count);
  const bool in_spare = std::bit_width(runs.size() - 1) % 2 == 1;
  on_host::parallel_for(runs.size(), [&](std::size_t run) {
    Less own_less = less;
    const Index first = runs.first(run);
    on_host::sort_small_items(items + first, spare + first, runs.last(run) - first, in_spare,
                              own_less);
  });
  on_host::merge_all_runs(runs, in_spare ? spare : items, in_spare ? items : spare, less);
}

template <class T, class Less>
void merge_sort(Path path, T* items, Index count, const Less& less) {
  const Chunks runs = sort_runs(path, count);
  on_host::parallel_for(runs.size(), [&](std::size_t run) {
    std::stable_sort(items + runs.first(run), items + runs.last(run), less);
  });
  if (runs.size() == 1) return;

  std::vector<T> spare(std::make_move_iterator(items), std::make_move_iterator(items + count));
  T* const sorted = on_host::merge_all_runs(runs, spare.data(), items, less);
  if (sorted != items) std::move(sorted, sorted + count, items);
}

/// Sorts records moved out of the caller's ranges by `take(i)`, then hands each to `put(i,
/// record)`.
template <class Take, class Less, class Put>
void sort_records(Path path, Index count, Take take, const Less& less, Put put) {
  std::vector<decltype(take(0))> records;
  records.reserve(static_cast<std::size_t>(count));
  for (Index i = 0; i < count; ++i) records.push_back(take(i));
  const auto put_back = [&] {
    for (Index i = 0; auto& record : records) put(i++, record);
  };
  try {
    on_host::merge_sort(path, records.data(), count, less);
  } catch (...) {
    put_back();
    throw;
  }
  put_back();
}

template <class Keys, class Values, class Less>
void sort(Path path, Index count, Keys keys, Values values, Less less) {
  using Key = typename Keys::item_type;
  const auto by_key = [less](const auto& a, const auto& b) mutable { return less(a.key, b.key); };

  if constexpr (!std::is_same_v<Values, accessors::Nothing>) {
    struct Record {
      Key key;
      typename Values::item_type value;
    };
    on_host::sort_records(
        path, count,
        [&](Index i) { return Record{on_host::take(keys, i), on_host::take(values, i)}; }, by_key,
        [&](Index i, Record& record) {
          keys.store(i, std::move(record.key));
          values.store(i, std::move(record.value));
        });
  } else if constexpr (std::is_same_v<Keys, Items<Key*>>) {
    on_host::merge_sort(path, keys.first, count, less);
  } else {
    struct Record {
      Key key;
    };
    on_host::sort_records(
        path, count, [&](Index i) { return Record{on_host::take(keys, i)}; }, by_key,
        [&](Index i, Record& record) { keys.store(i, std::move(record.key)); });
  }
}

}  // namespace bolt::cl::detail::on_host
