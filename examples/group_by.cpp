// SELECT store, COUNT(*), SUM(cents), MAX(cents) FROM sales WHERE cents >= 500 GROUP BY store, over
// generated rows. Its argument is the number of rows.
#include <bolt/cl/algorithm.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

struct Summary {
  std::int64_t sales;
  std::int64_t cents;
  std::int64_t largest;

  Summary operator+(const Summary& other) const {
    return {sales + other.sales, cents + other.cents, std::max(largest, other.largest)};
  }
  bool operator==(const Summary&) const = default;
};

Summary one_sale(int cents) { return {1, cents, cents}; }

bool is_small(int cents) { return cents < 500; }

namespace {
namespace bc = bolt::cl;
using Clock = std::chrono::steady_clock;

constexpr int store_count = 1'000'000;

// Row i is a function of i, and the same on the host and on the device.
const auto generated_stores = bc::make_uniform_iterator(1, 0, store_count - 1);
const auto generated_cents = bc::make_uniform_iterator(2, 1, 10'000);

struct Groups {
  bc::device_vector<int> stores = bc::device_vector<int>(store_count);
  bc::device_vector<Summary> summaries = bc::device_vector<Summary>(store_count);
};

/// Rearranges the columns, and returns how many groups there are.
std::ptrdiff_t group_on_device(bc::device_vector<int>& stores, bc::device_vector<int>& cents,
                               Groups& groups) {
  const auto last = bc::remove_if(stores.begin(), stores.end(), cents.begin(), is_small);
  bc::ranges::remove_if(cents, is_small);
  bc::sort_by_key(stores.begin(), last, cents.begin());
  const auto sales = bc::make_transform_iterator(cents.begin(), one_sale);
  const auto ends = bc::reduce_by_key(stores.begin(), last, sales, groups.stores.begin(),
                                      groups.summaries.begin());
  return ends.first - groups.stores.begin();
}

/// A summary for every store.
std::vector<Summary> group_on_host(const std::vector<int>& stores, const std::vector<int>& cents) {
  std::vector<Summary> summaries(store_count);
  for (std::size_t i = 0; i < stores.size(); ++i) {
    Summary& summary = summaries[static_cast<std::size_t>(stores[i])];
    if (!is_small(cents[i])) summary = summary + one_sale(cents[i]);
  }
  return summaries;
}

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

bool run(std::size_t rows) {
  bc::device_vector<int> stores(rows);
  bc::device_vector<int> cents(rows);
  Groups groups;
  std::ptrdiff_t group_count = 0;
  double device_time = 0;
  // The first round builds the kernels.
  for (int round = 0; round < 2; ++round) {
    bc::copy_n(generated_stores, rows, stores.begin());
    bc::copy_n(generated_cents, rows, cents.begin());
    const Clock::time_point start = Clock::now();
    group_count = group_on_device(stores, cents, groups);
    device_time = milliseconds_since(start);
  }
  groups.stores.resize(static_cast<std::size_t>(group_count));
  groups.summaries.resize(static_cast<std::size_t>(group_count));

  const auto count = static_cast<std::ptrdiff_t>(rows);
  const std::vector<int> host_stores(generated_stores, generated_stores + count);
  const std::vector<int> host_cents(generated_cents, generated_cents + count);
  const Clock::time_point start = Clock::now();
  std::vector<Summary> expected = group_on_host(host_stores, host_cents);
  const double host_time = milliseconds_since(start);
  std::vector<int> expected_stores;
  for (int store = 0; store < store_count; ++store) {
    if (expected.begin()[store].sales > 0) expected_stores.push_back(store);
  }
  std::erase(expected, Summary());

  const bool agree = groups.stores == expected_stores && groups.summaries == expected;
  std::cout << rows << " rows in " << group_count << " groups\n"
            << bc::control::getDefault().getDevice().getInfo<CL_DEVICE_NAME>() << ": "
            << device_time << " ms\nOne CPU core: " << host_time << " ms\n"
            << (agree ? "The results agree.\n" : "The results DIFFER.\n");
  return agree;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::string rows = argc > 1 ? argv[1] : "100000000";
    if (rows.empty() || rows.find_first_not_of("0123456789") != std::string::npos) {
      std::cerr << "usage: group_by [number of rows]\n";
      return EXIT_FAILURE;
    }
    return run(std::stoul(rows)) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
