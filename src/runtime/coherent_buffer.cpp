#include "runtime/coherent_buffer.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/allocation.h"
#include "runtime/buffer_pool.h"
#include "runtime/events.h"
#include "runtime/query.h"
#include "runtime/shared_memory.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {
namespace {

constexpr cl_mem_flags host_pointer_flags = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;

/// A cache both reads and writes, and would report a forbidden write late.
constexpr cl_mem_flags host_restrictions =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;

/// Copies of Bolt in several shared libraries may pass vectors around, so each has its own series.
std::uint64_t new_stamp() {
  static std::atomic<std::uint64_t> last =
      reinterpret_cast<std::uintptr_t>(&last) * 0x9E37'79B9'7F4A'7C15;
  return ++last;
}

}  // namespace

CoherentBuffer::CoherentBuffer(DeviceHold device, ::cl::CommandQueue queue, cl_mem_flags flags,
                               std::weak_ptr<BufferPool> pool)
    : device_(std::move(device)),
      queue_(std::move(queue)),
      flags_(flags & ~host_pointer_flags),
      pool_(std::move(pool)) {}

// NOLINTNEXTLINE(bugprone-exception-escape): only a small host allocation can fail
CoherentBuffer::~CoherentBuffer() {
  const std::shared_ptr<BufferPool> pool = pool_.lock();
  if (!pool || bytes_ == 0 || shared_ || wraps_host_memory_ || is_forked() || is_exiting()) return;
  // These may have the buffer mapped.
  if (view_.use_count() > 1) return;
  view_.reset();
  cache_ = PageCache();
  ::cl::Event last_use;
  if (running_on_() != nullptr &&
      (clEnqueueMarkerWithWaitList(running_on_(), 0, nullptr, &last_use()) != CL_SUCCESS ||
       clFlush(running_on_()) != CL_SUCCESS)) {
    return;
  }
  pool->adopt(*device_, std::move(buffer_), bytes_, flags_, running_on_, last_use);
}

::cl::Buffer CoherentBuffer::allocate(std::size_t bytes) const {
  require_driver();
  const std::shared_ptr<BufferPool> pool = pool_.lock();
  ::cl::Buffer spare = pool ? pool->take_out(*device_, bytes, flags_) : ::cl::Buffer();
  if (spare() == nullptr) return detail::allocate(*device_, bytes, flags_);
  release_abandoned_contexts();
  return spare;
}

bool CoherentBuffer::is_in_context_of(const ::cl::CommandQueue& queue) const {
  return queue() == queue_() || context_of(queue) == device_->context();
}

/// Changes nothing if the driver fails.
void CoherentBuffer::identify(const ::cl::Buffer& buffer) {
  const bool wraps = buffer() != nullptr &&
                     (buffer_info<cl_mem_flags>(buffer, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR);
  host_array_ =
      wraps && !is_over_svm(buffer) ? buffer_info<std::byte*>(buffer, CL_MEM_HOST_PTR) : nullptr;
  wraps_host_memory_ = wraps;
  stamp_ = new_stamp();
  if (shared_) stamped_ = buffer;
}

void CoherentBuffer::reset(::cl::Buffer buffer, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  fetch_late_reads({});
  identify(buffer);
  buffer_ = std::move(buffer);
  bytes_ = bytes;
  cache_ = PageCache(queue_, buffer_, bytes_);
  end_loan();
  close_view();
  maps_ = 0;
  view_is_pinned_ = false;
}

void CoherentBuffer::wrap(::cl::Buffer buffer, std::size_t bytes) {
  reset(std::move(buffer), bytes);
  host_array_ = buffer_info<std::byte*>(buffer_, CL_MEM_HOST_PTR);
  if (flags_ & host_restrictions) return;
  view_ = std::make_shared<HostView>(queue_, buffer_, bytes_, host_array_);
  view_->allow_writes();
  view_is_pinned_ = true;
}

void CoherentBuffer::read(std::size_t offset, std::size_t bytes, void* to) {
  const auto lock = enter();
  load(offset, bytes, to);
}

void CoherentBuffer::load(std::size_t offset, std::size_t bytes, void* to) {
  if (shared_) end_loan();
  settle();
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
  const auto lock = enter();
  const ByteRange place{offset, offset + bytes};
  if (!late_reads_.empty()) fetch_late_reads(place);
  if (shared_) end_loan();
  if (view_ || shared_ || !is_settled()) settle();
  if (view_) {
    view_->allow_writes();
    std::memmove(view_->data() + offset, from, bytes);
    const auto covers_it = [place](ByteRange range) { return range.overlaps(place); };
    if (!shared_ && std::ranges::none_of(being_written_, covers_it)) return;
  } else if (caches()) {
    cache_.write(offset, bytes, static_cast<const std::byte*>(from), !being_written_.empty());
    return;
  }
  await_other_owners(queue_);
  write_buffer(queue_, from, bytes, {buffer_, offset});
}

std::shared_ptr<LateRead> CoherentBuffer::read_now_or_later(std::size_t offset, std::size_t bytes,
                                                            void* to) {
  const auto lock = enter();
  const std::byte* at_hand = cache_.find(offset, bytes);
  if (view_ && (view_is_mapped() || !shared_)) at_hand = view_->data() + offset;
  if (at_hand != nullptr && is_settled()) {
    std::memcpy(to, at_hand, bytes);
    return nullptr;
  }
  auto read =
      std::make_shared<LateRead>(LateRead{shared_from_this(), {offset, offset + bytes}, {}});
  if (flags_ & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) return read;
  if (late_reads_.size() == late_reads_.capacity()) fetch_late_reads({0, 0});
  late_reads_.push_back(read);
  return read;
}

bool CoherentBuffer::finish_read(LateRead& read, void* to) {
  const auto lock = enter();
  const bool was_pending = read.value.empty();
  fetch(read);
  std::memcpy(to, read.value.data(), read.value.size());
  return was_pending;
}

void CoherentBuffer::fetch(LateRead& read) {
  if (!read.value.empty()) return;
  std::vector<std::byte> value(read.place.last - read.place.first);
  load(read.place.first, value.size(), value.data());
  read.value = std::move(value);
}

/// Also forgets those that are over.
void CoherentBuffer::fetch_late_reads(ByteRange about_to_change) {
  for (std::weak_ptr<LateRead>& each : late_reads_) {
    const std::shared_ptr<LateRead> read = each.lock();
    if (read && read->place.overlaps(about_to_change)) fetch(*read);
    if (read && !read->value.empty()) each.reset();
  }
  std::erase_if(late_reads_, [](const auto& each) { return each.expired(); });
}

const ::cl::Buffer& CoherentBuffer::begin_use(const ::cl::CommandQueue& queue, Access access,
                                              ByteRange range) {
  const auto lock = enter();
  if (bytes_ > 0 && !is_in_context_of(queue)) {
    throw Error(CL_INVALID_CONTEXT,
                "the device_vector belongs to another context than the control of this call");
  }
  if (shared_ && stamped_() != buffer_()) identify(buffer_);
  if (access != Access::read) fetch_late_reads(range);
  if (view_is_mapped()) await_events_of_call();
  if (running_on_() != queue()) await_running_commands();
  await_other_owners(queue);
  if (access != Access::read && range.is_anywhere() && view_is_mapped()) view_->keep_baseline();
  if (view_) publish_view(view_is_lent_ ? ByteRange() : range);
  if (view_is_lent_) {
    writable_ = nullptr;
    if (access != Access::read || shared_) end_loan();
    if (!view_is_mapped()) view_->forbid_writes();
    if (!view_is_mapped() && !view_is_lent_) close_view();
  }
  if (access == Access::read) {
    cache_.flush();
  } else {
    cache_.evict();
    being_written_.push_back(range);
  }
  return buffer_;
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a small host allocation can fail
void CoherentBuffer::end_write(ByteRange range) noexcept {
  const std::scoped_lock lock(mutex_);
  being_written_.erase(std::ranges::find(being_written_, range));
  // Another thread may have read a neighbour of the range, and so its page, in the meantime.
  cache_is_stale_ = true;
  if (view_ && std::ranges::count(stale_in_view_, range) == 0) stale_in_view_.push_back(range);
}

std::shared_ptr<std::byte> CoherentBuffer::map(Access access) {
  auto lock = enter();
  if (bytes_ == 0) return nullptr;
  open_view(access == Access::read ? access : Access::read_write);
  ++maps_;
  const std::shared_ptr<HostView> view = view_;
  lock.unlock();
  return {view->data(), [self = shared_from_this(), view](std::byte*) { self->unmap(view.get()); }};
}

::cl::Buffer& CoherentBuffer::share() {
  const auto lock = enter();
  fetch_late_reads({});
  view_is_pinned_ = false;
  end_loan();
  settle();
  if (view_) publish_view();
  cache_.evict();
  if (!std::exchange(shared_, true)) stamped_ = buffer_;
  return buffer_;
}

bool CoherentBuffer::is_open_to_host() {
  const std::scoped_lock lock(mutex_);
  return host_array_ != nullptr || view_is_mapped();
}

bool CoherentBuffer::is_host_memory() {
  const auto lock = enter();
  if (bytes_ == 0 || (flags_ & host_restrictions)) return false;
  return (view_ ? view_->kind() : HostView::best_kind(queue_, host_array_)) ==
         HostView::Kind::alias;
}

// Another owner of the buffer may enqueue commands at any time, which only a new map waits for.
void CoherentBuffer::keep_view() {
  const std::scoped_lock lock(mutex_);
  if (view_ && view_->kind() == HostView::Kind::alias && !shared_) view_is_lent_ = true;
}

void CoherentBuffer::commands_running(const ::cl::CommandQueue& queue) {
  const std::scoped_lock lock(mutex_);
  if (running_on_() == queue()) return;
  await_running_commands();  // Another thread's, on other elements.
  running_on_ = queue;
}

void CoherentBuffer::await_commands() {
  const auto lock = enter();
  settle();
}

std::byte* CoherentBuffer::lend(Access access) {
  const auto lock = enter();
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
  if (access != Access::read) fetch_late_reads({});
  settle();
  if (!view_) {
    cache_.evict();
    await_other_owners(queue_);
    auto opened = std::make_shared<HostView>(queue_, buffer_, bytes_, host_array_);
    if (access != Access::write) {
      opened->refresh({});
      ++copies_to_host;
    }
    if (is_written_anywhere()) opened->keep_baseline();
    view_ = std::move(opened);
  }
  if (access != Access::read) view_->allow_writes();
}

/// Leaves out the bytes for which the buffer is newer than the view.
void CoherentBuffer::publish_view(ByteRange range) {
  std::vector<ByteRange> newer = being_written_;
  newer.insert(newer.end(), stale_in_view_.begin(), stale_in_view_.end());
  const bool compares = view_->has_baseline() && std::erase(newer, ByteRange()) > 0;
  newer.push_back({std::min(range.last, bytes_)});
  std::ranges::sort(newer, {}, &ByteRange::first);
  bool has_published = false;
  for (const ByteRange skipped : newer) {
    if (range.first < skipped.first) {
      const ByteRange part{range.first, skipped.first};
      compares ? view_->publish_changes(part) : view_->publish(part);
      has_published = true;
    }
    range.first = std::max(range.first, skipped.last);
  }
  copies_to_device += has_published && view_->allows_writes();
}

void CoherentBuffer::close_view() {
  view_.reset();
  stale_in_view_.clear();
}

void CoherentBuffer::await_running_commands() {
  if (running_on_() == nullptr) return;
  check(clFinish(running_on_()), "waiting for the commands that use a device_vector");
  running_on_ = ::cl::CommandQueue();
}

bool CoherentBuffer::is_written_anywhere() const {
  return std::ranges::any_of(being_written_, &ByteRange::is_anywhere);
}

bool CoherentBuffer::caches() const {
  return !shared_ && !wraps_host_memory_ && !(flags_ & host_restrictions);
}

/// Brings the host's copies up to date, and closes a view that no map or loan holds.
void CoherentBuffer::settle() {
  if (shared_ || wraps_host_memory_) await_events_of_call();
  await_running_commands();
  if (cache_is_stale_) {
    cache_.evict();
    for (const ByteRange range : stale_in_view_) view_->refresh(range);
    copies_to_host += !stale_in_view_.empty();
    stale_in_view_.clear();
    if (view_ && !is_written_anywhere()) view_->drop_baseline();
    cache_is_stale_ = false;
  }
  if (!view_ || view_is_mapped() || view_is_lent_) return;
  publish_view();
  close_view();
}

/// The library leaves no command pending, but the buffer's other owners may have, on its queue.
void CoherentBuffer::await_other_owners(const ::cl::CommandQueue& next_queue) const {
  if (!shared_ || buffer_() == nullptr) return;
  if (next_queue() != queue_() || queue_is_out_of_order()) {
    check(clFinish(queue_()), "finishing the device_vector's queue");
  }
}

bool CoherentBuffer::queue_is_out_of_order() const {
  if (!queue_is_out_of_order_) queue_is_out_of_order_ = is_out_of_order(queue_);
  return *queue_is_out_of_order_;
}

void CoherentBuffer::unmap(const HostView* view) noexcept {
  if (is_forked()) return;
  const std::scoped_lock lock(mutex_);
  if (view != view_.get() || --maps_ > 0) return;
  try {
    settle();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): see below
    // The view stays, so nothing is lost: the next use tries again, and can throw.
  }
}

}  // namespace bolt::cl::detail
