// Building device programs before they are needed. See docs/execution.md.
#pragma once

#include <functional>
#include <future>

namespace bolt::cl {

/// Runs `calls` on a thread of its own. The algorithms and launches that it makes leave their
/// ranges alone, and return meaningless values: each only builds the programs that it could need
/// for ranges of the same types and of any length. A call that has nothing to do builds nothing, so
/// give each range a few items.
///
/// The future holds any error, and its destructor waits.
[[nodiscard]] std::future<void> build_ahead(std::function<void()> calls);

}  // namespace bolt::cl
