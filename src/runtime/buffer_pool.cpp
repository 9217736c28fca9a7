#include "runtime/buffer_pool.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "runtime/allocation.h"
#include "runtime/device.h"
#include "runtime/process.h"
#include "runtime/registry.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {

struct BufferPool::IdleBuffers : Belonging {
  void count_uses(const Device& device, ContextUses& uses) override {
    for_each_pool([&](const Entries& entries) {
      for (const Entry& entry : entries) uses.objects += is_idle_on(device, entry);
    });
  }

  void let_go(const Device& device) override {
    for_each_pool([&](Entries& entries) {
      entries.remove_if([&](const Entry& entry) { return is_idle_on(device, entry); });
    });
  }

  static bool is_idle_on(const Device& device, const Entry& entry) {
    return entry.is_idle() && entry.device.get() == &device;
  }

  static void for_each_pool(const std::invocable<Entries&> auto& visit) {
    immortal<Registry<BufferPool>>().for_each([&](BufferPool& pool) {
      const std::scoped_lock lock(pool.mutex_);
      visit(pool.entries_);
    });
  }
};

BufferPool::BufferPool() { immortal<Registry<BufferPool>>().add(*this); }

BufferPool::~BufferPool() { immortal<Registry<BufferPool>>().remove(*this); }

control::buffPointer BufferPool::acquire(const Device& device, std::size_t bytes,
                                         cl_mem_flags flags, const void* host,
                                         cl_command_queue next_on) {
  // A chain of calls that do not wait need not ask the driver what has ended.
  if (next_on == nullptr) forget_finished();
  cl_context context = device.context();
  const bool reusable = host == nullptr;
  if (reusable) {
    if (const auto idle = claim_idle(context, bytes, flags, next_on)) return hand_out(*idle);
  }
  if (next_on != nullptr) return acquire(device, bytes, flags, host);
  // Outside the lock: an allocation is slow, and may ask this pool for its idle buffers.
  ::cl::Buffer buffer = allocate(device, bytes, flags, host);
  cl_mem original = buffer();
  device.belongings.get<IdleBuffers>();
  std::unique_lock lock(mutex_);
  default_limit_ = memory_of(device.handle()).bytes / 2;
  const auto entry = entries_.insert(entries_.end(), {device.shared_from_this(), std::move(buffer),
                                                      original, flags, bytes, true, reusable});
  lock.unlock();
  return hand_out(entry);
}

/// Marks the best fit busy. If every idle buffer is too small, frees the largest, which the
/// caller's new buffer replaces.
std::optional<BufferPool::Entries::iterator> BufferPool::claim_idle(cl_context context,
                                                                    std::size_t bytes,
                                                                    cl_mem_flags flags,
                                                                    cl_command_queue next_on) {
  const std::scoped_lock lock(mutex_);
  const auto none = entries_.end();
  auto best = none;
  auto outgrown = none;
  for (auto entry = entries_.begin(); entry != none; ++entry) {
    if (entry->is_held || (!entry->is_idle() && entry->running_on() != next_on)) continue;
    if (entry->device->context() != context || entry->flags != flags) continue;
    if (entry->bytes >= bytes) {
      if (best == none || entry->bytes < best->bytes) best = entry;
    } else if (entry->is_idle() && (outgrown == none || entry->bytes > outgrown->bytes)) {
      outgrown = entry;
    }
  }
  if (best != none) {
    best->is_held = true;
    return best;
  }
  if (outgrown != none) entries_.erase(outgrown);
  return std::nullopt;
}

control::buffPointer BufferPool::hand_out(Entries::iterator entry) {
  return {&entry->buffer,
          [pool = shared_from_this(), entry](::cl::Buffer*) { pool->take_back(entry); }};
}

void BufferPool::take_back(Entries::iterator entry) noexcept {
  const std::scoped_lock lock(mutex_);
  entry->is_held = false;
  if (!entry->keep_when_idle || entry->buffer() != entry->original) {
    entries_.erase(entry);
    return;
  }
  entries_.splice(entries_.begin(), entries_, entry);
  erase_entries_over_limit();
}

void BufferPool::runs_until(cl_mem buffer, const ::cl::CommandQueue& queue,
                            const ::cl::Event& last_use) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = *std::ranges::find(entries_, buffer, [](Entry& each) { return each.buffer(); });
  entry.running_on = queue;
  entry.last_use = last_use;
}

void BufferPool::forget_finished() {
  const std::scoped_lock lock(mutex_);
  for (Entry& entry : entries_) {
    if (entry.running_on() == nullptr || status_of(entry.last_use) > CL_COMPLETE) continue;
    entry.running_on = ::cl::CommandQueue();
    entry.last_use = ::cl::Event();
  }
  erase_entries_over_limit();
}

::cl::Buffer BufferPool::take_out(const Device& device, std::size_t bytes, cl_mem_flags flags) {
  forget_finished();
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return IdleBuffers::is_idle_on(device, entry) && entry.bytes == bytes && entry.flags == flags;
  });
  if (found == entries_.end()) return {};
  ::cl::Buffer buffer = std::move(found->buffer);
  entries_.erase(found);
  return buffer;
}

void BufferPool::adopt(const Device& device, ::cl::Buffer buffer, std::size_t bytes,
                       cl_mem_flags flags, const ::cl::CommandQueue& queue,
                       const ::cl::Event& last_use) {
  // A program that drops a vector may want the memory for something else, so little stays.
  constexpr std::size_t most_buffers = 32;
  device.belongings.get<IdleBuffers>();
  const std::scoped_lock lock(mutex_);
  default_limit_ = device.memory.bytes / 16;
  const std::size_t limit = std::min(default_limit_, limit_.value_or(default_limit_));
  if (bytes > limit) return;
  entries_.push_front({device.shared_from_this(), std::move(buffer), nullptr, flags, bytes, false,
                       true, queue, last_use});
  std::size_t total = 0;
  std::size_t count = 0;
  entries_.remove_if(
      [&](const Entry& entry) { return (total += entry.bytes) > limit || ++count > most_buffers; });
}

std::optional<std::size_t> BufferPool::limit() const {
  const std::scoped_lock lock(mutex_);
  return limit_;
}

void BufferPool::set_limit(std::optional<std::size_t> bytes) {
  forget_finished();
  const std::scoped_lock lock(mutex_);
  limit_ = bytes;
  erase_entries_over_limit();
}

std::size_t BufferPool::total_bytes() const {
  const std::scoped_lock lock(mutex_);
  std::size_t total = 0;
  for (const Entry& entry : entries_) total += entry.bytes;
  return total;
}

void BufferPool::free_buffers() {
  const std::scoped_lock lock(mutex_);
  for (Entry& entry : entries_) entry.keep_when_idle = false;
  // OpenCL puts off freeing a buffer until its commands have ended.
  entries_.remove_if([](const Entry& entry) { return !entry.is_held; });
}

void BufferPool::free_idle_buffers_everywhere() {
  immortal<Registry<BufferPool>>().for_each([](BufferPool& pool) {
    pool.forget_finished();
    const std::scoped_lock lock(pool.mutex_);
    pool.entries_.remove_if(std::mem_fn(&Entry::is_idle));
  });
}

/// From the latest used on, each idle buffer stays if there is still room for it.
void BufferPool::erase_entries_over_limit() {
  std::size_t room = limit_.value_or(default_limit_);
  entries_.remove_if([&](const Entry& entry) {
    if (!entry.is_idle()) return false;
    if (entry.bytes > room) return true;
    room -= entry.bytes;
    return false;
  });
}

}  // namespace bolt::cl::detail
