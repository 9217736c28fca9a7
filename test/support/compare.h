// Runs one call through Bolt and through `std::`, and compares all that they leave behind.
//
// A call is a generic lambda `(auto lib, auto... ranges)` that uses `lib.sort(...)` and the like.
// It returns nothing or a plain value: a position rather than an iterator.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

#include "bolt/cl/algorithm.h"
#include "support/backends.h"
#include "support/data.h"
#include "support/guarded.h"
#include "support/sizes.h"
#include "support/standard.h"

namespace support {

/// Bolt's algorithms as members. `caller(algorithm, arguments...)` adds the optional arguments.
template <class Caller>
struct Bolt {
  Caller caller;

#define FORWARD_TO_BOLT(name)                                                         \
  auto name(auto... arguments) const {                                                \
    return caller([](auto&... all) { return bolt::cl::name(all...); }, arguments...); \
  }
  FORWARD_TO_BOLT(binary_search)
  FORWARD_TO_BOLT(copy)
  FORWARD_TO_BOLT(copy_n)
  FORWARD_TO_BOLT(count)
  FORWARD_TO_BOLT(count_if)
  FORWARD_TO_BOLT(exclusive_scan)
  FORWARD_TO_BOLT(exclusive_scan_by_key)
  FORWARD_TO_BOLT(fill)
  FORWARD_TO_BOLT(fill_n)
  FORWARD_TO_BOLT(gather)
  FORWARD_TO_BOLT(gather_if)
  FORWARD_TO_BOLT(generate)
  FORWARD_TO_BOLT(generate_n)
  FORWARD_TO_BOLT(inclusive_scan)
  FORWARD_TO_BOLT(inclusive_scan_by_key)
  FORWARD_TO_BOLT(inner_product)
  FORWARD_TO_BOLT(max_element)
  FORWARD_TO_BOLT(merge)
  FORWARD_TO_BOLT(min_element)
  FORWARD_TO_BOLT(reduce)
  FORWARD_TO_BOLT(reduce_by_key)
  FORWARD_TO_BOLT(scatter)
  FORWARD_TO_BOLT(scatter_if)
  FORWARD_TO_BOLT(sort)
  FORWARD_TO_BOLT(sort_by_key)
  FORWARD_TO_BOLT(stable_sort)
  FORWARD_TO_BOLT(stable_sort_by_key)
  FORWARD_TO_BOLT(transform)
  FORWARD_TO_BOLT(transform_exclusive_scan)
  FORWARD_TO_BOLT(transform_inclusive_scan)
  FORWARD_TO_BOLT(transform_reduce)
#undef FORWARD_TO_BOLT
};

struct WithControl {
  control& ctl;
  auto operator()(auto algorithm, auto&... arguments) const { return algorithm(ctl, arguments...); }
};

/// What `CALL` holds an algorithm against: `std::`'s, unless a test defines the name here.
namespace reference {
using namespace std;
}

template <class Caller, class Ours, class Theirs, class... Arguments>
auto call_either(const Bolt<Caller>& lib, Ours ours, Theirs /*theirs*/, Arguments... arguments) {
  return lib.caller(ours, arguments...);
}

template <class Ours, class Theirs, class... Arguments>
auto call_either(Standard /*lib*/, Ours /*ours*/, Theirs theirs, Arguments... arguments) {
  return theirs(arguments...);
}

/// `lib.name(...)`, for an algorithm that `Bolt` and `Standard` do not list.
#define CALL(lib, name, ...)                                    \
  support::call_either(                                         \
      lib, [](auto&... all) { return bolt::cl::name(all...); }, \
      [](auto&... all) { return support::reference::name(all...); }, __VA_ARGS__)

template <class Lib, class Call, class... Ranges>
void compare_on(Lib lib, Call call, Ranges&&... ranges) {
  using Result = decltype(call(Standard(), ranges.expected()...));
  if constexpr (std::is_void_v<Result>) {
    call(Standard(), ranges.expected()...);
    call(lib, ranges.actual()...);
  } else {
    const Result expected = call(Standard(), ranges.expected()...);
    const auto actual = call(lib, ranges.actual()...);
    static_assert(std::is_same_v<decltype(actual), const Result>);
    EXPECT_TRUE(same_items(&expected, &actual, 1)) << "in the result";
  }
  (ranges.expect_alike(), ...);
}

/// Makes `call` on guarded copies of `inputs` in `Memory`. The results, every range and every guard
/// must come out as they do from the standard algorithm.
template <template <class> class Memory = Device, class Lib, class Call, class... T>
void compare(Lib lib, std::ptrdiff_t offset_step, Call call, const std::vector<T>&... inputs) {
  std::ptrdiff_t offset = 0;
  const auto next_offset = [&] { return offset = (offset + offset_step) % 17; };
  compare_on(lib, call, Twins<Memory, T>(inputs, next_offset())...);
}

/// `compare` at each size and offset that matters to `workload`. `make(size)` gives an input.
template <template <class> class Memory = Device, class Call>
void sweep(control& ctl, const Workload& workload, Call call, auto... make) {
  for (const Round& round : rounds_for(ctl, workload)) {
    if (testing::Test::HasFailure()) return;
    SCOPED_TRACE("size " + std::to_string(round.size));
    compare<Memory>(Bolt<WithControl>{{ctl}}, round.offset_step, call, make(round.size)...);
  }
}

}  // namespace support
