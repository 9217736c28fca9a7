// A device_vector's buffer in the hands of device commands.
#pragma once

#include <memory>

#include "runtime/coherent_buffer.h"

namespace bolt::cl::detail {

/// It must last until the commands have finished, or `CoherentBuffer::commands_running` has them.
/// Other threads may use other elements meanwhile.
class BufferUse {
 public:
  /// Readies `bytes` for commands on `queue`. Throws if that belongs to another context.
  BufferUse(ViewedMemory& memory, const ::cl::CommandQueue& queue, Access access,
            ByteRange bytes = {})
      : memory_(static_cast<CoherentBuffer*>(&memory)),
        buffer_(&memory_->begin_use(queue, access, bytes)),
        written_(access != Access::read ? memory_ : nullptr, {bytes}) {}

  const ::cl::Buffer& buffer() const { return *buffer_; }
  CoherentBuffer& memory() const { return *memory_; }

  /// The commands have finished. Live maps show their results at once, and not only from the
  /// vector's next use.
  void finish() {
    if (!written_) return;
    written_.reset();
    memory_->await_commands();
  }

 private:
  struct EndWrite {
    ByteRange bytes;
    void operator()(CoherentBuffer* memory) const { memory->end_write(bytes); }
  };

  CoherentBuffer* memory_;
  const ::cl::Buffer* buffer_;
  std::unique_ptr<CoherentBuffer, EndWrite> written_;
};

}  // namespace bolt::cl::detail
