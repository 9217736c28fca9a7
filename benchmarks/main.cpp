// bolt-benchmark: one Google Benchmark for each case, in which the contenders take turns.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <map>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "cases.h"
#include "contenders/contenders.h"
#include "harness/memories.h"
#include "harness/table.h"
#include "options.h"

namespace bench {
namespace {

using MakeMemory = std::unique_ptr<Memory> (*)(const Data&);
using Memories = std::map<MakeMemory, std::unique_ptr<Memory>>;

struct Library {
  std::string_view name;
  MakeMemory make_memory;
  void (*add_calls)(Contender&);
};

constexpr std::array libraries{
    Library{"bolt", make_opencl_memory, add_bolt},
    Library{"bolt-portable", make_opencl_memory, add_bolt_portable},
    Library{"boost", make_opencl_memory, add_boost_compute},
    Library{"cub", make_cuda_memory, add_cub},
    Library{"thrust", make_cuda_memory, add_thrust},
    Library{"bolt-multicore", make_host_memory, add_bolt_multicore},
    Library{"std", make_host_memory, add_std_serial},
    Library{"std-par", make_host_memory, add_std_parallel},
};

std::vector<Contender> make_contenders(const Options& options, Memories& memories) {
  std::vector<Contender> contenders;
  for (const std::string& name : options.contenders) {
    const auto* library = std::ranges::find(libraries, name, &Library::name);
    if (library == libraries.end()) {
      throw std::invalid_argument("unknown contender " + name + "; try --help");
    }
    std::unique_ptr<Memory>& memory = memories[library->make_memory];
    if (!memory) memory = library->make_memory(Data(options.log2_size));
    if (memory) {
      library->add_calls(contenders.emplace_back(Contender{name, memory.get(), {}, {}}));
    } else {
      std::cerr << "Skipping " << name << ": no CUDA device, or built without CUDA.\n";
    }
  }
  if (contenders.empty()) throw std::invalid_argument("no contender can run");
  return contenders;
}

/// A misspelt name would otherwise look like an algorithm that the library lacks.
void require_known_cases(const Contender& contender, const std::vector<Case>& cases) {
  for (const auto& [name, call] : contender.calls) {
    if (std::ranges::find(cases, name, &Case::name) == cases.end()) {
      throw std::logic_error(contender.name + " has a call for the unknown case " + name);
    }
  }
}

/// An iteration is a round, and each contender's median in seconds is a counter.
Standings measure(benchmark::State& state, Race race) {
  while (state.KeepRunning()) state.SetIterationTime(race.run_round());
  Standings standings = race.finish();
  std::string failures;
  for (const auto& [name, result] : standings.results) {
    if (result.failure.empty()) {
      state.counters[name] = result.seconds;
    } else {
      failures += " FAILED " + name + ": " + result.failure.substr(0, result.failure.find('\n'));
    }
  }
  state.SetLabel(failures);
  return standings;
}

bool all_right(const Standings& row) {
  return std::ranges::all_of(row.results,
                             [](const auto& entry) { return entry.second.failure.empty(); });
}

bool run(const Options& options) {
  Memories memories;
  const std::vector<Contender> contenders = make_contenders(options, memories);
  const std::vector<Case> cases = all_cases(Data(options.log2_size));
  for (const Contender& contender : contenders) require_known_cases(contender, cases);

  std::vector<Standings> rows;
  for (const Case& subject : cases) {
    const auto body = [&](benchmark::State& state) {
      rows.push_back(measure(state, Race(subject, contenders, options.rounds)));
    };
    benchmark::RegisterBenchmark((subject.group + '/' + subject.name).c_str(), body)
        ->Iterations(options.rounds)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
  if (benchmark::RunSpecifiedBenchmarks() == 0) return false;
  if (!rows.empty()) print_table(std::cout, contenders, rows, options.rounds);
  return std::ranges::all_of(rows, all_right);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv, bench::print_help);
  std::cout << std::unitbuf;  // A run that is cut short keeps the cases it finished.
  return bench::run(bench::parse_options({argv + 1, argv + argc})) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << "bolt-benchmark: " << error.what() << '\n';
  return EXIT_FAILURE;
}
