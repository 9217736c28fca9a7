#include "bolt/cl/control.h"
#include "harness/memories.h"

namespace bench {
namespace {

cl::Buffer buffer(void* handle) { return cl::Buffer(static_cast<cl_mem>(handle), true); }

class OpenclMemory final : public Memory {
 public:
  OpenclMemory(const Data& data, const bolt::cl::control& ctl)
      : Memory(data),
        device_(ctl.getDevice()),
        context_(ctl.getContext()),
        queue_(ctl.getCommandQueue()),
        pinned_(context_, CL_MEM_ALLOC_HOST_PTR, staging_bytes),
        staging_(queue_.enqueueMapBuffer(pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                         staging_bytes)) {}

  ~OpenclMemory() override {
    clEnqueueUnmapMemObject(queue_(), pinned_(), staging_, 0, nullptr, nullptr);
    clFinish(queue_());
  }

  std::string description() const override {
    return "OpenCL: " + device_.getInfo<CL_DEVICE_NAME>() + ", driver " +
           device_.getInfo<CL_DRIVER_VERSION>();
  }
  bool is_device() const override { return true; }

 private:
  std::shared_ptr<void> allocate(std::size_t bytes) override {
    const auto owner = std::make_shared<cl::Buffer>(context_, CL_MEM_READ_WRITE, bytes);
    return {owner, owner->get()};
  }

  void* staging() override { return staging_; }

  void upload(void* to, std::size_t offset, std::size_t bytes) override {
    queue_.enqueueWriteBuffer(buffer(to), CL_TRUE, offset, bytes, staging_);
  }

  void download(void* from, std::size_t offset, std::size_t bytes) override {
    queue_.enqueueReadBuffer(buffer(from), CL_TRUE, offset, bytes, staging_);
  }

  void copy_bytes(void* from, void* to, std::size_t bytes) override {
    queue_.enqueueCopyBuffer(buffer(from), buffer(to), 0, 0, bytes);
    queue_.finish();
  }

  void poison_bytes(void* to, std::size_t bytes) override {
    queue_.enqueueFillBuffer(buffer(to), poison_word, 0, bytes);
    queue_.finish();
  }

  cl::Device device_;
  cl::Context context_;
  cl::CommandQueue queue_;
  cl::Buffer pinned_;
  void* staging_;
};

}  // namespace

std::unique_ptr<Memory> make_opencl_memory(const Data& data) {
  return std::make_unique<OpenclMemory>(data, bolt::cl::control::getDefault());
}

}  // namespace bench
