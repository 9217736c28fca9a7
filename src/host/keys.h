// An array of keys as unsigned integers.
#pragma once

#include <cstddef>
#include <cstring>

#include "bolt/cl/detail/erasure/term.h"

namespace bolt::cl::detail::on_host {

/// The keys may be floats, so they are read and written as bytes.
template <class Bits>
class Keys {
 public:
  explicit Keys(void* keys) : bytes_(static_cast<std::byte*>(keys)) {}

  Bits load(Index i) const {
    Bits key = 0;
    std::memcpy(&key, at(i), sizeof key);
    return key;
  }
  void store(Index i, Bits key) const { std::memcpy(at(i), &key, sizeof key); }
  Keys from(Index i) const { return Keys(at(i)); }
  std::byte* at(Index i) const { return bytes_ + i * Index{sizeof(Bits)}; }

 private:
  std::byte* bytes_;
};

}  // namespace bolt::cl::detail::on_host
