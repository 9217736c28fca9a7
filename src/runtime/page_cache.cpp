#include "runtime/page_cache.h"

#include <algorithm>
#include <cstring>

#include "runtime/transfer.h"

namespace bolt::cl::detail {

PageCache::PageCache(const ::cl::CommandQueue& queue, const ::cl::Buffer& buffer, std::size_t bytes,
                     std::size_t page_limit)
    : queue_(&queue), buffer_(&buffer), bytes_(bytes), page_limit_(page_limit) {}

/// Calls `visit(page, start in it, length, bytes before)` for each page that the region touches.
template <class Visit>
void PageCache::for_each_piece(std::size_t offset, std::size_t bytes, Visit visit) {
  for (std::size_t done = 0; done < bytes;) {
    const std::size_t start = (offset + done) % page_bytes;
    const std::size_t length =
        start + (bytes - done) <= page_bytes ? bytes - done : page_bytes - start;
    visit(page_at((offset + done) / page_bytes), start, length, done);
    done += length;
  }
}

void PageCache::read(std::size_t offset, std::size_t bytes, std::byte* to) {
  for_each_piece(offset, bytes,
                 [to](Page& page, std::size_t start, std::size_t length, std::size_t done) {
                   std::memcpy(to + done, &page.bytes[start], length);
                 });
}

void PageCache::write(std::size_t offset, std::size_t bytes, const std::byte* from) {
  for_each_piece(offset, bytes,
                 [from](Page& page, std::size_t start, std::size_t length, std::size_t done) {
                   std::memcpy(&page.bytes[start], from + done, length);
                   page.dirty_begin = std::min(page.dirty_begin, start);
                   page.dirty_end = std::max(page.dirty_end, start + length);
                 });
}

void PageCache::flush() {
  for (const auto& page : pages_) {
    if (page->dirty_end == 0) continue;
    write_buffer(*queue_, &page->bytes[page->dirty_begin], page->dirty_end - page->dirty_begin,
                 {*buffer_, page->offset + page->dirty_begin});
    page->dirty_begin = page_bytes;
    page->dirty_end = 0;
  }
}

void PageCache::evict() {
  flush();
  for (const auto& page : pages_) table_[page->offset / page_bytes] = nullptr;
  pages_.clear();
}

PageCache::Page& PageCache::page_at(std::size_t number) {
  return number < table_.size() && table_[number] != nullptr ? *table_[number] : load(number);
}

PageCache::Page& PageCache::load(std::size_t number) {
  if (pages_.size() >= page_limit_) evict();
  if (table_.size() <= number) table_.resize(number + 1);
  auto page = std::make_unique<Page>();
  page->offset = number * page_bytes;
  page->bytes.resize(std::min(page_bytes, bytes_ - page->offset));
  read_buffer(*queue_, {*buffer_, page->offset}, page->bytes.size(), page->bytes.data());
  table_[number] = pages_.emplace_back(std::move(page)).get();
  return *table_[number];
}

}  // namespace bolt::cl::detail
