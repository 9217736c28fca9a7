// bolt-benchmark: one Google Benchmark for each case, in which the contenders take turns.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <list>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>

#include "bolt/cl/command_line.h"
#include "cases/cases.h"
#include "field.h"
#include "harness/table.h"
#include "options.h"

namespace bench {
namespace {

/// A misspelt name would otherwise look like an algorithm that the library lacks.
void require_known_cases(const Field& field) {
  std::set<std::string> known;
  for (const auto make : {engine_cases, application_cases}) {
    for (const Case& each : make(field.data())) {
      if (!known.insert(each.name).second) throw std::logic_error("two cases are " + each.name);
    }
  }
  for (const Contender& contender : field.contenders()) {
    for (const auto& [name, call] : contender.calls) {
      if (!known.contains(name)) {
        throw std::logic_error(contender.name + " has a call for the unknown case " + name);
      }
    }
  }
}

/// An iteration is a round, and each contender's median in seconds is a counter.
Standings measure(benchmark::State& state, Race race) {
  while (state.KeepRunning()) state.SetIterationTime(race.run_round());
  Standings standings = race.finish();
  const auto items = static_cast<double>(standings.subject->items);
  state.counters["items"] = {items, benchmark::Counter::kDefaults, benchmark::Counter::kIs1024};
  std::string failures;
  for (const auto& [name, result] : standings.results) {
    if (result.failure.empty()) {
      state.counters[name] = result.seconds;
      if (result.scratch_bytes) {
        state.counters[name + "_scratch"] = static_cast<double>(*result.scratch_bytes) / items;
      }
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
  const std::vector<std::string> names = able_contenders(options.contenders);
  auto field = std::make_unique<Field>(names, Data(Data::min_items));
  require_known_cases(*field);
  const std::vector<std::string> devices = field->devices();
  for (std::size_t i = 0; i < devices.size(); ++i) {
    benchmark::AddCustomContext("device " + std::to_string(i), devices[i]);
  }

  std::vector<Standings> rows;
  const auto race = [&](benchmark::State& state, const Case* subject, const Data& data) {
    if (field->data().size() != data.size()) {
      field.reset();  // The columns of two sizes may not fit at once.
      field = std::make_unique<Field>(names, data);
    }
    rows.push_back(measure(state, Race(*subject, field->contenders(), options.rounds)));
  };
  std::list<Case> cases;
  const auto enter = [&](const auto& make_cases, const Data& data, int label) {
    for (Case& made : make_cases(data)) {
      const Case& subject = cases.emplace_back(std::move(made));
      const std::string name = subject.group + '/' + subject.name + '/' + std::to_string(label);
      benchmark::RegisterBenchmark(name.c_str(), race, &subject, data)
          ->Iterations(options.rounds)
          ->UseManualTime()
          ->Unit(benchmark::kMillisecond);
    }
  };
  for (const int log2_size : options.log2_sizes) {
    enter(engine_cases, Data(std::size_t{1} << log2_size), log2_size);
  }
  for (const int items : options.item_counts) {
    enter(application_cases, Data(static_cast<std::size_t>(items)), items);
  }
  if (benchmark::RunSpecifiedBenchmarks() == 0) return false;
  if (!rows.empty()) print_table(std::cout, devices, names, rows, options.rounds);
  return std::ranges::all_of(rows, all_right);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bolt::cl::apply_command_line(argc, argv);
  benchmark::Initialize(&argc, argv, bench::print_help);
  std::cout << std::unitbuf;  // A run that is cut short keeps the cases it finished.
  return bench::run(bench::parse_options({argv + 1, argv + argc})) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << "bolt-benchmark: " << error.what() << '\n';
  return EXIT_FAILURE;
}
