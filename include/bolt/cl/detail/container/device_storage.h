// The untyped body of a device_vector.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "bolt/cl/detail/container/access.h"
#include "bolt/cl/detail/opencl.h"

namespace bolt::cl {
class control;
}

namespace bolt::cl::detail {

class CoherentBuffer;
class DeviceStorage;
struct LateRead;
class ViewedMemory;

/// Elements on their way into a `DeviceStorage`.
struct Elements {
  enum class Source : std::uint8_t {
    uninitialized,
    /// `count` times the one element at `host`.
    repeated,
    /// The caller's own array at `host`, which a storage may wrap.
    host_array,
    /// A short-lived array at `host`.
    host_copy,
    /// The elements of `storage` from `first` on.
    device,
  };

  Source source = Source::uninitialized;
  std::size_t count = 0;
  const void* host = nullptr;
  const DeviceStorage* storage = nullptr;
  std::size_t first = 0;
};

/// Elements of one size in a device buffer. Every member has finished its commands when it returns.
/// Const members may run concurrently. Positions out of range throw, and a failure to grow leaves
/// the elements as they were.
class DeviceStorage {
 public:
  enum class Growth : std::uint8_t { exact, doubling };

  /// Under `CL_MEM_USE_HOST_PTR` it wraps `elements`, which must then be a `host_array`.
  DeviceStorage(const control& ctl, std::size_t element_bytes, cl_mem_flags flags,
                const Elements& elements);
  /// Shares `buffer` with its other owners.
  DeviceStorage(const control& ctl, std::size_t element_bytes, const ::cl::Buffer& buffer);
  DeviceStorage(const DeviceStorage& other);
  /// Leaves `other` empty, on its queue.
  DeviceStorage(DeviceStorage&& other) noexcept;
  /// Keeps the buffer, with its queue and flags, if the sizes are equal.
  DeviceStorage& operator=(const DeviceStorage& other);
  DeviceStorage& operator=(DeviceStorage&& other) noexcept;
  ~DeviceStorage();

  void swap(DeviceStorage& other) noexcept;

  std::size_t size() const noexcept { return size_; }
  std::size_t capacity() const noexcept;
  std::size_t max_size() const;

  /// Bytes that hold elements.
  std::size_t size_bytes() const noexcept { return size_ * element_bytes_; }

  /// The queue that the storage's own transfers use. Null if there is no device.
  const ::cl::CommandQueue& queue() const noexcept;

  /// Whether the buffer's flags let a kernel do this.
  bool allows_kernels(Access access) const;

  /// The elements in host memory until the last copy of the handle dies. Maps may overlap.
  std::shared_ptr<std::byte> map(Access access) const;
  /// The same for an algorithm. If `is_host_memory`, the next such map needs no command.
  std::shared_ptr<std::byte> map_for_call(Access access) const;
  /// Whether the host reaches the elements as fast as the device, and without a copy.
  bool is_host_memory() const;

  /// What views of the elements point to, and what device commands use.
  ViewedMemory& memory() const;

  /// For `require_unchanged`.
  std::weak_ptr<CoherentBuffer> watch() const noexcept { return buffer_; }

  /// The buffer, for code outside the library. From here on no element is cached.
  ::cl::Buffer& share() const;

  void read(std::size_t index, void* element) const;
  /// Reads at once, and gives null, if that takes no transfer. Otherwise the read is put off until
  /// `finish_read` asks for it or the element is about to change.
  std::shared_ptr<LateRead> read_now_or_later(std::size_t index, void* element) const;
  void write(std::size_t index, const void* element);
  void push_back(const void* element);

  /// Puts `elements` in the place of `[first, last)`.
  void replace(std::size_t first, std::size_t last, const Elements& elements, Growth growth);
  /// With no `value`, new elements are uninitialised.
  void resize(std::size_t count, const void* value);
  void reserve(std::size_t count);
  void shrink_to_fit();
  /// Frees the buffer.
  void clear();

 private:
  /// On the queue of `other`, and with its pool.
  DeviceStorage(const DeviceStorage& other, cl_mem_flags flags, const Elements& elements);

  std::size_t offset_of(std::size_t index) const;
  std::size_t capacity_for(std::size_t kept, std::size_t added, Growth growth) const;
  ::cl::Buffer allocate_room(std::size_t count) const;
  void reallocate(std::size_t count);
  void store(const Elements& elements, const ::cl::Buffer& target, std::size_t offset) const;

  std::size_t element_bytes_;
  std::size_t size_ = 0;
  /// Never null. Maps keep it alive.
  std::shared_ptr<CoherentBuffer> buffer_;
};

/// Returns whether the value was fetched only now.
bool finish_read(LateRead& read, void* element);

/// Throws if `buffer` still has an element `index`, and that is no longer `value`.
void require_unchanged(const std::weak_ptr<CoherentBuffer>& buffer, std::size_t index,
                       std::span<const std::byte> value);

/// Throws the error for a copy of an element where the element itself is needed.
[[noreturn]] void throw_copied_element();

/// Throws the error for an iterator that belongs to another vector.
[[noreturn]] void throw_foreign_iterator();

/// The `length` of a range as a size. Throws if it is negative.
std::size_t checked_length(std::ptrdiff_t length);

/// The bytes in `count` elements. Throws if no memory could hold them.
std::size_t checked_bytes(std::size_t count, std::size_t element_bytes);

}  // namespace bolt::cl::detail
