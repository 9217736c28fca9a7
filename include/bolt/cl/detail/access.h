#pragma once

#include <cstdint>

namespace bolt::cl::detail {

/// What a call does to a range. `write` sets every element of it and reads none.
enum class Access : std::uint8_t { read, write, read_write };

}  // namespace bolt::cl::detail
