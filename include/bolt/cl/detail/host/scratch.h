// Uninitialised memory for the length of one call.
#pragma once

#include <cstddef>
#include <memory>
#include <new>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/small_items.h"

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

template <SmallItem T>
class ScratchItems {
 public:
  explicit ScratchItems(Index count) : scratch_(count * Index{sizeof(T)}, alignof(T)) {}

  /// Item i is `make(i)`.
  template <class Make>
  ScratchItems(Chunks chunks, const Make& make) : ScratchItems(chunks.count) {
    const auto make_chunk = [chunks, items = data()](std::size_t chunk, Make own) {
      for (Index i = chunks.first(chunk), last = chunks.last(chunk); i < last; ++i) {
        new (items + i) T(own(i));
      }
    };
    on_host::for_each_chunk(chunks, make_chunk, make);
  }

  T* data() const { return reinterpret_cast<T*>(scratch_.data()); }

 private:
  Scratch scratch_;
};

}  // namespace bolt::cl::detail::on_host
