// Uninitialised memory for the length of one call.
#pragma once

#include <cstddef>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace bolt::cl::detail::on_host {

/// A large block asks for huge pages: faulting in small ones takes as long as a pass of a sort.
class SpareMemory {
 public:
  explicit SpareMemory(std::size_t bytes)
      : alignment_{bytes >= 2 * huge_page ? huge_page : alignof(std::max_align_t)},
        data_(::operator new(bytes, alignment_)) {
#ifdef __linux__
    if (bytes >= 2 * huge_page) madvise(data_, bytes, MADV_HUGEPAGE);
#endif
  }
  SpareMemory(const SpareMemory&) = delete;
  SpareMemory& operator=(const SpareMemory&) = delete;
  ~SpareMemory() { ::operator delete(data_, alignment_); }

  void* data() const { return data_; }

 private:
  static constexpr std::size_t huge_page = std::size_t{2} << 20;

  std::align_val_t alignment_;
  void* data_;
};

}  // namespace bolt::cl::detail::on_host
