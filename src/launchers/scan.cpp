#include "bolt/cl/detail/shared/segments.h"
#include "execution/pieces.h"
#include "execution/staging.h"
#include "execution/terms.h"
#include "launchers/launchers.h"
#include "launchers/look_back.h"

namespace bolt::cl::detail {
namespace {

struct Scan {
  Call& call;
  std::string_view exclusive;
  Index count;
  const Term& in;
  const Term& op;
  const Term& init;
  const Term& out;

  /// Returns false if no tile fits.
  bool by_tiles() const {
    const Target& target = call.target();
    const std::size_t streamed = widest_array_item(in);
    if (has_form<views::RunTotals>(out)) {
      // A total shares local memory with the position of its run's end.
      const std::size_t held = item_bytes(op.parts[0]) + sizeof(cl_ushort);
      if (const auto policy = policy_for(target, Tiling::reduce_by_key, {held, streamed}, count)) {
        launch(call.program({{"reduce_by_key", {policy->name(), &in, &op, &init, &out}}}), *policy,
               in);
        return true;
      }
    }
    const bool is_by_key = has_form<views::SegmentTotals>(out);
    const auto policy = policy_for(target, is_by_key ? Tiling::scan_by_key : Tiling::scan,
                                   {item_bytes(in), streamed}, count);
    if (!policy) return false;
    launch(call.program({{is_by_key ? "scan_by_key" : "scan_tiles",
                          {policy->name(), exclusive, &in, &op, &init, &out}}}),
           *policy, widest_array_item(out) > 0 ? out : in);
    return true;
  }

  void launch(const Program& program, TilePolicy policy, const Term& aligned) const {
    const auto [grid, tiles] = cut_into_tiles(count, policy, aligned);
    const Grid groups{tiles, policy.threads};
    TileStates states = TileStates::make(call, tiles, in.type->size, is_written_by(in, out));
    if (states.only_publishes) call.launch(program[0], groups, grid, states, in, op, init, out);
    states.only_publishes = false;
    call.launch(program[0], groups, grid, states, in, op, init, out);
  }

  void by_chunks() const {
    const Spans chunks = chunks_for(call.target(), count);
    const Term sums = scratch_term(call, *in.type, chunks.size());
    const Term& no_init = nothing_term();
    const Program& program =
        call.program({{"reduce_chunks", {&in, &op, &no_init, &sums}},
                      {"scan_chunks", {exclusive, &in, &op, &init, &sums, &out}}});
    if (chunks.size() > 1)
      call.launch(program[0], {chunks.size() - 1}, chunks, in, op, no_init, sums);
    call.launch(program[1], {chunks.size()}, chunks, in, op, init, sums, out);
  }
};

}  // namespace

void enqueue_scan(Call& call, ScanKind kind, Index count, const Term& in, const Term& op,
                  const Term& init, const Term& out) {
  const Scan scan{call, kind == ScanKind::exclusive ? "true" : "false", count, in, op, init, out};
  if (!call.fitting([&] { return scan.by_tiles(); })) scan.by_chunks();
}

void on_device::scan(const Request& request, ScanKind kind, Index count, Term& in, Term& op,
                     Term& init, Term& out) {
  if (const auto length = piece_length(request, count, {&in, &out})) {
    return in_pieces::scan(request, *length, kind, count, in, op, init, out);
  }
  StagedCall staged(request, {{in, count}, {init, 1}, {out, count}});
  enqueue_scan(staged.call(), kind, count, in, op, init, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
