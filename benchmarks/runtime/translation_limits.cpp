// The front end's time and memory on extreme sources of growing size, each in a process of its own.
// Its argument, if any, is part of the names of those to run.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <ctime>
#include <iomanip>
#include <iostream>

#include "frontend/extreme_sources.h"
#include "frontend/frontend.h"

namespace {

namespace frontend = bolt::cl::detail::frontend;

constexpr unsigned patience_seconds = 5;

/// Prints the translation's time, and the peak memory of the process.
void measure(const frontend::Extreme& extreme, int size) {
  alarm(patience_seconds);
  frontend::Unit unit;
  unit.sources.push_back({.file = "extreme.h", .text = extreme.source(size)});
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

void measure_apart(const frontend::Extreme& extreme, int size) {
  std::cout << std::flush;
  if (fork() == 0) {
    measure(extreme, size);
    std::_Exit(EXIT_SUCCESS);
  }
  int status = 0;
  wait(&status);
  if (status != 0) std::cout << std::setw(25) << "KILLED";
}

}  // namespace

int main(int argc, char** argv) {
  constexpr std::array sizes{300, 3000, 30'000, 300'000};
  std::cout << std::setw(14) << "";
  for (const int size : sizes) std::cout << std::setw(25) << size;
  std::cout << '\n';
  for (const frontend::Extreme& extreme : frontend::extreme_sources()) {
    if (argc > 1 && extreme.name.find(argv[1]) == std::string_view::npos) continue;
    std::cout << std::left << std::setw(22) << extreme.name << std::right;
    for (const int size : sizes) measure_apart(extreme, size);
    std::cout << '\n' << std::flush;
  }
}
