#include "options.h"

#include <charconv>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include "bolt/cl/control.h"
#include "harness/data.h"

namespace bench {
namespace {

int parse_number(const std::string& flag, const std::string& text, int least, int most) {
  int number = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, number).ptr != end || number < least || number > most) {
    throw std::invalid_argument(flag + " takes a number from " + std::to_string(least) + " to " +
                                std::to_string(most));
  }
  return number;
}

std::vector<std::string> split_at_commas(const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, ',');) parts.push_back(part);
  return parts;
}

/// A list of numbers and of ranges such as `4-26`.
std::vector<int> parse_sizes(const std::string& flag, const std::string& text) {
  const auto size = [&](const std::string& number) {
    return parse_number(flag, number, Data::min_log2_size, Data::max_log2_size);
  };
  std::vector<int> sizes;
  for (const std::string& part : split_at_commas(text)) {
    const std::size_t dash = part.find('-');
    const int first = size(part.substr(0, dash));
    const int last = dash == std::string::npos ? first : size(part.substr(dash + 1));
    for (int each = first; each <= last; ++each) sizes.push_back(each);
  }
  if (sizes.empty()) throw std::invalid_argument(flag + " names no size");
  return sizes;
}

std::vector<int> parse_counts(const std::string& flag, const std::string& text) {
  std::vector<int> counts;
  for (const std::string& part : split_at_commas(text)) {
    counts.push_back(parse_number(flag, part, Data::min_items, 1 << Data::max_log2_size));
  }
  if (counts.empty()) throw std::invalid_argument(flag + " names no size");
  return counts;
}

bool default_device_is_gpu() {
  const bolt::cl::control& ctl = bolt::cl::control::getDefault();
  return ctl.getDefaultPathToRun() == bolt::cl::control::OpenCL;
}

}  // namespace

void print_help() {
  std::cout << R"(Times Bolt and its peers on the same data, checks the results and prints a table.

  --log2_size=N       2^N items; 28 on a GPU, else 24. A list such as 12,20-28 runs each size.
  --items=N,M         the sizes of the application group; 100000000 on a GPU, else 10000000. Either
                      flag, given alone, leaves out the other's groups.
  --rounds=N          timed calls that each median is taken from; 9
  --contenders=A,B    ratios are taken against the first, and against both bolt and bolt-portable if
                      they lead the list. On a GPU the default leaves out those on the host, which
                      need minutes at its size.
      bolt            Bolt on device data
      bolt-portable   the same with the `gpu` strategy, which runs on any vendor's device
      boost           Boost.Compute
      cub, thrust     with their scratch kept between calls; skipped without CUDA
      cublas          for ^math/, only if named; BOLT_BENCHMARK_CUBLAS may give the library's path
      bolt-multicore  Bolt's MultiCoreCpu mode on host data
      bolt-automatic  Bolt's Automatic mode on host data
      bolt-staged     Bolt's OpenCL mode on host data, transfers included
      thrust-staged   Thrust's sort of host data, likewise
      std, std-par    the standard library, serial and with std::execution::par_unseq
      vqsort          Highway's sort of numbers, on one thread
      ips4o           IPS4o's sort on all threads, if built with -DBOLT_BENCHMARK_IPS4O=path
  --benchmark_filter=REGEX   cases, such as ^core/ or /sort/; --benchmark_list_tests names them
  --benchmark_out=FILE       JSON for scripts/chart. Each case has its `items`, each contender's
                             seconds under its name, and its scratch in bytes an item.
  --device P:D        the OpenCL device, as bolt-info numbers them; else BOLT_DEVICE, or the best
  --debug, --ndebug   asserts on or off

Google Benchmark's other flags apply too.
)";
}

Options parse_options(std::span<char*> arguments) {
  const bool on_gpu = default_device_is_gpu();
  Options options;
  options.contenders = {"bolt", "bolt-portable", "cub", "thrust", "boost"};
  if (!on_gpu) {
    options.contenders.insert(options.contenders.end(),
                              {"bolt-multicore", "std", "std-par", "vqsort"});
  }

  for (const std::string argument : arguments) {
    const std::size_t equals = argument.find('=');
    const std::string flag = argument.substr(0, equals);
    const std::string value = equals == std::string::npos ? "" : argument.substr(equals + 1);
    if (flag == "--log2_size") {
      options.log2_sizes = parse_sizes(flag, value);
    } else if (flag == "--items") {
      options.item_counts = parse_counts(flag, value);
    } else if (flag == "--rounds") {
      options.rounds = parse_number(flag, value, 1, 100000);
    } else if (flag == "--contenders") {
      options.contenders = split_at_commas(value);
    } else {
      throw std::invalid_argument("unknown argument " + argument + "; try --help");
    }
  }
  if (options.log2_sizes.empty() && options.item_counts.empty()) {
    options.log2_sizes = {on_gpu ? 28 : 24};
    options.item_counts = {on_gpu ? 100'000'000 : 10'000'000};
  }
  return options;
}

}  // namespace bench
