// The untyped body of a device_vector.
#pragma once

#include <cstddef>
#include <memory>

#include "bolt/cl/detail/access.h"
#include "bolt/cl/detail/opencl.h"

namespace bolt::cl::detail {

class DeviceStorage {
 public:
  /// Bytes that hold elements.
  std::size_t size_bytes() const noexcept;

  /// The buffer, ready for commands on `queue`, which finish before the storage is used again.
  /// Throws if `queue` belongs to another context, or the buffer's flags forbid `access`.
  const ::cl::Buffer& buffer_for(const ::cl::CommandQueue& queue, Access access) const;

  /// The elements in host memory until the last copy of the handle dies. Maps may overlap.
  std::shared_ptr<std::byte> map(Access access) const;
};

}  // namespace bolt::cl::detail
