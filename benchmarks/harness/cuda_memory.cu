#include <cuda/version>

#include "harness/cuda_support.h"
#include "harness/memories.h"

namespace bench {
namespace {

class CudaMemory final : public Memory {
 public:
  using Memory::Memory;

  std::string description() const override {
    cudaDeviceProp device{};
    check(cudaGetDeviceProperties(&device, 0));
    return "CUDA " + std::to_string(__CUDACC_VER_MAJOR__) + "." +
           std::to_string(__CUDACC_VER_MINOR__) + ", CCCL " + std::to_string(CCCL_MAJOR_VERSION) +
           "." + std::to_string(CCCL_MINOR_VERSION) + "." + std::to_string(CCCL_PATCH_VERSION) +
           ": " + device.name;
  }
  bool is_device() const override { return true; }

 private:
  std::shared_ptr<void> allocate(std::size_t bytes) override { return allocate_on_device(bytes); }

  void* staging() override { return staging_.get(); }

  void upload(void* to, std::size_t offset, std::size_t bytes) override {
    copy_bytes(staging(), static_cast<char*>(to) + offset, bytes);
  }

  void download(void* from, std::size_t offset, std::size_t bytes) override {
    copy_bytes(static_cast<char*>(from) + offset, staging(), bytes);
  }

  void copy_bytes(void* from, void* to, std::size_t bytes) override {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    check(cudaDeviceSynchronize());
  }

  void poison_bytes(void* to, std::size_t bytes) override {
    check(cudaMemset(to, poison_byte, bytes));
    check(cudaDeviceSynchronize());
  }

  std::shared_ptr<void> staging_ = allocate_pinned(staging_bytes);
};

}  // namespace

bool has_cuda_device() {
  int devices = 0;
  return cudaGetDeviceCount(&devices) == cudaSuccess && devices > 0;
}

std::unique_ptr<Memory> make_cuda_memory(const Data& data) {
  return std::make_unique<CudaMemory>(data);
}

}  // namespace bench
