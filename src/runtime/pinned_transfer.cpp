#include "runtime/pinned_transfer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <list>
#include <mutex>

#include "host/tasks.h"
#include "runtime/allocation.h"
#include "runtime/query.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {
namespace {

constexpr std::size_t slot_count = 4;

/// Nothing overlaps the first part and the last, so there are several; but each costs a command.
std::size_t part_bytes_for(std::size_t bytes) {
  return std::clamp(std::bit_ceil(bytes / 8), bulk_bytes, std::size_t{8} << 20);
}

template <class Byte>
std::span<Byte> part_of(std::span<Byte> whole, std::size_t at, std::size_t part_bytes) {
  return whole.subspan(at, std::min(part_bytes, whole.size() - at));
}

class Ring {
 public:
  Ring(const Device& device, std::size_t slot_bytes)
      : slot_bytes_(slot_bytes),
        queue_(create_queue(device.context(), device.handle(), "creating a queue for transfers")),
        pinned_(allocate(device, slot_count * slot_bytes, CL_MEM_ALLOC_HOST_PTR)) {
    cl_int status = CL_SUCCESS;
    slots_ = static_cast<std::byte*>(
        clEnqueueMapBuffer(queue_(), pinned_(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                           slot_count * slot_bytes, 0, nullptr, nullptr, &status));
    check(status, "mapping pinned memory");
  }
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;

  /// Also waits for what a failed transfer left running.
  ~Ring() {
    clEnqueueUnmapMemObject(queue_(), pinned_(), slots_, 0, nullptr, nullptr);
    clFinish(queue_());
  }

  std::size_t slot_bytes() const { return slot_bytes_; }

  std::byte* slot(std::size_t part) const { return slots_ + part % slot_count * slot_bytes_; }

  void upload(std::span<const std::byte> from, cl_mem to, std::size_t offset) {
    constexpr std::string_view action = "writing to the device";
    const std::size_t step = part_bytes_for(from.size());
    for (std::size_t i = 0; i * step < from.size(); ++i) {
      const std::span part = part_of(from, i * step, step);
      await_slot(i, action);
      on_host::copy_bytes(slot(i), part.data(), part.size());
      submit(clEnqueueWriteBuffer(queue_(), to, CL_FALSE, offset + i * step, part.size(), slot(i),
                                  0, nullptr, &event(i)()),
             action);
    }
    for (std::size_t i = 0; i < slot_count; ++i) await_slot(i, action);
  }

  void download(std::span<std::byte> to, cl_mem from, std::size_t offset) {
    constexpr std::string_view action = "reading from the device";
    const std::size_t step = part_bytes_for(to.size());
    const auto request = [&](std::size_t i) {
      if (i * step >= to.size()) return;
      submit(
          clEnqueueReadBuffer(queue_(), from, CL_FALSE, offset + i * step,
                              part_of(to, i * step, step).size(), slot(i), 0, nullptr, &event(i)()),
          action);
    };
    for (std::size_t i = 0; i < slot_count; ++i) request(i);
    for (std::size_t i = 0; i * step < to.size(); ++i) {
      const std::span part = part_of(to, i * step, step);
      await_slot(i, action);
      on_host::copy_bytes(part.data(), slot(i), part.size());
      request(i + slot_count);
    }
  }

 private:
  ::cl::Event& event(std::size_t part) { return events_[part % slot_count]; }

  void submit(cl_int enqueued, std::string_view action) const {
    check(enqueued, action);
    check(clFlush(queue_()), action);
  }

  void await_slot(std::size_t part, std::string_view action) {
    if (event(part)() != nullptr) await(event(part), action);
    event(part) = ::cl::Event();
  }

  std::size_t slot_bytes_;
  ::cl::CommandQueue queue_;
  ::cl::Buffer pinned_;
  std::byte* slots_ = nullptr;
  /// The command that is using each slot, if any.
  std::array<::cl::Event, slot_count> events_;
};

/// Pinning takes longer than a transfer, so rings are kept. A list of one stands for a ring in use.
class IdleRings : public Belonging {
 public:
  using Rings = std::list<Ring>;

  Rings take(const Device& device, std::size_t slot_bytes) {
    Rings taken;
    {
      const std::scoped_lock lock(mutex_);
      if (!rings_.empty()) taken.splice(taken.end(), rings_, rings_.begin());
    }
    if (taken.empty() || taken.front().slot_bytes() < slot_bytes) {
      taken.clear();
      taken.emplace_back(device, slot_bytes);
    }
    return taken;
  }

  void put_back(Rings ring) {
    constexpr std::size_t most_kept = 4;
    const std::scoped_lock lock(mutex_);
    rings_.splice(rings_.begin(), ring);
    if (rings_.size() > most_kept) rings_.pop_back();
  }

  /// Each has a queue and a buffer.
  void count_uses(const Device& /*device*/, ContextUses& uses) override {
    const std::scoped_lock lock(mutex_);
    uses.objects += 2 * rings_.size();
  }

 private:
  std::mutex mutex_;
  Rings rings_;
};

/// A ring whose transfer throws is not kept.
template <class Transfer>
void with_ring(const Device& device, std::size_t bytes, const Transfer& transfer) {
  auto& idle = device.belongings.get<IdleRings>();
  IdleRings::Rings ring = idle.take(device, part_bytes_for(bytes));
  transfer(ring.front());
  idle.put_back(std::move(ring));
}

}  // namespace

void upload_pinned(const Device& device, std::span<const std::byte> from, cl_mem to,
                   std::size_t offset) {
  with_ring(device, from.size(), [&](Ring& ring) { ring.upload(from, to, offset); });
}

void with_pinned_memory(const Device& device, const std::function<void(std::byte*)>& use) {
  with_ring(device, bulk_bytes, [&](const Ring& ring) { use(ring.slot(0)); });
}

void download_pinned(const Device& device, std::span<std::byte> to, cl_mem from,
                     std::size_t offset) {
  with_ring(device, to.size(), [&](Ring& ring) { ring.download(to, from, offset); });
}

}  // namespace bolt::cl::detail
