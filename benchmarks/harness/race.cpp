#include "harness/race.h"

#include <algorithm>
#include <chrono>
#include <exception>
#include <stdexcept>
#include <utility>

namespace bench {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// Runs `step` unless there has been a failure, and records its own.
void attempt(std::string& failure, const auto& step) {
  if (!failure.empty()) return;
  try {
    step();
  } catch (const std::exception& error) {
    failure = error.what();
  }
}

}  // namespace

Race::Race(const Case& subject, const std::vector<Contender>& contenders, int rounds)
    : subject_(&subject), rounds_left_(rounds) {
  for (const Contender& contender : contenders) {
    const auto call = contender.calls.find(subject.name);
    if (call == contender.calls.end()) continue;
    Memory* memory = contender.memory;
    if (subject.moved_bytes != 0 &&
        std::ranges::find(runners_, memory, &Runner::memory) == runners_.end()) {
      enter(nullptr, *memory, [memory] {
        memory->copy(Column::words, Column::out);
        return Wide{0};
      });
    }
    enter(&contender, *memory, call->second);
  }
}

void Race::enter(const Contender* contender, Memory& memory, Call call) {
  Runner& runner = runners_.emplace_back(Runner{contender, &memory, std::move(call), 0, {}, {}});
  attempt(runner.failure, [&] {
    prepare(runner, false);
    runner.first_answer = runner.call();
  });
}

double Race::run_round() {
  const bool is_last = --rounds_left_ == 0;
  double total = 0;
  for (Runner& runner : runners_) {
    attempt(runner.failure, [&] {
      time_call(runner, is_last && runner.contender != nullptr);
      total += runner.seconds.back();
    });
  }
  return total;
}

void Race::prepare(const Runner& runner, bool wipe_outputs) const {
  for (const Output& output : subject_->outputs) {
    if (output.source) {
      runner.memory->copy(*output.source, output.column);
    } else if (wipe_outputs) {
      runner.memory->poison(output.column);
    }
  }
}

void Race::time_call(Runner& runner, bool check_outputs) {
  // A GPU that comes from idling or from another context makes the next call pay for the switch.
  if (std::exchange(last_used_, runner.memory) != runner.memory && runner.memory->is_device()) {
    prepare(runner, false);
    runner.call();
  }
  prepare(runner, check_outputs);

  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const Wide answer = runner.call();
  runner.seconds.push_back(std::chrono::duration<double>(Clock::now() - start).count());

  if (answer != runner.first_answer) throw std::runtime_error("the answer changes between calls");
  if (check_outputs) check(runner);
}

void Race::check(const Runner& runner) const {
  if (!subject_->accepts(runner.first_answer)) {
    throw std::runtime_error("wrong answer " + std::to_string(runner.first_answer));
  }
  for (const Output& output : subject_->outputs) {
    if (!output.is_right(*runner.memory)) throw std::runtime_error("wrong output");
  }
}

Standings Race::finish() const {
  Standings standings{subject_, {}, {}};
  for (const Runner& runner : runners_) {
    const bool failed = !runner.failure.empty();
    Result result{failed ? 0 : median(runner.seconds), {}, runner.failure};
    if (runner.contender != nullptr) {
      const auto& drain_scratch = runner.contender->drain_scratch;
      if (drain_scratch) result.scratch_bytes = drain_scratch();
      standings.results[runner.contender->name] = result;
    } else if (failed) {
      standings.results["plain copy"] = result;
    } else {
      standings.copy_seconds =
          std::min(result.seconds, standings.copy_seconds.value_or(result.seconds));
    }
  }
  return standings;
}

}  // namespace bench
