// One thread's partition of integers, with the widest vectors that the processor has.
#pragma once

#include <cstddef>
#include <span>

namespace bolt::cl::detail::on_host {

/// Parts the keys into those below `pivot` and the others, which go first if `descending`. Returns
/// the length of the first part. `Key` has 32 or 64 bits.
template <class Key>
std::size_t partition_keys(std::span<Key> keys, Key pivot, bool descending);

}  // namespace bolt::cl::detail::on_host
