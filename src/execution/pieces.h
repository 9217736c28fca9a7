// Copy, reduce and scan over long host ranges, a piece at a time. One piece travels while the
// kernels work on another, and the device needs room for only two.
#pragma once

#include <initializer_list>
#include <optional>

#include "bolt/cl/detail/engines/device_engines.h"
#include "runtime/target.h"

namespace bolt::cl::detail {

using Terms = std::initializer_list<const Term*>;

/// Whether the host ranges in `terms` fit the device at once, with as much again to spare.
bool fits_at_once(const DeviceMemory& memory, Index count, Terms terms);

/// The length of a piece, if the call can go in pieces and needs to or gains by it.
std::optional<Index> piece_length(const Request& request, Index count, Terms terms);

/// These mean what their namesakes in `on_device` do.
namespace in_pieces {

void copy(const Request& request, Index length, Index count, Term& in, Term& out);
void reduce(const Request& request, Index length, Index count, Term& in, Term& op, Term& init,
            Term& out);
void scan(const Request& request, Index length, ScanKind kind, Index count, Term& in, Term& op,
          Term& init, Term& out);

}  // namespace in_pieces
}  // namespace bolt::cl::detail
