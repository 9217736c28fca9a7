#pragma once

#include <cstddef>

namespace bolt::cl::detail {

/// Never called: only the size of its result is used.
template <class T, std::size_t N>
char (&one_byte_each(T (&)[N]))[N];  // NOLINT(modernize-avoid-c-arrays): arrays are the subject

}  // namespace bolt::cl::detail

/// The number of elements in an array, as a constant. A pointer does not compile.
#define countOf(array) sizeof(::bolt::cl::detail::one_byte_each(array))
