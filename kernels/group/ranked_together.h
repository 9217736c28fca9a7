// What a launcher must know of a ranking. Compiled by the host compiler and by the front end.
#pragma once

namespace bolt::cl::detail::accessors {

/// A group finds the ranks of so many keys at once.
constexpr int ranked_together = 32;

}  // namespace bolt::cl::detail::accessors
