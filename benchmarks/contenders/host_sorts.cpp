// The best sorts for a CPU that are not in the standard library.
#include <hwy/contrib/sort/vqsort.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <thread>

#include "contenders/contenders.h"

#ifdef BENCH_WITH_IPS4O
#include <ips4o.hpp>
#endif

namespace bench {
namespace {

/// `sort(first, count)` sorts numbers.
void add_sorts_of_numbers(Contender& c, auto sort) {
  const auto add = [&](const char* name, Column keys, auto type) {
    c.add(name,
          [=, at = Pointers(*c.memory), n = c.memory->data().size()] { sort(at(keys, type), n); });
  };
  add("sort", Column::out, Word());
  add("sort_float", Column::out, float());
  add("sort_64bit", Column::wide_out, Wide());
  add("sort_double", Column::wide_out, double());
  c.sort_every_distribution();
}

}  // namespace

void add_vqsort(Contender& contender) {
  add_sorts_of_numbers(contender,
                       [sorter = std::make_shared<hwy::Sorter>()](auto* keys, std::size_t n) {
                         (*sorter)(keys, n, hwy::SortAscending());
                       });
}

#ifdef BENCH_WITH_IPS4O
void add_ips4o(Contender& contender) {
  const auto threads = std::make_shared<ips4o::StdThreadPool>(std::thread::hardware_concurrency());
  const auto sort = [=](auto* items, std::size_t n, auto less) {
    ips4o::parallel::sort(items, items + n, less, *threads);
  };
  add_sorts_of_numbers(contender, [=](auto* keys, std::size_t n) { sort(keys, n, std::less<>()); });
  const Pointers at(*contender.memory);
  const std::size_t n = contender.memory->data().size();
  contender.calls["sort_comparator"] = contender.calls.at("sort");
  contender.add("sort_structs", [=] {
    sort(at(Column::out, Summary()), n / 4,
         [](const Summary& a, const Summary& b) { return a.sum < b.sum; });
  });
}
#else
void add_ips4o(Contender& /*contender*/) {
  throw std::invalid_argument("ips4o needs a build with -DBOLT_BENCHMARK_IPS4O=path/to/ips4o");
}
#endif

}  // namespace bench
