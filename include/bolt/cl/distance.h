// distance.
#pragma once

#include <iterator>

#include "bolt/cl/detail/call/concepts.h"

namespace bolt::cl {

template <detail::AnyIterator It>
  requires detail::Iterator<It> || std::input_iterator<It>
std::iter_difference_t<It> distance(It first, It last) {
  if constexpr (detail::Iterator<It>) {
    return last - first;
  } else {
    return std::distance(first, last);
  }
}

}  // namespace bolt::cl
