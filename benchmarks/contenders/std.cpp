#include <algorithm>
#include <execution>
#include <functional>
#include <numeric>

#include "contenders/contenders.h"

namespace bench {
namespace library = std;
}

#include "contenders/standard_calls.h"

namespace bench {
namespace {

using enum Column;

constexpr auto square = [](Word a) { return a * a; };
constexpr auto add = [](Word a, Word b) { return a + b; };
constexpr auto before = [](Word a, Word b) { return a < b; };
constexpr auto is_odd = [](Word a) { return a % 2 == 1; };

/// `policy` is an execution policy or nothing. The standard has no by-key or masked forms.
void add_calls(Contender& c, auto... policy) {
  const Pointers at(*c.memory);
  const std::size_t n = c.memory->data().size();
  const std::plus<> plus;

  c.add("copy", [=] { std::copy(policy..., at(words), at(words) + n, at(out)); });
  c.add("fill", [=] { std::fill(policy..., at(out), at(out) + n, constant); });
  c.add("generate",
        [=] { std::generate(policy..., at(out), at(out) + n, [] { return constant; }); });
  c.add("transform", [=] { std::transform(policy..., at(words), at(words) + n, at(out), square); });
  c.add("transform_binary",
        [=] { std::transform(policy..., at(words), at(words) + n, at(other), at(out), plus); });
  c.add("transform_functor",
        [=] { std::transform(policy..., at(words), at(words) + n, at(other), at(out), add); });
  c.add("gather", [=] {
    std::transform(policy..., at(permutation), at(permutation) + n, at(out),
                   [from = at(words)](Word i) { return from[i]; });
  });
  c.add("scatter", [=] {
    std::for_each(policy..., at(indices), at(indices) + n,
                  [map = at(permutation), to = at(out)](Word i) { to[map[i]] = i; });
  });

  c.add("reduce", [=] { return std::reduce(policy..., at(words), at(words) + n); });
  c.add("reduce_functor",
        [=] { return std::reduce(policy..., at(words), at(words) + n, 0U, add); });
  c.add("transform_reduce", [=] {
    return std::transform_reduce(policy..., at(words), at(words) + n, 0U, plus, square);
  });
  c.add("inner_product",
        [=] { return std::transform_reduce(policy..., at(words), at(words) + n, at(other), 0U); });
  c.add("count", [=] { return std::count(policy..., at(words), at(words) + n, Data::words(0)); });
  c.add("count_if", [=] { return std::count_if(policy..., at(words), at(words) + n, is_odd); });
  c.add("min_element",
        [=] { return std::min_element(policy..., at(words), at(words) + n) - at(words); });
  c.add("max_element",
        [=] { return std::max_element(policy..., at(words), at(words) + n) - at(words); });

  c.add("reduce_float", [=] {
    return static_cast<std::int64_t>(
        std::reduce(policy..., at(steps, float()), at(steps, float()) + n));
  });

  c.add("inclusive_scan",
        [=] { std::inclusive_scan(policy..., at(words), at(words) + n, at(out)); });
  c.add("inclusive_scan_64bit", [=] {
    std::inclusive_scan(policy..., at(wide, Wide()), at(wide, Wide()) + n, at(wide_out, Wide()));
  });
  c.add("exclusive_scan",
        [=] { std::exclusive_scan(policy..., at(words), at(words) + n, at(out), constant); });
  c.add("transform_inclusive_scan", [=] {
    std::transform_inclusive_scan(policy..., at(words), at(words) + n, at(out), plus, square);
  });
  c.add("transform_exclusive_scan", [=] {
    std::transform_exclusive_scan(policy..., at(words), at(words) + n, at(out), constant, plus,
                                  square);
  });

  const auto add_sort = [&](const char* name, Column keys, auto type) {
    c.add(name, [=] { std::sort(policy..., at(keys, type), at(keys, type) + n); });
  };
  add_sort("sort", out, Word());
  add_sort("sort_float", out, float());
  add_sort("sort_64bit", wide_out, Wide());
  add_sort("sort_double", wide_out, double());
  add_sort("sort_8bit", out, std::uint8_t());
  add_sort("sort_16bit", out, std::int16_t());
  c.sort_every_distribution();
  c.add("sort_comparator", [=] { std::sort(policy..., at(out), at(out) + n, before); });
  c.add("sort_structs", [=] {
    std::sort(policy..., at(out, Summary()), at(out, Summary()) + n / 4,
              [](const Summary& a, const Summary& b) { return a.sum < b.sum; });
  });
  c.add("stable_sort", [=] { std::stable_sort(policy..., at(out), at(out) + n); });
  c.add("merge", [=] {
    Word* middle = at(halves) + n / 2;
    std::merge(policy..., at(halves), middle, middle, at(halves) + n, at(out));
  });
}

}  // namespace

void add_std_serial(Contender& contender) {
  add_calls(contender);
  add_standard_calls(
      contender, []() -> auto& { return std::execution::seq; }, Pointers(*contender.memory));
  contender.add(
      "binary_search", [at = Pointers(*contender.memory), data = contender.memory->data()] {
        return std::binary_search(at(halves), at(halves) + data.size() / 2, data.needle());
      });
}

void add_std_parallel(Contender& contender) {
  add_calls(contender, std::execution::par_unseq);
  add_standard_calls(
      contender, []() -> auto& { return std::execution::par_unseq; }, Pointers(*contender.memory));
}

}  // namespace bench
