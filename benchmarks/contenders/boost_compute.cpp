#include "bolt/cl/control.h"  // First, because it chooses the OpenCL version.

#include <boost/compute/algorithm.hpp>
#include <boost/compute/algorithm/scatter_if.hpp>
#include <boost/compute/function.hpp>
#include <boost/compute/iterator/buffer_iterator.hpp>
#include <memory>

#include "contenders/contenders.h"

namespace bench {
namespace {

namespace bc = boost::compute;
using enum Column;

/// Like `Pointers`. The iterators do not own the buffers; the memory does.
auto iterators_into(Memory& memory) {
  return [&memory]<class T = Word>(Column column, T /*type*/ = {}) {
    return bc::make_buffer_iterator<T>(bc::buffer(static_cast<cl_mem>(memory.handle(column))));
  };
}

}  // namespace

// Boost.Compute has no gather_if, transform scans or scans by key. Its binary_search is left out
// because in version 1.74 it misses items of long ranges.
void add_boost_compute(Contender& c) {
  const auto q =
      std::make_shared<bc::command_queue>(bolt::cl::control::getDefault().getCommandQueue()());
  const auto at = iterators_into(*c.memory);
  const auto n = static_cast<std::ptrdiff_t>(c.memory->data().size());

  const bc::plus<Word> plus;
  BOOST_COMPUTE_FUNCTION(Word, square, (Word a), { return a * a; });
  BOOST_COMPUTE_FUNCTION(Word, add, (Word a, Word b), { return a + b; });
  BOOST_COMPUTE_FUNCTION(bool, before, (Word a, Word b), { return a < b; });
  BOOST_COMPUTE_FUNCTION(bool, is_odd, (Word a), { return a % 2 == 1; });
  BOOST_COMPUTE_FUNCTION(Word, always, (), { return VALUE; });
  always.define("VALUE", std::to_string(constant));

  c.add("copy", [=] { bc::copy(at(words), at(words) + n, at(out), *q); });
  c.add("fill", [=] { bc::fill(at(out), at(out) + n, constant, *q); });
  c.add("generate", [=] { bc::generate(at(out), at(out) + n, always, *q); });
  c.add("transform", [=] { bc::transform(at(words), at(words) + n, at(out), square, *q); });
  c.add("transform_binary",
        [=] { bc::transform(at(words), at(words) + n, at(other), at(out), plus, *q); });
  c.add("transform_functor",
        [=] { bc::transform(at(words), at(words) + n, at(other), at(out), add, *q); });
  c.add("gather",
        [=] { bc::gather(at(permutation), at(permutation) + n, at(words), at(out), *q); });
  c.add("scatter",
        [=] { bc::scatter(at(indices), at(indices) + n, at(permutation), at(out), *q); });
  c.add("scatter_if", [=] {
    bc::scatter_if(at(indices), at(indices) + n, at(permutation), at(stencil), at(out), *q);
  });

  const auto reduce_with = [=](const auto& op) {
    Word total = 0;
    bc::reduce(at(words), at(words) + n, &total, op, *q);
    return total;
  };
  c.add("reduce", [=] { return reduce_with(plus); });
  c.add("reduce_functor", [=] { return reduce_with(add); });
  c.add("transform_reduce", [=] {
    Word total = 0;
    bc::transform_reduce(at(words), at(words) + n, &total, square, plus, *q);
    return total;
  });
  c.add("inner_product",
        [=] { return bc::inner_product(at(words), at(words) + n, at(other), 0U, *q); });
  c.add("count", [=] { return bc::count(at(words), at(words) + n, Data::words(0), *q); });
  c.add("count_if", [=] { return bc::count_if(at(words), at(words) + n, is_odd, *q); });
  c.add("min_element", [=] { return bc::min_element(at(words), at(words) + n, *q) - at(words); });
  c.add("max_element", [=] { return bc::max_element(at(words), at(words) + n, *q) - at(words); });

  c.add("inclusive_scan", [=] { bc::inclusive_scan(at(words), at(words) + n, at(out), *q); });
  c.add("exclusive_scan",
        [=] { bc::exclusive_scan(at(words), at(words) + n, at(out), constant, *q); });
  c.add("reduce_by_key", [=] {
    return bc::reduce_by_key(at(runs), at(runs) + n, at(words), at(out), at(second_out), *q).first -
           at(out);
  });

  c.add("sort", [=] { bc::sort(at(out), at(out) + n, *q); });
  c.add("sort_float", [=] { bc::sort(at(out, float()), at(out, float()) + n, *q); });
  c.add("sort_64bit", [=] { bc::sort(at(wide_out, Wide()), at(wide_out, Wide()) + n, *q); });
  c.add("sort_comparator", [=] { bc::sort(at(out), at(out) + n, before, *q); });
  c.add("sort_by_key", [=] { bc::sort_by_key(at(out), at(out) + n, at(second_out), *q); });
  c.add("stable_sort", [=] { bc::stable_sort(at(out), at(out) + n, *q); });
  c.add("stable_sort_by_key",
        [=] { bc::stable_sort_by_key(at(out), at(out) + n, at(second_out), *q); });
  c.add("merge", [=] {
    const auto middle = at(halves) + n / 2;
    bc::merge(at(halves), middle, middle, at(halves) + n, at(out), *q);
  });

  c.end_calls_with([q] { q->finish(); });
}

}  // namespace bench
