// The collectives that the distributed algorithms use. Items travel as bytes.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "bolt/cl/detail/accessors/describe.h"
#include "bolt/mpi/communicator.h"

namespace bolt::mpi::detail {

using namespace bolt::cl::detail;

/// Throws, naming `action`, unless `status` is `MPI_SUCCESS`.
void check(int status, std::string_view action);

/// Throws an error whose message is the algorithm's name and `problem`.
[[noreturn]] void refuse(std::string_view algorithm, std::string_view problem);

/// Each replaces `values` by the results over all ranks.
void sum_all(const communicator& world, std::span<Index> values);
void max_all(const communicator& world, std::span<Index> values);

/// One item from this rank to all, or for each rank an item of its own.
void gather_bytes(const communicator& world, const void* own, std::size_t item_bytes, void* all);
void deal_bytes(const communicator& world, const void* dealt, std::size_t item_bytes,
                void* received);

/// A `T`, or none, that can be sent.
template <class T>
class Parcel {
  static_assert(detail::Bytewise<T>, "items travel between ranks as bytes");

 public:
  void set(const T& item) {
    std::memcpy(item_.bytes.data(), static_cast<const void*>(std::addressof(item)), sizeof(T));
    is_set_ = true;
  }
  /// For a call that is about to write the item.
  T* place() {
    is_set_ = true;
    return item_.get();
  }

  explicit operator bool() const { return is_set_; }
  T operator*() const { return *detail::BytesOf<T>(item_).get(); }

 private:
  detail::BytesOf<T> item_{};
  bool is_set_ = false;
};

/// Every rank's `own`, by rank.
template <class T>
std::vector<T> gather(const communicator& world, const T& own) {
  std::vector<T> all(static_cast<std::size_t>(world.size()));
  gather_bytes(world, &own, sizeof(T), all.data());
  return all;
}

/// Sends `dealt[r]` to rank r, and returns what each rank sent here.
template <class T>
std::vector<T> deal(const communicator& world, const std::vector<T>& dealt) {
  std::vector<T> received(dealt.size());
  deal_bytes(world, dealt.data(), sizeof(T), received.data());
  return received;
}

/// Moves consecutive stretches of each rank's array to the ranks in order.
class Redistribution {
 public:
  /// Collective. Rank r's stretch starts at `cuts[r]`, and the last ends at `count`.
  Redistribution(const communicator& world, std::span<const Index> cuts, Index count);

  std::size_t received_count() const { return received_count_; }

  /// Collective. `to` gets the stretches in the order of their senders.
  void move(const void* from, void* to, std::size_t item_bytes) const;

 private:
  const communicator& world_;
  std::vector<int> sent_;
  std::vector<int> sent_from_;
  std::vector<int> received_;
  std::vector<int> received_at_;
  std::size_t received_count_ = 0;
};

}  // namespace bolt::mpi::detail
