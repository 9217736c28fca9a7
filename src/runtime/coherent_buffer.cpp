#include "runtime/coherent_buffer.h"

#include <cstring>
#include <utility>

#include "runtime/query.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {
namespace {

constexpr cl_mem_flags host_pointer_flags = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;

/// A cache both reads and writes, and would report a forbidden write late.
constexpr cl_mem_flags host_restrictions =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;

}  // namespace

CoherentBuffer::CoherentBuffer(::cl::CommandQueue queue, cl_mem_flags flags)
    : queue_(std::move(queue)), flags_(flags & ~host_pointer_flags) {}

void CoherentBuffer::reset(::cl::Buffer buffer, std::size_t bytes) {
  const bool wraps = buffer() != nullptr &&
                     (buffer_info<cl_mem_flags>(buffer, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR);
  const std::scoped_lock lock(mutex_);
  buffer_ = std::move(buffer);
  bytes_ = bytes;
  wraps_host_memory_ = wraps;
  cache_ = PageCache(queue_, buffer_, bytes_);
  end_loan();
  view_.reset();
  maps_ = 0;
  view_is_pinned_ = false;
  view_is_stale_ = false;
}

void CoherentBuffer::wrap(::cl::Buffer buffer, std::size_t bytes) {
  reset(std::move(buffer), bytes);
  if (flags_ & host_restrictions) return;
  view_ = std::make_shared<HostView>(queue_, buffer_, bytes_, HostView::Kind::copy);
  view_->allow_writes();
  view_is_pinned_ = true;
}

void CoherentBuffer::read(std::size_t offset, std::size_t bytes, void* to) {
  const std::scoped_lock lock(mutex_);
  if (shared_) end_loan();
  settle_view();
  if (view_) {
    std::memcpy(to, view_->data() + offset, bytes);
  } else if (caches()) {
    cache_.read(offset, bytes, static_cast<std::byte*>(to));
  } else {
    await_other_owners(queue_);
    read_buffer(queue_, {buffer_, offset}, bytes, to);
  }
}

void CoherentBuffer::write(std::size_t offset, std::size_t bytes, const void* from) {
  const std::scoped_lock lock(mutex_);
  if (shared_) end_loan();
  settle_view();
  if (view_) {
    view_->allow_writes();
    std::memmove(view_->data() + offset, from, bytes);
    if (!shared_) return;
  } else if (caches()) {
    cache_.write(offset, bytes, static_cast<const std::byte*>(from));
    return;
  }
  await_other_owners(queue_);
  write_buffer(queue_, from, bytes, {buffer_, offset});
}

const ::cl::Buffer& CoherentBuffer::buffer_for(const ::cl::CommandQueue& queue, Access access) {
  const std::scoped_lock lock(mutex_);
  if (running_on_() != queue()) await_running_commands();
  await_other_owners(queue);
  // A stale view was published by an earlier request, perhaps for another range of the same call.
  if (view_ && !view_is_stale_) publish_view();
  if (view_is_lent_) {
    writable_ = nullptr;
    if (access != Access::read || shared_) end_loan();
    if (!view_is_mapped()) view_->forbid_writes();
    if (!view_is_mapped() && !view_is_lent_) view_.reset();
  }
  if (access == Access::read) {
    cache_.flush();
  } else {
    cache_.evict();
    view_is_stale_ = view_ != nullptr;
  }
  return buffer_;
}

void CoherentBuffer::commands_finished() {
  const std::scoped_lock lock(mutex_);
  // Another thread may have read a neighbour of the range, and so its page, in the meantime.
  cache_.evict();
  settle_view();
}

std::shared_ptr<std::byte> CoherentBuffer::map(Access access) {
  std::unique_lock lock(mutex_);
  if (bytes_ == 0) return nullptr;
  open_view(access == Access::read ? access : Access::read_write);
  ++maps_;
  const std::shared_ptr<HostView> view = view_;
  lock.unlock();
  return {view->data(), [self = shared_from_this(), view](std::byte*) { self->unmap(view.get()); }};
}

::cl::Buffer& CoherentBuffer::share() {
  const std::scoped_lock lock(mutex_);
  view_is_pinned_ = false;
  end_loan();
  settle_view();
  if (view_) publish_view();
  cache_.evict();
  shared_ = true;
  return buffer_;
}

bool CoherentBuffer::is_open_to_host() {
  const std::scoped_lock lock(mutex_);
  return wraps_host_memory_ || view_is_mapped();
}

void CoherentBuffer::commands_running(const ::cl::CommandQueue& queue) {
  const std::scoped_lock lock(mutex_);
  if (running_on_() != queue()) running_on_ = queue;
}

void CoherentBuffer::await_commands() {
  const std::scoped_lock lock(mutex_);
  settle_view();
}

copy_counts CoherentBuffer::copies() {
  const std::scoped_lock lock(mutex_);
  return copies_;
}

std::byte* CoherentBuffer::lend(Access access) {
  const std::scoped_lock lock(mutex_);
  if (bytes_ == 0) throw Error(CL_INVALID_VALUE, "the device_vector of this view was emptied");
  open_view(access);
  view_is_lent_ = true;
  if (access != Access::read) writable_ = view_->data();
  return readable_ = view_->data();
}

void CoherentBuffer::end_loan() {
  if (!std::exchange(view_is_lent_, false)) return;
  readable_ = nullptr;
  writable_ = nullptr;
}

void CoherentBuffer::open_view(Access access) {
  settle_view();
  if (!view_) {
    cache_.evict();
    await_other_owners(queue_);
    auto opened =
        std::make_shared<HostView>(queue_, buffer_, bytes_, HostView::best_kind(queue_, buffer_));
    if (access != Access::write) {
      opened->refresh();
      ++copies_.to_host;
    }
    view_ = std::move(opened);
  }
  if (access != Access::read) view_->allow_writes();
}

void CoherentBuffer::publish_view() {
  view_->publish();
  copies_.to_device += view_->allows_writes();
}

void CoherentBuffer::refresh_view() {
  view_->refresh();
  ++copies_.to_host;
}

void CoherentBuffer::await_running_commands() {
  if (running_on_() == nullptr) return;
  check(clFinish(running_on_()), "waiting for the commands that use a device_vector");
  running_on_ = ::cl::CommandQueue();
}

bool CoherentBuffer::caches() const {
  return !shared_ && !wraps_host_memory_ && !(flags_ & host_restrictions);
}

/// Brings a stale view up to date, and closes one that no map or loan holds.
void CoherentBuffer::settle_view() {
  await_running_commands();
  if (!view_) return;
  if (view_is_stale_) refresh_view();
  view_is_stale_ = false;
  if (view_is_mapped() || view_is_lent_) return;
  publish_view();
  view_.reset();
}

/// The library leaves no command pending, but the buffer's other owners may have, on its queue.
void CoherentBuffer::await_other_owners(const ::cl::CommandQueue& next_queue) const {
  if (!shared_ || buffer_() == nullptr) return;
  if (next_queue() != queue_() || is_out_of_order(queue_)) {
    check(clFinish(queue_()), "finishing the device_vector's queue");
  }
}

void CoherentBuffer::unmap(const HostView* view) noexcept {
  const std::scoped_lock lock(mutex_);
  if (view != view_.get() || --maps_ > 0) return;
  try {
    settle_view();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): see below
    // The view stays, so nothing is lost: the next use tries again, and can throw.
  }
}

}  // namespace bolt::cl::detail
