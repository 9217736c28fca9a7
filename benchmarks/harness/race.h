// Times the contenders on one case.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/case.h"
#include "harness/contender.h"

namespace bench {

struct Result {
  /// The median. Meaningless after a failure.
  double seconds = 0;
  std::optional<std::size_t> scratch_bytes;
  /// Empty if the contender ran and was right.
  std::string failure;
};

struct Standings {
  const Case* subject = nullptr;
  /// By the contender's name.
  std::map<std::string, Result> results;
  /// The fastest plain copy of one word an item, if the case is held against it.
  std::optional<double> copy_seconds;
};

/// In each round every contender makes one timed call, so that a drifting machine treats all alike.
/// One that throws or is wrong drops out, and the others go on.
class Race {
 public:
  /// Makes the first, untimed calls, which build programs and allocate.
  Race(const Case& subject, const std::vector<Contender>& contenders, int rounds);

  /// Returns the seconds that its calls took together. Answers are checked in every round, and
  /// whole outputs in the last.
  double run_round();

  Standings finish() const;

 private:
  struct Runner {
    /// Null for a memory's plain copy.
    const Contender* contender;
    Memory* memory;
    Call call;
    Wide first_answer = 0;
    std::vector<double> seconds;
    std::string failure;
  };

  void enter(const Contender* contender, Memory& memory, Call call);
  void prepare(const Runner& runner, bool wipe_outputs) const;
  void time_call(Runner& runner, bool check_outputs);
  void check(const Runner& runner) const;

  const Case* subject_;
  int rounds_left_;
  std::vector<Runner> runners_;
  const Memory* last_used_ = nullptr;
};

}  // namespace bench
