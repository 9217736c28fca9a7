// Which source file a piece of code, a type or a call was compiled in.
#pragma once

#include <atomic>
#include <cstdint>

namespace bolt::cl::detail {

/// Unlike an address, never reused after a shared library is unloaded.
// NOLINTNEXTLINE(performance-enum-size): it holds numbers that have no names
enum class UnitId : std::uint32_t { none };

class TranslationUnit {
 public:
  UnitId id();

 private:
  std::atomic<UnitId> id_ = UnitId::none;
};

/// An inline function that names this gets the unit whose copy of it the linker kept, which is
/// also the unit that gave the function its meaning on the host.
[[maybe_unused]] static constinit TranslationUnit this_unit;

}  // namespace bolt::cl::detail
