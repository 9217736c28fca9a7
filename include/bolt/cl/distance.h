// distance.
#pragma once

#include <iterator>

#include "bolt/cl/detail/call/concepts.h"

namespace bolt::cl {

template <detail::Iterator It>
std::iter_difference_t<It> distance(It first, It last) {
  return last - first;
}

}  // namespace bolt::cl
