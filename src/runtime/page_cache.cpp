#include "runtime/page_cache.h"

#include <algorithm>
#include <cstring>

#include "runtime/transfer.h"

namespace bolt::cl::detail {

PageCache::PageCache(const ::cl::CommandQueue& queue, const ::cl::Buffer& buffer, std::size_t bytes,
                     std::size_t page_limit)
    : queue_(&queue), buffer_(&buffer), bytes_(bytes), page_limit_(page_limit) {}

/// Calls `visit(page or null, start in it, length, bytes before)` for each page that the region
/// touches.
template <class Visit>
void PageCache::for_each_piece(std::size_t offset, std::size_t bytes, Visit visit) {
  for (std::size_t done = 0; done < bytes;) {
    const std::size_t number = (offset + done) / page_bytes;
    const std::size_t start = (offset + done) % page_bytes;
    const std::size_t length =
        start + (bytes - done) <= page_bytes ? bytes - done : page_bytes - start;
    Page* const page = held(number);
    visit(page != nullptr ? page : load(number), start, length, done);
    done += length;
  }
}

void PageCache::read(std::size_t offset, std::size_t bytes, std::byte* to) {
  for_each_piece(offset, bytes,
                 [&](const Page* page, std::size_t start, std::size_t length, std::size_t done) {
                   if (page != nullptr) {
                     std::memcpy(to + done, &page->bytes[start], length);
                   } else if (const std::byte* all = alias()) {
                     std::memcpy(to + done, all + offset + done, length);
                   } else {
                     read_buffer(*queue_, {*buffer_, offset + done}, length, to + done);
                   }
                 });
}

void PageCache::write(std::size_t offset, std::size_t bytes, const std::byte* from,
                      bool device_writes_too) {
  for_each_piece(
      offset, bytes, [&](Page* page, std::size_t start, std::size_t length, std::size_t done) {
        if (page != nullptr) {
          if (device_writes_too) {
            page->is_dirty.resize(page_bytes);
            std::fill_n(page->is_dirty.begin() + static_cast<std::ptrdiff_t>(start), length, true);
          }
          std::memcpy(&page->bytes[start], from + done, length);
          page->dirty_begin = std::min(page->dirty_begin, start);
          page->dirty_end = std::max(page->dirty_end, start + length);
        } else if (std::byte* all = alias()) {
          std::memcpy(all + offset + done, from + done, length);
        } else {
          write_buffer(*queue_, from + done, length, {*buffer_, offset + done});
        }
      });
}

void PageCache::flush() {
  for (const auto& page : pages_) flush(*page);
}

void PageCache::flush(Page& page) {
  const auto next = [&](bool dirty, std::size_t at) {
    if (page.is_dirty.empty()) return dirty ? at : page.dirty_end;
    while (at < page.dirty_end && page.is_dirty[at] != dirty) ++at;
    return at;
  };
  for (std::size_t first = page.dirty_begin; first < page.dirty_end;) {
    const std::size_t last = next(false, first);
    write_buffer(*queue_, &page.bytes[first], last - first, {*buffer_, page.offset + first});
    first = next(true, last);
  }
  page.dirty_begin = page_bytes;
  page.dirty_end = 0;
  page.is_dirty.clear();
}

void PageCache::evict() {
  flush();
  for (const auto& page : pages_) table_[page->offset / page_bytes] = nullptr;
  pages_.clear();
  oldest_ = 0;
  alias_.reset();
}

PageCache::Page* PageCache::load(std::size_t number) {
  const bool is_full = pages_.size() >= page_limit_;
  if (is_full && !is_missed_often(number)) return nullptr;
  if (table_.size() <= number) table_.resize(number + 1);
  auto page = std::make_unique<Page>();
  page->offset = number * page_bytes;
  page->bytes.resize(std::min(page_bytes, bytes_ - page->offset));
  read_buffer(*queue_, {*buffer_, page->offset}, page->bytes.size(), page->bytes.data());
  if (!is_full) return table_[number] = pages_.emplace_back(std::move(page)).get();

  std::unique_ptr<Page>& slot = pages_[oldest_];
  flush(*slot);
  table_[slot->offset / page_bytes] = nullptr;
  slot = std::move(page);
  oldest_ = (oldest_ + 1) % page_limit_;
  return table_[number] = slot.get();
}

/// A few loops may advance side by side, and a scattered update touches its element twice.
bool PageCache::is_missed_often(std::size_t number) {
  missed_pages_[misses_++ % missed_pages_.size()] = number;
  return std::ranges::count(missed_pages_, number) >= 4;
}

std::byte* PageCache::alias() {
  if (!alias_) {
    const HostView::Kind kind = HostView::best_kind(*queue_, nullptr);
    alias_ = kind == HostView::Kind::alias
                 ? std::make_unique<HostView>(*queue_, *buffer_, bytes_, nullptr)
                 : nullptr;
  }
  return *alias_ ? (*alias_)->data() : nullptr;
}

}  // namespace bolt::cl::detail
