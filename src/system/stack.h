// Room for deep recursion, whatever stack the caller has.
#pragma once

#include <cstddef>
#include <functional>

namespace bolt::cl::detail::os {

/// Runs `work`, which must not throw, on a new thread with a stack of `bytes`, and waits for it.
/// Gives false if the system starts no such thread.
bool run_with_stack(std::size_t bytes, std::function<void()> work);

}  // namespace bolt::cl::detail::os
