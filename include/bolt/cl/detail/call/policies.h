// The standard's execution policies. They are known by their names, since <execution> brings
// oneTBB.
#pragma once

#include <string_view>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/call/request.h"
#include "bolt/cl/detail/source/spelling.h"

namespace bolt::cl::detail {

template <class T>
constexpr bool is_policy_named(std::string_view name) {
  return type_spelling<T>.ends_with(name) &&
         type_spelling<T>.find("::execution::") != std::string_view::npos;
}

template <class T>
concept ParallelPolicy =
    std::is_empty_v<T> && (is_policy_named<T>("::parallel_policy") ||
                           is_policy_named<T>("::parallel_unsequenced_policy"));

/// These promise that only the calling thread runs the functors.
template <class T>
concept OneThreadPolicy = std::is_empty_v<T> && (is_policy_named<T>("::sequenced_policy") ||
                                                 is_policy_named<T>("::unsequenced_policy"));

template <class T>
concept StandardPolicy = ParallelPolicy<T> || OneThreadPolicy<T>;

template <class T>
concept AnyPolicy = ExecutionPolicy<T> || StandardPolicy<T>;

/// Calls `f` with the `ExecutionPolicy` that `policy` means.
template <AnyPolicy Policy, class F>
auto with_own_policy([[maybe_unused]] const Policy& policy, const F& f) {
  if constexpr (ParallelPolicy<Policy>) {
    return f(std::as_const(control::getDefault()));
  } else if constexpr (OneThreadPolicy<Policy>) {
    control serial;
    serial.setForceRunMode(control::SerialCpu);
    return f(std::as_const(serial));
  } else {
    return f(policy);
  }
}

}  // namespace bolt::cl::detail
