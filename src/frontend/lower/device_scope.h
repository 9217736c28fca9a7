// The atomics and fences of OpenCL C 2.0, at the scope of the device. The dialect has no atomic
// types, so `atomic_device_fetch_add(word, value)` and its kin take a plain pointer, and are
// relaxed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/print/code.h"
#include "frontend/typed/types.h"

namespace bolt::cl::detail::frontend {

inline constexpr std::string_view device_scope_prefix = "atomic_device_";

inline bool is_device_scoped(std::string_view builtin) {
  return builtin.starts_with(device_scope_prefix);
}

/// The name of `builtin` ends with its order.
inline Code device_fence(std::string_view builtin) {
  const std::string order(builtin.substr(builtin.find("fence_") + 6));
  return c::call("atomic_work_item_fence", {{"CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE"},
                                            {"memory_order_" + order},
                                            {"memory_scope_device"}});
}

/// The first argument points to an `item` in `space`.
inline Code device_atomic(std::string_view builtin, Space space, const std::string& item,
                          std::vector<Code> arguments) {
  const std::string operation(builtin.substr(device_scope_prefix.size()));
  const std::string qualifiers = space == Space::local ? "volatile __local" : "volatile __global";
  arguments[0] = c::cast(qualifiers + " atomic_" + item + '*', arguments[0]);
  arguments.insert(arguments.end(), operation.starts_with("compare") ? 2 : 1,
                   {"memory_order_relaxed"});
  arguments.push_back({"memory_scope_device"});
  return c::call("atomic_" + operation + "_explicit", arguments);
}

}  // namespace bolt::cl::detail::frontend
