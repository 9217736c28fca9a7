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
  const Term& seed;
  const Term& out;

  /// Returns false if no tile fits.
  bool by_tiles() const {
    const Target& target = call.target();
    const std::size_t streamed = widest_array_item(in);
    if (has_form<views::RunTotals>(out)) {
      // A total shares local memory with the position of its run's end.
      const std::size_t held = item_bytes(op.parts[0]) + sizeof(cl_ushort);
      if (const auto shape = shape_for(target, Tiling::reduce_by_key, {held, streamed}, count)) {
        launch(call.program({{"reduce_by_key", {shape->name(), &in, &op, &seed, &out}}}), *shape,
               in);
        return true;
      }
    }
    const bool is_by_key = has_form<views::SegmentTotals>(out);
    const auto shape = shape_for(target, is_by_key ? Tiling::scan_by_key : Tiling::scan,
                                 {item_bytes(in), streamed}, count);
    if (!shape) return false;
    launch(call.program({{is_by_key ? "scan_by_key" : "scan_tiles",
                          {shape->name(), exclusive, &in, &op, &seed, &out}}}),
           *shape, widest_array_item(out) > 0 ? out : in);
    return true;
  }

  void launch(const Program& program, Shape shape, const Term& aligned) const {
    const auto [grid, tiles] = cut_into_tiles(count, shape, aligned);
    const Grid groups{tiles, shape.threads};
    TileStates states = TileStates::make(call, tiles, in.type->size, is_written_by(in, out));
    if (states.only_publishes) call.launch(program[0], groups, grid, states, in, op, seed, out);
    states.only_publishes = false;
    call.launch(program[0], groups, grid, states, in, op, seed, out);
  }

  void by_chunks() const {
    const Spans chunks = chunks_for(call.target(), count);
    const Term sums = scratch_term(call, *in.type, chunks.size());
    const Term& no_seed = nothing_term();
    const Program& program =
        call.program({{"reduce_chunks", {&in, &op, &no_seed, &sums}},
                      {"scan_chunks", {exclusive, &in, &op, &seed, &sums, &out}}});
    if (chunks.size() > 1)
      call.launch(program[0], {chunks.size() - 1}, chunks, in, op, no_seed, sums);
    call.launch(program[1], {chunks.size()}, chunks, in, op, seed, sums, out);
  }
};

}  // namespace

void enqueue_scan(Call& call, ScanKind kind, Index count, const Term& in, const Term& op,
                  const Term& seed, const Term& out) {
  const Scan scan{call, kind == ScanKind::exclusive ? "true" : "false", count, in, op, seed, out};
  if (!call.fitting([&] { return scan.by_tiles(); })) scan.by_chunks();
}

void on_device::scan(const Request& request, ScanKind kind, Index count, Term& in, Term& op,
                     Term& seed, Term& out) {
  if (const auto length = piece_length(request, count, {&in, &out})) {
    return in_pieces::scan(request, *length, kind, count, in, op, seed, out);
  }
  StagedCall staged(request, {{in, count}, {seed, 1}, {out, count}});
  enqueue_scan(staged.call(), kind, count, in, op, seed, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
