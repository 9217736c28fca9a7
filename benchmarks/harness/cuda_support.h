// Ownership and errors for the CUDA runtime.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <stdexcept>

namespace bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

inline std::shared_ptr<void> allocate_on_device(std::size_t bytes) {
  void* block = nullptr;
  check(cudaMalloc(&block, bytes));
  return {block, cudaFree};
}

/// Host memory that kernels can address too.
inline std::shared_ptr<void> allocate_pinned(std::size_t bytes) {
  void* block = nullptr;
  check(cudaMallocHost(&block, bytes));
  return {block, cudaFreeHost};
}

}  // namespace bench
