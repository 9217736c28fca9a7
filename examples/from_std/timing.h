#pragma once

#include <algorithm>
#include <chrono>
#include <iostream>
#include <limits>

/// Prints the least time of several runs on standard error, which keeps it apart from the results.
inline void print_time(const char* what, const auto& work) {
  double least = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 8; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
    least = std::min(least, took.count());
  }
  std::cerr << what << ": " << least << " us\n";
}
