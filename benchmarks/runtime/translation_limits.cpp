// The front end's time and memory on extreme sources of growing size, each in a process of its own.
// Its argument, if any, is part of the names of those to run.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <iomanip>
#include <iostream>
#include <string>
#include <string_view>

#include "frontend/extreme_sources.h"
#include "frontend/frontend.h"
#include "programs/library.h"

namespace {

namespace frontend = bolt::cl::detail::frontend;

constexpr unsigned patience_seconds = 5;

using UnitOfSize = std::function<frontend::Unit(int)>;

/// The library, and its largest kernel for so many different item types.
frontend::Unit largest_kernels(int count) {
  frontend::Unit unit = bolt::cl::detail::library_unit({});
  unit.sources.push_back({.file = "items.h", .text = R"(
    using namespace bolt::kernels;
    template <int N> struct Item { int key; };
    struct Before { template <class T> bool operator()(T a, T b) const { return a.key < b.key; } };
    template <int N> using Row = bolt::kernels::Array<Item<N>>;)"});
  for (int i = 0; i < count; ++i) {
    const std::string row = "Row<" + std::to_string(i) + ">, ";
    std::string name = "bolt::kernels::combine_tiles<TilePolicy<256, 1, 15>, ";
    name.append(row).append(row).append("Before, ").append(row).append("Array<long>>");
    unit.entries.push_back({"k" + std::to_string(i), name});
  }
  bolt::cl::detail::add_needed_files(unit);
  return unit;
}

/// Prints the translation's time, and the peak memory of the process.
void measure(const frontend::Unit& unit) {
  alarm(patience_seconds);
  const std::clock_t start = std::clock();
  const char* outcome = "        ";
  try {
    frontend::translate(unit);
  } catch (const frontend::Error&) {
    outcome = " refused";
  }
  rusage used{};
  getrusage(RUSAGE_SELF, &used);
  std::cout << std::setw(6) << (std::clock() - start) * 1000 / CLOCKS_PER_SEC << " ms"
            << std::setw(5) << used.ru_maxrss / 1024 << " MB" << outcome << std::flush;
}

void measure_apart(const UnitOfSize& unit, int size) {
  std::cout << std::flush;
  if (fork() == 0) {
    measure(unit(size));
    std::_Exit(EXIT_SUCCESS);
  }
  int status = 0;
  wait(&status);
  if (status != 0) std::cout << std::setw(25) << "KILLED";
}

using Sizes = std::array<int, 4>;

void print_heading(const Sizes& sizes) {
  std::cout << std::setw(14) << "";
  for (const int size : sizes) std::cout << std::setw(25) << size;
  std::cout << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  const auto print_row = [&](std::string_view name, const Sizes& sizes, const UnitOfSize& unit) {
    if (argc > 1 && name.find(argv[1]) == std::string_view::npos) return;
    std::cout << std::left << std::setw(22) << name << std::right;
    for (const int size : sizes) measure_apart(unit, size);
    std::cout << '\n' << std::flush;
  };

  constexpr Sizes copies{0, 1, 10, 20};
  print_heading(copies);
  print_row("largest kernels", copies, largest_kernels);

  constexpr Sizes sizes{300, 3000, 30'000, 300'000};
  print_heading(sizes);
  for (const frontend::Extreme& extreme : frontend::extreme_sources()) {
    print_row(extreme.name, sizes, [&](int size) {
      frontend::Unit unit;
      unit.sources.push_back({.file = "extreme.h", .text = extreme.source(size)});
      return unit;
    });
  }
}
