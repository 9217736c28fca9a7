// Host copies of parts of a buffer, so that a loop over its elements costs one transfer a page and
// not one an element.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "bolt/cl/detail/opencl.h"

namespace bolt::cl::detail {

class PageCache {
 public:
  /// Moving a page costs about as much as the driver's fixed cost for any transfer.
  static constexpr std::size_t page_bytes = std::size_t{1} << 17;
  /// A cache that holds this many pages starts afresh.
  static constexpr std::size_t default_page_limit = 2048;

  PageCache() = default;
  /// Caches the first `bytes` of `buffer`. It holds no reference to `queue` or `buffer`, which must
  /// outlive it.
  PageCache(const ::cl::CommandQueue& queue, const ::cl::Buffer& buffer, std::size_t bytes,
            std::size_t page_limit = default_page_limit);

  void read(std::size_t offset, std::size_t bytes, std::byte* to);
  void write(std::size_t offset, std::size_t bytes, const std::byte* from);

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
  };

  template <class Visit>
  void for_each_piece(std::size_t offset, std::size_t bytes, Visit visit);
  Page& page_at(std::size_t number);
  Page& load(std::size_t number);

  const ::cl::CommandQueue* queue_ = nullptr;
  const ::cl::Buffer* buffer_ = nullptr;
  std::size_t bytes_ = 0;
  std::size_t page_limit_ = default_page_limit;
  std::vector<std::unique_ptr<Page>> pages_;
  /// By page number; null where a page is not held.
  std::vector<Page*> table_;
};

}  // namespace bolt::cl::detail
