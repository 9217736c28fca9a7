// Uninitialised memory for the length of one call.
#pragma once

#include <cstddef>
#include <memory>
#include <new>

#include "bolt/cl/detail/erasure/term.h"

namespace bolt::cl::detail::on_host {

class Scratch {
 public:
  Scratch(Index bytes, std::size_t alignment);

  std::byte* data() const { return data_.get(); }

 private:
  struct Free {
    std::align_val_t alignment;
    void operator()(std::byte* data) const { ::operator delete(data, alignment); }
  };

  std::unique_ptr<std::byte, Free> data_;
};

}  // namespace bolt::cl::detail::on_host
