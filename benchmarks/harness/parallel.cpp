#include "harness/parallel.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace bench {

Wide sum_pieces(std::size_t count, const std::function<Wide(std::size_t, std::size_t)>& piece) {
  using Range = tbb::blocked_range<std::size_t>;
  return tbb::parallel_reduce(
      Range(0, count, 1 << 14), Wide{0},
      [&](const Range& range, Wide sum) { return sum + piece(range.begin(), range.end()); },
      std::plus<>());
}

}  // namespace bench
