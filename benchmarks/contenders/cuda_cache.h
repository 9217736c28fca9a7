// Keeps cudaMalloc out of the peers' times, as Bolt's scratch pool keeps allocation out of its own.
#pragma once

#include <thrust/system/cuda/execution_policy.h>

#include <cstddef>
#include <cuda/version>
#include <memory>
#include <vector>
#if CCCL_VERSION >= 3006000
#include <cuda/execution>
#include <cuda/memory_resource>
#endif

#include "harness/cuda_support.h"

namespace bench {

/// An allocator that keeps its blocks. All work is on one stream, so a block may be lent again
/// while a kernel still uses it.
class DeviceCache {
 public:
  using value_type = char;

  char* allocate(std::size_t bytes) {
    for (Block& block : blocks_) {
      if (!block.is_lent && block.bytes == bytes) {
        block.is_lent = true;
        return block.start();
      }
    }
    blocks_.push_back({allocate_on_device(bytes), bytes, true});
    return blocks_.back().start();
  }

  void deallocate(char* start, std::size_t /*bytes*/) {
    for (Block& block : blocks_) {
      if (block.start() == start) block.is_lent = false;
    }
  }

  /// Frees the blocks, and returns the bytes that they held.
  std::size_t drain() {
    std::size_t bytes = 0;
    for (const Block& block : blocks_) bytes += block.bytes;
    blocks_.clear();
    return bytes;
  }

 private:
  struct Block {
    std::shared_ptr<void> memory;
    std::size_t bytes;
    bool is_lent;

    char* start() const { return static_cast<char*>(memory.get()); }
  };

  std::vector<Block> blocks_;
};

inline DeviceCache& device_cache() {
  static DeviceCache cache;
  return cache;
}

#if CCCL_VERSION >= 3006000
/// The cache as a memory resource.
struct CachedResource {
  void* allocate_sync(std::size_t bytes, std::size_t) { return device_cache().allocate(bytes); }
  void deallocate_sync(void* block, std::size_t bytes, std::size_t) noexcept {
    device_cache().deallocate(static_cast<char*>(block), bytes);
  }
  void* allocate(cuda::stream_ref, std::size_t bytes, std::size_t alignment) {
    return allocate_sync(bytes, alignment);
  }
  void deallocate(cuda::stream_ref, void* block, std::size_t bytes,
                  std::size_t alignment) noexcept {
    deallocate_sync(block, bytes, alignment);
  }
  bool operator==(const CachedResource&) const { return true; }
  bool operator!=(const CachedResource&) const { return false; }
};
static_assert(cuda::mr::resource<CachedResource>, "CUB would use its own allocator instead");

/// For CUB's calls that take a requirement, which are those that allocate for themselves.
template <class Requirement>
auto cached_with(Requirement requirement) {
  namespace ex = cuda::std::execution;
  using Resource = ex::prop<cuda::mr::get_memory_resource_t, CachedResource>;
  auto required = cuda::execution::require(requirement);
  return ex::env<Resource, decltype(required)>{Resource{{}, {}}, required};
}
#endif

/// Thrust's quickest policy. Its calls wait only for what they return.
inline auto cached_device() { return thrust::cuda::par_nosync(device_cache()); }

}  // namespace bench
