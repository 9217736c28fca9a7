// The choices that C++ leaves to the host's compiler, and that device code must share with it.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

namespace bolt::cl::detail::frontend {

static_assert(sizeof(void*) == 8 && std::endian::native == std::endian::little,
              "Bolt needs a 64-bit, little-endian host, whose types the device can share");

/// By default, those of the compiler that builds the library.
struct Host {
  /// As on Windows, where it has 32 bits. OpenCL's `long` is then the host's `long long`.
  bool long_is_narrow = sizeof(long) == 4;
  /// If not, it is `long long`, as on Windows and on Apple's systems.
  bool int64_is_long = std::is_same_v<std::int64_t, long>;
  /// Its tuples have their elements in order, where the other libraries put the last one first.
  /// Its arrays of no elements take the room of one.
#ifdef _LIBCPP_VERSION
  bool has_libcxx = true;
#else
  bool has_libcxx = false;
#endif
  /// If not, classes and enumerations follow the Itanium C++ ABI, as they do under MinGW too.
#ifdef _MSC_VER
  bool has_microsoft_abi = true;
#else
  bool has_microsoft_abi = false;
#endif
};

}  // namespace bolt::cl::detail::frontend
