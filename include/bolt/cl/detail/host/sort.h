// Stable sorts on the host.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/accessors/radix_key.h"
#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/moves.h"
#include "bolt/cl/detail/host/sample_sort.h"
#include "bolt/cl/detail/host/scratch.h"

namespace bolt::cl::detail::on_host {

void sort_numbers(Path path, RadixKey key, void* keys, Index count);

/// Sorts records moved out of the caller's ranges by `take(i)`, then hands each to `put(i,
/// record)`. If `less` throws, the ranges get their items back.
template <class Take, class Less, class Put>
void sort_records(Path path, Index count, Take take, const Less& less, const Put& put) {
  using Record = decltype(take(0));
  const Chunks chunks = Chunks::for_path(path, count);
  const auto put_all = [&](const auto& record_at) {
    const auto put_chunk = [&](std::size_t chunk, Put own) {
      for (Index i = chunks.first(chunk), last = chunks.last(chunk); i < last; ++i) {
        own(i, record_at(i));
      }
    };
    on_host::for_each_chunk(chunks, put_chunk, put);
  };
  if constexpr (SmallItem<Record>) {
    const ScratchItems<Record> records(chunks, take);
    on_host::sort_items(path, records.data(), count, less);
    put_all([first = records.data()](Index i) -> Record& { return first[i]; });
  } else {
    // Others stay where they are while their addresses are sorted.
    std::vector<std::vector<Record>> records(chunks.size());
    std::vector<void*> addresses(static_cast<std::size_t>(count));
    const auto address = addresses.begin();
    const auto take_chunk = [&](std::size_t chunk, Take own) {
      std::vector<Record> taken;
      taken.reserve(static_cast<std::size_t>(chunks.length));
      for (Index i = chunks.first(chunk), last = chunks.last(chunk); i < last; ++i) {
        address[i] = &taken.emplace_back(own(i));
      }
      records[chunk].swap(taken);
    };
    on_host::for_each_chunk(chunks, take_chunk, take);
    const auto by_address = [less = less](void* a, void* b) mutable {
      return less(*static_cast<Record*>(a), *static_cast<Record*>(b));
    };
    const auto addressed = [=](Index i) -> Record& { return *static_cast<Record*>(address[i]); };
    try {
      on_host::sort_items(path, addresses.data(), count, by_address);
    } catch (...) {
      for (Index i = 0; std::vector<Record>& taken : records) {
        for (Record& record : taken) address[i++] = &record;
      }
      put_all(addressed);
      throw;
    }
    put_all(addressed);
  }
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
        [=](Index i) mutable { return Record{on_host::take(keys, i), on_host::take(values, i)}; },
        by_key,
        [=](Index i, Record& record) mutable {
          keys.store(i, std::move(record.key));
          values.store(i, std::move(record.value));
        });
  } else if constexpr (std::is_same_v<Keys, Items<Key*>> && SmallItem<Key>) {
    on_host::sort_items(path, keys.first, count, less);
  } else {
    struct Record {
      Key key;
    };
    on_host::sort_records(
        path, count, [=](Index i) mutable { return Record{on_host::take(keys, i)}; }, by_key,
        [=](Index i, Record& record) mutable { keys.store(i, std::move(record.key)); });
  }
}

}  // namespace bolt::cl::detail::on_host
