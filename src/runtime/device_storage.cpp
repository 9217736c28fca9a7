#include "bolt/cl/detail/container/device_storage.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstring>
#include <limits>
#include <string>
#include <utility>

#include "runtime/allocation.h"
#include "runtime/buffer_use.h"
#include "runtime/control_state.h"
#include "runtime/discovery.h"
#include "runtime/query.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {
namespace {

using Source = Elements::Source;

std::string signed_text(std::size_t index) {
  return std::to_string(static_cast<std::ptrdiff_t>(index));
}

void check_range(std::size_t first, std::size_t last, std::size_t size) {
  if (first <= last && last <= size) return;
  throw Error(CL_INVALID_VALUE, "the range [" + signed_text(first) + ", " + signed_text(last) +
                                    ") is not inside a device_vector of " + std::to_string(size) +
                                    " elements");
}

[[noreturn]] void throw_bad_index(std::size_t index, std::size_t size) {
  throw Error(CL_INVALID_VALUE, "index " + signed_text(index) +
                                    " is out of range for a device_vector of " +
                                    std::to_string(size) + " elements");
}

void refuse_if_wrapping(const CoherentBuffer& buffer) {
  if (!buffer.wraps_host_memory()) return;
  throw Error(CL_INVALID_OPERATION,
              "a device_vector that wraps host memory (CL_MEM_USE_HOST_PTR) or shared virtual "
              "memory cannot be resized");
}

const ::cl::Buffer& to_read(CoherentBuffer& buffer, const ::cl::CommandQueue& queue,
                            ByteRange bytes = {}) {
  return buffer.begin_use(queue, Access::read, bytes);
}

/// A copy of a region in a buffer of its own; null for no bytes.
::cl::Buffer snapshot(const CoherentBuffer& owner, BufferAt from, std::size_t bytes) {
  if (bytes == 0) return {};
  ::cl::Buffer copy = allocate(*owner.device(), bytes);
  copy_buffer(owner.queue(), from, bytes, {copy});
  return copy;
}

}  // namespace

DeviceStorage::DeviceStorage(const control& ctl, std::size_t element_bytes, cl_mem_flags flags,
                             const Elements& elements)
    : element_bytes_(element_bytes),
      buffer_(std::make_shared<CoherentBuffer>(hold_device_of(ctl.getCommandQueue()),
                                               ctl.getCommandQueue(), flags,
                                               ControlState::of(ctl).vector_pool())) {
  buffer_->storage = this;
  if (!(flags & CL_MEM_USE_HOST_PTR) || elements.count == 0) {
    replace(0, 0, elements, Growth::exact);
    return;
  }
  if (elements.source != Source::host_array) {
    throw Error(CL_INVALID_HOST_PTR,
                "CL_MEM_USE_HOST_PTR needs a contiguous host range of the device_vector's own "
                "element type");
  }
  const std::size_t bytes = capacity_for(0, elements.count, Growth::exact) * element_bytes_;
  buffer_->wrap(allocate(*buffer_->device(), bytes, flags, elements.host), bytes);
  size_ = elements.count;
}

DeviceStorage::DeviceStorage(const control& ctl, std::size_t element_bytes,
                             const ::cl::Buffer& buffer)
    : DeviceStorage(
          ctl, element_bytes,
          buffer() != nullptr ? buffer_info<cl_mem_flags>(buffer, CL_MEM_FLAGS) : CL_MEM_READ_WRITE,
          Elements{}) {
  if (buffer() == nullptr) return;
  require_device(queue());
  if (buffer_info<cl_context>(buffer, CL_MEM_CONTEXT) != context_of(queue())) {
    throw Error(CL_INVALID_CONTEXT,
                "the buffer belongs to another context than the device_vector's control");
  }
  size_ = buffer_info<std::size_t>(buffer, CL_MEM_SIZE) / element_bytes_;
  buffer_->reset(buffer, size_bytes());
  buffer_->share();
}

DeviceStorage::DeviceStorage(const DeviceStorage& other, cl_mem_flags flags,
                             const Elements& elements)
    : element_bytes_(other.element_bytes_),
      buffer_(std::make_shared<CoherentBuffer>(other.buffer_->device(), other.queue(), flags,
                                               other.buffer_->pool())) {
  buffer_->storage = this;
  replace(0, 0, elements, Growth::exact);
}

DeviceStorage::DeviceStorage(const DeviceStorage& other)
    : DeviceStorage(other, other.buffer_->flags(), {Source::device, other.size_, nullptr, &other}) {
}

// Without noexcept, a std::vector of device_vectors would grow by copying their device memory.
// NOLINTNEXTLINE(bugprone-exception-escape): only a small host allocation can fail
DeviceStorage::DeviceStorage(DeviceStorage&& other) noexcept
    : DeviceStorage(other, other.buffer_->flags(), {}) {
  swap(other);
}

DeviceStorage& DeviceStorage::operator=(const DeviceStorage& other) {
  if (this == &other) return *this;
  if (size_ != other.size_ || size_ == 0) return *this = DeviceStorage(other);
  replace(0, size_, {Source::device, size_, nullptr, &other}, Growth::exact);
  return *this;
}

DeviceStorage& DeviceStorage::operator=(DeviceStorage&& other) noexcept {
  DeviceStorage(std::move(other)).swap(*this);
  return *this;
}

DeviceStorage::~DeviceStorage() = default;

void DeviceStorage::swap(DeviceStorage& other) noexcept {
  std::swap(element_bytes_, other.element_bytes_);
  std::swap(size_, other.size_);
  buffer_.swap(other.buffer_);
  buffer_->storage = this;
  other.buffer_->storage = &other;
}

std::size_t DeviceStorage::capacity() const noexcept { return buffer_->bytes() / element_bytes_; }

std::size_t DeviceStorage::max_size() const {
  const DeviceHold& device = buffer_->device();
  return device ? device->memory.max_allocation_bytes / element_bytes_ : 0;
}

const ::cl::CommandQueue& DeviceStorage::queue() const noexcept { return buffer_->queue(); }

bool DeviceStorage::allows_kernels(Access access) const {
  if (buffer_->flags() & CL_MEM_READ_ONLY) return access == Access::read;
  if (buffer_->flags() & CL_MEM_WRITE_ONLY)
    return access == Access::write || access == Access::write_some;
  return true;
}

std::shared_ptr<std::byte> DeviceStorage::map(Access access) const { return buffer_->map(access); }

std::shared_ptr<std::byte> DeviceStorage::map_for_call(Access access) const {
  std::shared_ptr<std::byte> elements = map(access);
  buffer_->keep_view();
  return elements;
}

bool DeviceStorage::is_host_memory() const { return buffer_->is_host_memory(); }

ViewedMemory& DeviceStorage::memory() const { return *buffer_; }

::cl::Buffer& DeviceStorage::share() const { return buffer_->share(); }

void DeviceStorage::read(std::size_t index, void* element) const {
  buffer_->read(offset_of(index), element_bytes_, element);
}

std::shared_ptr<LateRead> DeviceStorage::read_now_or_later(std::size_t index, void* element) const {
  return buffer_->read_now_or_later(offset_of(index), element_bytes_, element);
}

void DeviceStorage::write(std::size_t index, const void* element) {
  buffer_->write(offset_of(index), element_bytes_, element);
}

void DeviceStorage::push_back(const void* element) {
  if (size_bytes() == buffer_->bytes()) reallocate(capacity_for(size_, 1, Growth::doubling));
  buffer_->write(size_bytes(), element_bytes_, element);
  ++size_;
}

void DeviceStorage::replace(std::size_t first, std::size_t last, const Elements& elements,
                            Growth growth) {
  check_range(first, last, size_);
  if (elements.count == 0 && (last == size_ || first == last)) {
    size_ -= last - first;
    return;
  }
  if (elements.source == Source::device) {
    check_range(elements.first, elements.first + elements.count, elements.storage->size_);
  }
  if (elements.storage != nullptr && buffer_->is_buffer_of(*elements.storage->buffer_)) {
    const DeviceStorage copy(*this, CL_MEM_READ_WRITE, elements);
    replace(first, last, {Source::device, copy.size_, nullptr, &copy}, growth);
    return;
  }

  const std::size_t kept = size_ - (last - first);
  const std::size_t room = capacity_for(kept, elements.count, growth);
  const std::size_t head_bytes = first * element_bytes_;
  const std::size_t tail_bytes = (size_ - last) * element_bytes_;
  const std::size_t tail_offset = (first + elements.count) * element_bytes_;
  if (room > capacity()) {
    ::cl::Buffer grown = allocate_room(room);
    const ::cl::Buffer& old = to_read(*buffer_, queue());
    copy_buffer(queue(), {old}, head_bytes, {grown});
    store(elements, grown, head_bytes);
    copy_buffer(queue(), {old, last * element_bytes_}, tail_bytes, {grown, tail_offset});
    buffer_->reset(std::move(grown), room * element_bytes_);
  } else {
    BufferUse use(*buffer_, queue(), Access::read_write,
                  {head_bytes, std::max(size_bytes(), tail_offset + tail_bytes)});
    const ::cl::Buffer& buffer = use.buffer();
    // OpenCL cannot copy between regions that overlap. The copy also serves to undo a failure.
    const std::size_t saved_bytes = tail_bytes > 0 ? size_bytes() - head_bytes : 0;
    const ::cl::Buffer saved = snapshot(*buffer_, {buffer, head_bytes}, saved_bytes);
    try {
      store(elements, buffer, head_bytes);
      copy_buffer(queue(), {saved, saved_bytes - tail_bytes}, tail_bytes, {buffer, tail_offset});
      use.finish();
    } catch (const ::cl::Error&) {
      if (saved_bytes == 0) throw;
      check(clFinish(queue()()), "waiting for the device");
      BufferUse undo(*buffer_, queue(), Access::read_write, {head_bytes, size_bytes()});
      copy_buffer(queue(), {saved}, saved_bytes, {undo.buffer(), head_bytes});
      undo.finish();
      throw;
    }
  }
  size_ = kept + elements.count;
}

void DeviceStorage::resize(std::size_t count, const void* value) {
  refuse_if_wrapping(*buffer_);
  const std::size_t kept = std::min(count, size_);
  const Elements added{value != nullptr ? Source::repeated : Source::uninitialized, count - kept,
                       value};
  try {
    replace(kept, size_, added, Growth::doubling);
  } catch (const ::cl::Error& error) {
    // A vector may take most of a device's memory.
    if (!is_exhaustion(error.err()) || count <= capacity() || count >= 2 * capacity()) throw;
    replace(kept, size_, added, Growth::exact);
  }
}

void DeviceStorage::reserve(std::size_t count) {
  if (count > capacity()) reallocate(capacity_for(0, count, Growth::exact));
}

void DeviceStorage::shrink_to_fit() {
  if (size_ == 0) clear();
  if (size_ < capacity()) reallocate(size_);
}

void DeviceStorage::clear() {
  buffer_->reset({}, 0);
  size_ = 0;
}

std::size_t DeviceStorage::offset_of(std::size_t index) const {
  if (index >= size_) throw_bad_index(index, size_);
  return index * element_bytes_;
}

/// The capacity that holds `kept + added` elements: the present one if that is enough.
std::size_t DeviceStorage::capacity_for(std::size_t kept, std::size_t added, Growth growth) const {
  if (added <= capacity() - kept) return capacity();
  require_device(queue());
  const std::size_t limit = max_size();
  if (added > limit - std::min(kept, limit)) {
    throw Error(CL_INVALID_BUFFER_SIZE, "not enough memory for " + std::to_string(added) +
                                            " more elements of " + std::to_string(element_bytes_) +
                                            " bytes: a device_vector's max_size() is " +
                                            std::to_string(limit) + " on this device");
  }
  if (growth == Growth::exact) return kept + added;
  return std::clamp(2 * capacity(), kept + added, limit);
}

::cl::Buffer DeviceStorage::allocate_room(std::size_t count) const {
  refuse_if_wrapping(*buffer_);
  return buffer_->allocate(count * element_bytes_);
}

void DeviceStorage::reallocate(std::size_t count) {
  ::cl::Buffer moved = allocate_room(count);
  copy_buffer(queue(), {to_read(*buffer_, queue())}, size_bytes(), {moved});
  buffer_->reset(std::move(moved), count * element_bytes_);
}

void DeviceStorage::store(const Elements& elements, const ::cl::Buffer& target,
                          std::size_t offset) const {
  const std::size_t bytes = elements.count * element_bytes_;
  const BufferAt to{target, offset};
  switch (elements.source) {
    case Source::uninitialized:
      break;
    case Source::repeated:
      fill_buffer(queue(), {static_cast<const std::byte*>(elements.host), element_bytes_}, bytes,
                  to);
      break;
    case Source::host_array:
    case Source::host_copy:
      write_buffer(queue(), elements.host, bytes, to);
      break;
    case Source::device: {
      const DeviceStorage& other = *elements.storage;
      const std::size_t start = elements.first * element_bytes_;
      if (other.buffer_->is_in_context_of(queue())) {
        copy_buffer(queue(), {to_read(*other.buffer_, queue(), {start, start + bytes}), start},
                    bytes, to);
      } else {
        write_buffer(queue(), other.map(Access::read).get() + start, bytes, to);
      }
      break;
    }
  }
}

bool finish_read(LateRead& read, void* element) { return read.buffer->finish_read(read, element); }

void require_unchanged(const std::weak_ptr<CoherentBuffer>& buffer, std::size_t index,
                       std::span<const std::byte> value) {
  const std::shared_ptr<CoherentBuffer> live = buffer.lock();
  if (!live || (index + 1) * value.size() > live->bytes()) return;
  boost::container::small_vector<std::byte, 64> present(value.size(),
                                                        boost::container::default_init);
  live->read(index * value.size(), value.size(), present.data());
  if (std::memcmp(present.data(), value.data(), value.size()) == 0) return;
  throw Error(CL_INVALID_OPERATION,
              "element " + std::to_string(index) +
                  " of a device_vector has changed since v[i] or *it was taken, and C++ does not "
                  "show whether the old or the new value is meant; write `T x = v[i]` to keep a "
                  "value, or `device_vector<T>::reference x = v[i]` to follow the element");
}

void throw_copied_element() {
  throw Error(CL_INVALID_VALUE,
              "this call needs an element of a device_vector, such as v[0], and was given a copy "
              "of one, as `auto x = v[0]` makes");
}

void throw_foreign_iterator() {
  throw Error(CL_INVALID_VALUE, "the iterator belongs to another device_vector");
}

std::size_t checked_length(std::ptrdiff_t length) {
  if (length < 0) throw Error(CL_INVALID_VALUE, "the range's last comes before its first");
  return static_cast<std::size_t>(length);
}

std::size_t checked_bytes(std::size_t count, std::size_t element_bytes) {
  constexpr std::size_t most_bytes = std::numeric_limits<std::ptrdiff_t>::max();
  // A division would cost a short call more than this test does.
  const bool are_small = (count | element_bytes) >> 31 == 0;
  if (!are_small && element_bytes != 0 && count > most_bytes / element_bytes) {
    throw Error(CL_INVALID_BUFFER_SIZE, "no memory holds " + std::to_string(count) + " elements");
  }
  return count * element_bytes;
}

}  // namespace bolt::cl::detail
