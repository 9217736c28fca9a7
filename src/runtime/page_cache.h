// Host copies of parts of a buffer, so that a loop over its elements costs one transfer a page and
// not one an element.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "bolt/cl/detail/opencl.h"
#include "runtime/host_view.h"

namespace bolt::cl::detail {

class PageCache {
 public:
  /// Moving a page costs about as much as the driver's fixed cost for any transfer.
  static constexpr std::size_t page_bytes = std::size_t{1} << 17;
  /// A cache that holds this many pages takes another only where accesses gather, and then in the
  /// place of its oldest. Scattered accesses move just their own bytes.
  static constexpr std::size_t default_page_limit = 2048;

  PageCache() = default;
  /// Caches the first `bytes` of `buffer`. It holds no reference to `queue` or `buffer`, which must
  /// outlive it.
  PageCache(const ::cl::CommandQueue& queue, const ::cl::Buffer& buffer, std::size_t bytes,
            std::size_t page_limit = default_page_limit);

  /// The region's bytes if one page that is held has them all; else null.
  const std::byte* find(std::size_t offset, std::size_t bytes) const {
    const Page* page = held(offset / page_bytes);
    const std::size_t start = offset % page_bytes;
    return page != nullptr && start + bytes <= page_bytes ? &page->bytes[start] : nullptr;
  }

  void read(std::size_t offset, std::size_t bytes, std::byte* to);
  /// A batch includes the gaps between writes, unless `device_writes_too`. That must not change
  /// between evictions.
  void write(std::size_t offset, std::size_t bytes, const std::byte* from,
             bool device_writes_too = false);

  /// Sends the batched writes to the buffer. If that fails they are kept.
  void flush();
  /// Flushes, then forgets every page.
  void evict();

 private:
  struct Page {
    std::size_t offset = 0;
    std::vector<std::byte> bytes;
    /// Spans all bytes written since the last flush; empty if `dirty_end` is 0.
    std::size_t dirty_begin = page_bytes;
    std::size_t dirty_end = 0;
    /// If not empty, says which bytes of that span they are.
    std::vector<bool> is_dirty;
  };

  template <class Visit>
  void for_each_piece(std::size_t offset, std::size_t bytes, Visit visit);
  Page* held(std::size_t number) const { return number < table_.size() ? table_[number] : nullptr; }
  /// Null if the page is not worth loading.
  Page* load(std::size_t number);
  bool is_missed_often(std::size_t number);
  void flush(Page& page);
  /// The buffer's own bytes, on a device that lets the host reach them; else null.
  std::byte* alias();

  const ::cl::CommandQueue* queue_ = nullptr;
  const ::cl::Buffer* buffer_ = nullptr;
  std::size_t bytes_ = 0;
  std::size_t page_limit_ = default_page_limit;
  std::vector<std::unique_ptr<Page>> pages_;
  std::size_t oldest_ = 0;
  /// By page number; null where a page is not held.
  std::vector<Page*> table_;
  std::array<std::size_t, 16> missed_pages_{};
  std::size_t misses_ = 0;
  std::optional<std::unique_ptr<HostView>> alias_;
};

}  // namespace bolt::cl::detail
