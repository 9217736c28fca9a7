// Several stages in one launch, each of which needs all of the one before. Groups take their work
// by ticket, and so wait only for groups that have started. The device must promise forward
// progress.

#include "kernels/grid/state.cl"

namespace bolt::kernels {

struct Turn {
  int stage;
  /// The group's number in that stage.
  int group;
};

/// Lives in local memory. Every work-item makes each call.
struct Stages {
  int ticket;

  /// Waits for the earlier stages. `plan.groups(stage)` tells how many groups a stage has.
  template <class Plan>
  Turn enter(GridState state, const Plan& plan) {
    if (thread_id() == 0) ticket = state.take_ticket();
    sync_group();
    Turn turn{0, ticket};
    while (turn.group >= plan.groups(turn.stage)) turn.group -= plan.groups(turn.stage++);
    if (thread_id() == 0 && turn.stage > 0) {
      while (arch::load_relaxed(state.arrivals()) < ticket - turn.group) continue;
      arch::fence();
    }
    sync_group_globally();
    return turn;
  }

  void leave(GridState state, bool is_awaited) const {
    sync_group_globally();
    if (thread_id() > 0) return;
    if (is_awaited) arch::fence();
    state.arrives_last();
  }
};

}  // namespace bolt::kernels
