// The engines' device paths. Each stages its host ranges, runs, and waits. `count` is above zero.
#pragma once

#include <cstdint>
#include <optional>

#include "bolt/cl/detail/radix_key.h"
#include "bolt/cl/detail/request.h"
#include "bolt/cl/detail/term.h"

namespace bolt::cl::detail {

enum class ScanKind : std::uint8_t { inclusive, exclusive };

namespace on_device {

void copy(const Request& request, Index count, Term& in, Term& out);

/// `seed` is `Nothing`, or a view whose item 0 is folded in first. The total goes to `out[0]`.
void reduce(const Request& request, Index count, Term& in, Term& op, Term& seed, Term& out);

void scan(const Request& request, ScanKind kind, Index count, Term& in, Term& op, Term& seed,
          Term& out);

/// Stable. `values` may be `Nothing`. With `radix`, `less` is not called.
void sort(const Request& request, Index count, Term& keys, Term& values, Term& less,
          std::optional<RadixKey> radix);

void merge(const Request& request, Index a_count, Term& a, Index b_count, Term& b, Term& less,
           Term& out);

/// `out[0]` tells whether the sorted `in` holds an item equivalent to `value`.
void search(const Request& request, Index count, Term& in, Term& value, Term& less, Term& out);

}  // namespace on_device
}  // namespace bolt::cl::detail
