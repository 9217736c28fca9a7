// bolt-first-query: the CPU time that a data-frame query of a dozen different calls spends
// building, with Bolt's and the driver's caches cold.
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "bolt/cl/algorithm.h"

// clang-format off
BOLT_FUNCTOR(Recent, struct Recent {
  int since;
  bool operator()(int day) const { return day >= since; }
};);
BOLT_FUNCTOR(Revenue, struct Revenue {
  float operator()(float price, int quantity) const { return price * float(quantity); }
};);
// clang-format on

namespace {

namespace bc = bolt::cl;
using Ints = bc::device_vector<int>;
using Floats = bc::device_vector<float>;

constexpr std::size_t row_count = 1'000'000;

/// PoCL links each kernel in a child process.
double cpu_seconds() {
  double seconds = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval time : {usage.ru_utime, usage.ru_stime})
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  return seconds;
}

Ints random_column(unsigned seed) {
  std::vector<int> items(row_count);
  std::minstd_rand random(seed);
  std::ranges::generate(items, [&] { return static_cast<int>(random() % 4096); });
  return {items.begin(), items.end()};
}

struct Orders {
  Ints day = random_column(1);
  Ints customer = random_column(2);
  Ints quantity = random_column(3);
  Floats price = Floats(row_count, 1.5F);
};

/// Filters the orders, sums their revenue by customer, joins the sums back and ranks them.
double cpu_seconds_of_query(const Orders& orders) {
  Ints rows(row_count);
  Ints kept(row_count);
  Ints keys(row_count);
  Ints groups(row_count);
  Ints places(row_count);
  Floats revenue(row_count);
  Floats values(row_count);
  Floats totals(row_count);
  Floats best(10);
  const double start = cpu_seconds();
  bc::sequence(rows.begin(), rows.end());
  const auto count =
      bc::copy_if(rows.begin(), rows.end(), orders.day.begin(), kept.begin(), Recent{1000}) -
      kept.begin();
  bc::transform(orders.price.begin(), orders.price.end(), orders.quantity.begin(), revenue.begin(),
                Revenue());
  bc::gather(kept.begin(), kept.begin() + count, orders.customer.begin(), keys.begin());
  bc::gather(kept.begin(), kept.begin() + count, revenue.begin(), values.begin());
  bc::sort_by_key(keys.begin(), keys.begin() + count, values.begin());
  const auto [groups_end, totals_end] = bc::reduce_by_key(
      keys.begin(), keys.begin() + count, values.begin(), groups.begin(), totals.begin());
  bc::lower_bound(groups.begin(), groups_end, orders.customer.begin(), orders.customer.end(),
                  places.begin());
  bc::partial_sort_copy(totals.begin(), totals_end, best.begin(), best.end(), bc::greater<float>());
  bc::inclusive_scan(values.begin(), values.begin() + count, values.begin());
  bc::reduce(revenue.begin(), revenue.end());
  bc::max_element(revenue.begin(), revenue.end());
  bc::unique(keys.begin(), keys.begin() + count);
  return cpu_seconds() - start;
}

}  // namespace

int main() try {
  std::string folder = std::filesystem::temp_directory_path() / "bolt-first-query-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("cannot create " + folder);
  for (const char* variable : {"BOLT_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"}) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): one thread
    setenv(variable, (folder + "/" + variable).c_str(), 1);
  }
  bc::control::getDefault().setForceRunMode(bc::control::OpenCL);
  const Orders orders;
  const double cold = cpu_seconds_of_query(orders);
  const double warm = cpu_seconds_of_query(orders);
  std::printf("CPU seconds: %.2f the first time, and %.2f the second.\n", cold, warm);
  std::filesystem::remove_all(folder);
} catch (const std::exception& error) {
  std::fprintf(stderr, "bolt-first-query: %s\n", error.what());
  return EXIT_FAILURE;
}
