// A call's transfers, each by the quickest route for its size and device.
#pragma once

#include <cstddef>
#include <span>

#include "execution/call.h"

namespace bolt::cl::detail {

/// `from` must outlive the call, and none of the call's commands so far may use `to`.
void upload(Call& call, std::span<const std::byte> from, cl_mem to);

/// Waits for the call's commands so far.
void download(Call& call, cl_mem from, std::span<std::byte> to);

template <class T>
T download_one(Call& call, cl_mem from) {
  T value{};
  download(call, from, std::as_writable_bytes(std::span(&value, 1)));
  return value;
}

}  // namespace bolt::cl::detail
