// Finds the views within a functor.
#pragma once

#include <cstddef>
#include <functional>

namespace bolt::cl::detail {

class CoherentBuffer;

/// As `holds_view`, for the views of memory that passes `test`.
bool holds_view_of(const void* value, std::size_t size, std::size_t alignment,
                   const std::function<bool(const CoherentBuffer&)>& test);

}  // namespace bolt::cl::detail
