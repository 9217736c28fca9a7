// The first k items of a stable sort, in memory that depends only on k.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "bolt/cl/detail/host/chunks.h"

namespace bolt::cl::detail::on_host {

template <class Key, class Less>
class LeastKeys {
 public:
  struct Found {
    Key key;
    Index position;
  };

  /// `k` is above zero.
  LeastKeys(Index k, Less less) : k_(static_cast<std::size_t>(k)), less_(less) {}

  /// The first k of the keys from `first` up to `last`, in order. Valid until the next call.
  template <class Keys>
  const std::vector<Found>& find(Path path, Keys& keys, Index first, Index last) {
    auto chunks = Chunks::for_path(path, last - first);
    // A chunk's finds must not outweigh its items.
    chunks.length = std::max(chunks.length, 32 * static_cast<Index>(k_));
    found_.clear();
    if (chunks.size() <= 1) {
      collect(keys, first, last);
    } else {
      std::vector<LeastKeys> parts(chunks.size(), *this);
      const auto collect_chunk = [&](std::size_t chunk, Keys own) {
        parts[chunk].collect(own, first + chunks.first(chunk), first + chunks.last(chunk));
      };
      on_host::for_each_chunk(chunks, collect_chunk, keys);
      for (const LeastKeys& part : parts)
        found_.insert(found_.end(), part.found_.begin(), part.found_.end());
    }
    if (found_.size() > k_) keep_least();
    std::sort(found_.begin(), found_.end(), stable_order());
    return found_;
  }

 private:
  auto stable_order() {
    return [this](const Found& a, const Found& b) -> bool {
      return a.position < b.position ? !less_(b.key, a.key)
                                     : a.position != b.position && less_(a.key, b.key);
    };
  }

  /// Leaves the greatest of the k last.
  void keep_least() {
    const auto end = found_.begin() + static_cast<std::ptrdiff_t>(k_);
    std::nth_element(found_.begin(), end - 1, found_.end(), stable_order());
    found_.erase(end, found_.end());
  }

  /// Once there are k finds, a later key must be less than the greatest of them.
  template <class Keys>
  void collect(Keys& keys, Index first, Index last) {
    const std::size_t most = 2 * k_ + 16;
    for (; first < last && found_.size() < most; ++first)
      found_.push_back({keys.load(first), first});
    while (found_.size() > k_) {
      keep_least();
      const Key bound = found_.back().key;
      for (; first < last; ++first) {
        Key key = keys.load(first);
        if (!less_(key, bound)) continue;
        if (found_.size() == most) break;
        found_.push_back({std::move(key), first});
      }
    }
  }

  std::size_t k_;
  Less less_;
  std::vector<Found> found_;
};

}  // namespace bolt::cl::detail::on_host
