#include "runtime/host_view.h"

#include <algorithm>
#include <new>
#include <string>
#include <utility>

#include "runtime/process.h"
#include "runtime/query.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {
namespace {

/// That of OpenCL's largest type, which is all that a buffer promises.
constexpr std::align_val_t buffer_alignment{128};

bool host_may_write(const ::cl::Buffer& buffer) {
  return !(buffer_info<cl_mem_flags>(buffer, CL_MEM_FLAGS) & CL_MEM_HOST_READ_ONLY);
}

/// OpenCL leaves a command's use of a mapped buffer undefined, and a CPU device may map a copy.
/// These two drivers are tested to have just one memory.
bool maps_its_own_memory(const ::cl::CommandQueue& queue) {
  if (!runs_on(queue, CL_DEVICE_TYPE_CPU)) return false;
  const std::string driver = platform_info(
      device_info<cl_platform_id>(device_id_of(queue), CL_DEVICE_PLATFORM), CL_PLATFORM_NAME);
  return driver == "Portable Computing Language" || driver == "Intel(R) OpenCL";
}

}  // namespace

HostView::Kind HostView::best_kind(const ::cl::CommandQueue& queue, const std::byte* wrapped) {
  return wrapped == nullptr && maps_its_own_memory(queue) ? Kind::alias : Kind::copy;
}

HostView::HostView(::cl::CommandQueue queue, ::cl::Buffer buffer, std::size_t bytes,
                   std::byte* wrapped)
    : queue_(std::move(queue)),
      buffer_(std::move(buffer)),
      bytes_(bytes),
      kind_(best_kind(queue_, wrapped)) {
  if (kind_ == Kind::alias) {
    const cl_map_flags flags = host_may_write(buffer_) ? CL_MAP_READ | CL_MAP_WRITE : CL_MAP_READ;
    cl_int status = CL_SUCCESS;
    data_ = static_cast<std::byte*>(clEnqueueMapBuffer(queue_(), buffer_(), CL_TRUE, flags, 0,
                                                       bytes_, 0, nullptr, nullptr, &status));
    check(status, "mapping device memory");
    return;
  }
  data_ = wrapped;
  if (data_ == nullptr) {
    owned_.reset(static_cast<std::byte*>(::operator new(bytes_, buffer_alignment)));
    data_ = owned_.get();
  }
}

// An alias has nothing to write back, so a failure to unmap loses nothing.
HostView::~HostView() {
  ::cl::Event event;
  if (kind_ == Kind::alias && !is_forked() &&
      clEnqueueUnmapMemObject(queue_(), buffer_(), data_, 0, nullptr, &event()) == CL_SUCCESS) {
    clWaitForEvents(1, &event());
  }
}

void HostView::allow_writes() {
  if (written_) return;
  if (!host_may_write(buffer_)) {
    throw Error(CL_INVALID_OPERATION, "the host cannot write to a CL_MEM_HOST_READ_ONLY buffer");
  }
  written_ = true;
}

void HostView::publish(ByteRange range) {
  const std::size_t first = range.first;
  const std::size_t last = std::min(range.last, bytes_);
  if (kind_ != Kind::copy || !written_ || first >= last) return;
  if (has_baseline()) std::copy(data_ + first, data_ + last, &baseline_[first]);
  write_buffer(queue_, has_baseline() ? &baseline_[first] : data_ + first, last - first,
               {buffer_, first});
}

void HostView::refresh(ByteRange range) {
  const std::size_t first = range.first;
  const std::size_t last = std::min(range.last, bytes_);
  if (kind_ != Kind::copy || first >= last) return;
  if (!has_baseline() || !range.is_anywhere()) {
    read_buffer(queue_, {buffer_, first}, last - first, data_ + first);
    if (has_baseline()) std::copy(data_ + first, data_ + last, &baseline_[first]);
    return;
  }
  std::vector<std::byte> on_device(bytes_);
  read_buffer(queue_, {buffer_}, bytes_, on_device.data());
  for (std::size_t i = 0; i < bytes_; ++i) {
    if (on_device[i] != baseline_[i]) data_[i] = on_device[i];
  }
  baseline_ = std::move(on_device);
}

void HostView::keep_baseline() {
  if (owned_ && !has_baseline()) baseline_.assign(data_, data_ + bytes_);
}

void HostView::publish_changes(ByteRange range) {
  const std::size_t end = std::min(range.last, bytes_);
  for (std::size_t first = range.first; first < end; ++first) {
    std::size_t last = first;
    while (last < end && data_[last] != baseline_[last]) ++last;
    publish({first, last});
    first = last;
  }
}

void HostView::FreeAligned::operator()(std::byte* memory) const {
  ::operator delete(memory, buffer_alignment);
}

}  // namespace bolt::cl::detail
