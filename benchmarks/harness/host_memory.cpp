#include <cstring>
#include <new>
#include <thread>
#include <vector>

#include "harness/memories.h"
#include "harness/parallel.h"

namespace bench {
namespace {

std::byte* at(void* base, std::size_t offset) { return static_cast<std::byte*>(base) + offset; }

class HostMemory final : public Memory {
 public:
  using Memory::Memory;

  std::string description() const override {
    return "Host: " + std::to_string(std::thread::hardware_concurrency()) + " threads";
  }
  bool is_device() const override { return false; }

 private:
  std::shared_ptr<void> allocate(std::size_t bytes) override {
    return {::operator new(bytes), [](void* block) { ::operator delete(block); }};
  }

  void* staging() override { return staging_.data(); }

  void upload(void* to, std::size_t offset, std::size_t bytes) override {
    copy_bytes(staging(), at(to, offset), bytes);
  }

  void download(void* from, std::size_t offset, std::size_t bytes) override {
    copy_bytes(at(from, offset), staging(), bytes);
  }

  void copy_bytes(void* from, void* to, std::size_t bytes) override {
    sum_pieces(bytes, [&](std::size_t first, std::size_t last) {
      std::memcpy(at(to, first), at(from, first), last - first);
      return Wide{0};
    });
  }

  void poison_bytes(void* to, std::size_t bytes) override { std::memset(to, poison_byte, bytes); }

  std::vector<std::byte> staging_{staging_bytes};
};

}  // namespace

std::unique_ptr<Memory> make_host_memory(const Data& data) {
  return std::make_unique<HostMemory>(data);
}

}  // namespace bench
