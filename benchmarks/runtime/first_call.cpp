// bolt-first-call: what the first call of a process costs, from a cold and from a warm disk cache.
//
// Each figure comes from a new process. A third kind of run defines an unused macro, which misses
// the cached translation but finds the cached binary, and so tells the front end from the driver.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bolt/cl/command_line.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/scan.h"
#include "bolt/cl/sort.h"

namespace {

namespace bc = bolt::cl;
namespace fs = std::filesystem;
using Vector = bc::device_vector<int>;

constexpr int rounds = 5;

struct Algorithm {
  const char* name;
  void (*call)(const bc::control&, Vector&);
};

constexpr auto algorithms = std::to_array<Algorithm>(
    {{"reduce", [](const bc::control& ctl, Vector& v) { bc::reduce(ctl, v.begin(), v.end()); }},
     {"inclusive_scan", [](const bc::control& ctl,
                           Vector& v) { bc::inclusive_scan(ctl, v.begin(), v.end(), v.begin()); }},
     {"sort", [](const bc::control& ctl, Vector& v) { bc::sort(ctl, v.begin(), v.end()); }}});

/// Milliseconds.
struct Times {
  /// Up to a first `device_vector` with items in it.
  double driver_start;
  /// Beyond the time of the second call.
  double first_call;
};

double milliseconds(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

Times measure(const Algorithm& algorithm, const fs::path& caches, const std::string& options,
              std::vector<char*> arguments) {
  // The drivers' own caches start cold too.
  for (const char* variable : {"BOLT_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"}) {
    setenv(variable, (caches / variable).c_str(), 1);  // NOLINT(concurrency-mt-unsafe): one thread
  }
  bc::control& ctl = bc::control::getDefault();
  ctl.setForceRunMode(bc::control::OpenCL);
  ctl.setCompileOptions(options);
  std::vector<int> items(std::size_t{1} << 16);
  std::ranges::generate(items, [i = 0U]() mutable { return static_cast<int>(++i * 7919 % 1000); });

  std::optional<Vector> vector;
  const double start = milliseconds([&] {
    int count = static_cast<int>(arguments.size()) - 1;
    bc::apply_command_line(count, arguments.data());
    if (count > 1) throw std::invalid_argument("the flags are --device P:D, --debug and --ndebug");
    vector.emplace(items.begin(), items.end());
  });
  const double first = milliseconds([&] { algorithm.call(ctl, *vector); });
  return {start, first - milliseconds([&] { algorithm.call(ctl, *vector); })};
}

/// The parent never starts the driver, so each child does.
Times in_new_process(const auto& work) {
  static void* const shared =
      mmap(nullptr, sizeof(Times), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  const pid_t child = shared == MAP_FAILED ? -1 : fork();
  if (child == 0) {
    try {
      *static_cast<Times*>(shared) = work();
      _exit(EXIT_SUCCESS);
    } catch (const std::exception& error) {
      std::cerr << error.what() << '\n';
      _exit(EXIT_FAILURE);
    }
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) {
    throw std::runtime_error("a measuring process failed");
  }
  return *static_cast<const Times*>(shared);
}

double median(std::vector<Times> runs, double Times::* figure) {
  std::ranges::sort(runs, {}, figure);
  return runs[runs.size() / 2].*figure;
}

void report(const Algorithm& algorithm, const fs::path& caches,
            const std::vector<char*>& arguments) {
  const auto run = [&](const std::string& options) {
    return in_new_process([&] { return measure(algorithm, caches, options, arguments); });
  };
  const double cold = run("").first_call;
  std::vector<Times> warm;
  std::vector<Times> translating;
  for (int round = 0; round < rounds; ++round) {
    warm.push_back(run(""));
    translating.push_back(run("-DUNUSED=" + std::to_string(round)));
  }
  const double loading = median(warm, &Times::first_call);
  const double front_end = median(translating, &Times::first_call) - loading;
  std::printf("| %s | %.0f | %.1f | %.1f | %.0f |\n", algorithm.name,
              median(warm, &Times::driver_start), loading, front_end, cold - front_end);
}

}  // namespace

int main(int argc, char** argv) {
  std::string folder = fs::temp_directory_path() / "bolt-first-call-XXXXXX";
  int status = EXIT_SUCCESS;
  try {
    if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("cannot create " + folder);
    std::printf(
        "Milliseconds that a first call on 2^16 items adds; one cold run, else the median of "
        "%d.\n\n"
        "| Call | Driver's start | Warm cache | Cold: front end | Cold: driver's build |\n"
        "|---|---:|---:|---:|---:|\n",
        rounds);
    for (const Algorithm& algorithm : algorithms)
      report(algorithm, fs::path(folder) / algorithm.name, {argv, argv + argc + 1});
  } catch (const std::exception& error) {
    std::cerr << "bolt-first-call: " << error.what() << '\n';
    status = EXIT_FAILURE;
  }
  std::error_code ignored;
  fs::remove_all(folder, ignored);
  return status;
}
