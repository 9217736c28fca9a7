// sort and sort_by_key over all ranks' vectors.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bolt/cl/sort_by_key.h"
#include "bolt/mpi/detail/cuts.h"

namespace bolt::mpi {

namespace detail {

using bolt::cl::device_vector;

/// A vector on its way to the other ranks. It keeps its items until `commit`.
template <class T>
class Column {
 public:
  explicit Column(device_vector<T>& items) : items_(items) {}

  device_vector<T>& items() const { return items_; }
  /// The items that will be sent, on the host.
  std::span<const T> open() {
    sent_ = std::as_const(items_).data();
    return {sent_.get(), items_.size()};
  }
  void make_room(const Redistribution& plan) { arrived_.resize(plan.received_count()); }
  void exchange(const Redistribution& plan) { plan.move(sent_.get(), arrived_.data(), sizeof(T)); }

  device_vector<T>& upload(const bolt::cl::control& ctl) {
    sent_.reset();
    const T* first = reinterpret_cast<const T*>(arrived_.data());
    return received_.emplace(first, arrived_.size(), CL_MEM_READ_WRITE, true, ctl);
  }
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `upload` comes first
  void commit() { items_.swap(*received_); }

 private:
  device_vector<T>& items_;
  typename device_vector<T>::const_pointer sent_;
  std::vector<detail::BytesOf<T>> arrived_;
  std::optional<device_vector<T>> received_;
};

/// `sort_locally` takes the vectors. It is stable, and the stretches arrive in the order of their
/// ranks, so the whole is stable too.
template <class SortLocally, class Less, class Key, class... Values>
void sort(const communicator& world, const SortLocally& sort_locally, Less less, Column<Key> keys,
          Column<Values>... values) {
  std::span<const Key> sorted;
  world.together([&] {
    sort_locally(keys.items(), values.items()...);
    if (world.size() == 1) return;
    sorted = keys.open();
    (values.open(), ...);
  });
  if (world.size() == 1) return;

  const auto cuts = CutSearch(world, sorted, detail::order_of<Key>(less)).find();
  const Redistribution plan(world, cuts, std::ssize(sorted));
  world.together([&] { keys.make_room(plan), (values.make_room(plan), ...); });
  keys.exchange(plan), (values.exchange(plan), ...);
  world.together(
      [&] { sort_locally(keys.upload(world.control()), values.upload(world.control())...); });
  keys.commit(), (values.commit(), ...);
}

}  // namespace detail

/// Sorts all ranks' keys as one range, stably. Each vector is replaced by its rank's share of the
/// result, and shares differ by at most one key. `less` must run on the host too. After an error
/// each rank has its own keys, in some order.
template <class Key, detail::Relation<Key> Less = bolt::cl::less<Key>>
void sort(const communicator& world, bolt::cl::device_vector<Key>& keys, Less less = {}) {
  const auto sort_locally = [&](bolt::cl::device_vector<Key>& own) {
    bolt::cl::stable_sort(world.control(), own.begin(), own.end(), less);
  };
  detail::sort(world, sort_locally, less, detail::Column(keys));
}

/// The same, with each key taking its value along.
template <class Key, class Value, detail::Relation<Key> Less = bolt::cl::less<Key>>
void sort_by_key(const communicator& world, bolt::cl::device_vector<Key>& keys,
                 bolt::cl::device_vector<Value>& values, Less less = {}) {
  const auto sort_locally = [&](bolt::cl::device_vector<Key>& own,
                                bolt::cl::device_vector<Value>& carried) {
    if (own.size() != carried.size()) {
      detail::refuse("sort_by_key", "there are " + std::to_string(own.size()) + " keys and " +
                                        std::to_string(carried.size()) + " values");
    }
    bolt::cl::stable_sort_by_key(world.control(), own.begin(), own.end(), carried.begin(), less);
  };
  detail::sort(world, sort_locally, less, detail::Column(keys), detail::Column(values));
}

}  // namespace bolt::mpi
