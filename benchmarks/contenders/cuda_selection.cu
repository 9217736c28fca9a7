#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/partition.h>
#include <thrust/remove.h>
#include <thrust/unique.h>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_select.cuh>

#include "contenders/cuda_calls.h"

namespace bench {

// `Unique` and `DevicePartition` cannot work in place, so they read the input column.
void add_cub_selection_calls(Contender& c) {
  using std::size_t;
  const Pointers at(*c.memory);
  const Data data = c.memory->data();
  const int n = static_cast<int>(data.size());
  const CubCalls add(c);
  Word* const count = add.value();

  add("copy_if", [=](void* s, size_t& b) {
    return cub::DeviceSelect::If(s, b, at(C::words), at(C::out), count, n, IsOdd());
  });
  add("copy_if_stencil", [=](void* s, size_t& b) {
    return cub::DeviceSelect::FlaggedIf(s, b, at(C::words), at(C::other), at(C::out), count, n,
                                        IsOdd());
  });
  add("unique", [=](void* s, size_t& b) {
    return cub::DeviceSelect::Unique(s, b, at(C::few_valued), at(C::out), count, n);
  });
  add("unique_long_runs", [=](void* s, size_t& b) {
    return cub::DeviceSelect::Unique(s, b, at(C::runs), at(C::out), count, n);
  });
  add("unique_by_key_copy", [=](void* s, size_t& b) {
    return cub::DeviceSelect::UniqueByKey(s, b, at(C::few_valued), at(C::other), at(C::out),
                                          at(C::second_out), count, n);
  });
  add("partition", [=](void* s, size_t& b) {
    return cub::DevicePartition::If(s, b, at(C::words), at(C::out), count, n, IsOdd());
  });
  c.calls["unique_copy"] = c.calls.at("unique");
}

void add_thrust_selection_calls(Contender& c) {
  namespace t = thrust;
  const Pointers at(*c.memory);
  const std::size_t n = c.memory->data().size();
  const auto on = cached_device();

  c.add("copy_if", [=] {
    return t::copy_if(on, at(C::words), at(C::words) + n, at(C::out), IsOdd()) - at(C::out);
  });
  c.add("copy_if_stencil", [=] {
    return t::copy_if(on, at(C::words), at(C::words) + n, at(C::other), at(C::out), IsOdd()) -
           at(C::out);
  });
  c.add("remove",
        [=] { return t::remove(on, at(C::out), at(C::out) + n, Data::words(0)) - at(C::out); });
  c.add("remove_if",
        [=] { return t::remove_if(on, at(C::out), at(C::out) + n, IsOdd()) - at(C::out); });
  c.add("remove_copy", [=] {
    return t::remove_copy(on, at(C::words), at(C::words) + n, at(C::out), Data::words(0)) -
           at(C::out);
  });
  c.add("remove_copy_if", [=] {
    return t::remove_copy_if(on, at(C::words), at(C::words) + n, at(C::out), IsOdd()) - at(C::out);
  });
  c.add("unique", [=] { return t::unique(on, at(C::out), at(C::out) + n) - at(C::out); });
  c.add("unique_long_runs", [=] { return t::unique(on, at(C::out), at(C::out) + n) - at(C::out); });
  c.add("unique_copy", [=] {
    return t::unique_copy(on, at(C::few_valued), at(C::few_valued) + n, at(C::out)) - at(C::out);
  });
  c.add("unique_count",
        [=] { return t::unique_count(on, at(C::few_valued), at(C::few_valued) + n); });
  c.add("unique_by_key", [=] {
    return t::unique_by_key(on, at(C::out), at(C::out) + n, at(C::second_out)).first - at(C::out);
  });
  c.add("unique_by_key_copy", [=] {
    return t::unique_by_key_copy(on, at(C::few_valued), at(C::few_valued) + n, at(C::other),
                                 at(C::out), at(C::second_out))
               .first -
           at(C::out);
  });
  c.add("partition",
        [=] { return t::partition(on, at(C::out), at(C::out) + n, IsOdd()) - at(C::out); });
  c.add("stable_partition",
        [=] { return t::stable_partition(on, at(C::out), at(C::out) + n, IsOdd()) - at(C::out); });
  c.add("partition_copy", [=] {
    return t::partition_copy(on, at(C::words), at(C::words) + n, at(C::out), at(C::second_out),
                             IsOdd())
               .first -
           at(C::out);
  });
}

}  // namespace bench
