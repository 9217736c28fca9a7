// The command line, less Google Benchmark's own flags.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace bench {

struct Options {
  std::vector<int> log2_sizes;
  /// The sizes of the application group.
  std::vector<int> item_counts;
  int rounds = 9;
  std::vector<std::string> contenders;
};

void print_help();

/// The defaults depend on the default device. Throws, naming the flag, if one is wrong.
Options parse_options(std::span<char*> arguments);

}  // namespace bench
