#include <algorithm>

#include "bolt/cl/detail/engines/scan.h"
#include "bolt/cl/detail/shared/segments.h"
#include "execution/footprint.h"
#include "execution/pieces.h"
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

  void enqueue() const {
    if (has_form<accessors::RunAggregates>(out)) {
      // An aggregate shares local memory with the position of its run's end.
      const std::size_t held = item_bytes(op.parts[0]) + sizeof(cl_ushort);
      const auto tiled = fit(Tiling::reduce_by_key, {held, widest_array_item(in)},
                             {{"reduce_by_key", {tried_policy, &in, &op, &init, &out}}});
      if (tiled) return by_tiles(*tiled, in);
    }
    const std::size_t streamed = std::max(widest_array_item(in), widest_array_item(out));
    const bool is_by_key = has_form<accessors::SegmentAggregates>(out);
    const auto tiled =
        fit(is_by_key ? Tiling::scan_by_key : Tiling::scan, {item_bytes(in), streamed},
            {{is_by_key ? "scan_by_key" : "scan_tiles",
              {tried_policy, exclusive, &in, &op, &init, &out}}});
    tiled ? by_tiles(*tiled, widest_array_item(out) > 0 ? out : in) : by_chunks();
  }

  std::optional<Tiled> fit(Tiling tiling, ItemSizes items, TileFitter::Names names) const {
    return TileFitter(call).fit(
        [&](const Target& target) { return policy_for_pass(target, tiling, items, count); }, names);
  }

  void by_tiles(const Tiled& tiled, const Term& aligned) const {
    const auto& [policy, program] = tiled;
    const auto [grid, tiles] = cut_into_tiles(count, policy, aligned);
    const Grid groups{tiles, policy.threads};
    // A scan by key widens its byte of marks to an aligned word.
    const std::size_t state_bytes =
        in.type->size + (has_form<accessors::SegmentAggregates>(out) ? 6 : 0);
    TileStates states = TileStates::make(call, tiles, state_bytes, is_written_by(in, out));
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

// A piece's aggregate cannot come from a reduction, which may reorder the operands, nor from `out`,
// which may convert it. So each piece is scanned inclusively into scratch, after its `init`.
void scan_in_pieces(const Request& request, Index length, ScanKind kind, Index count, Term& in,
                    Term& op, Term& init, Term& out) {
  StagedCall whole = stage(request, {{in, 0}, {init, 1}, {out, 0}});
  const Term carry = scratch_term(whole.call(), *in.type, 1);
  const Term aggregates = scratch_term(whole.call(), *in.type, 1 + length);
  for_each_piece(whole, length, count, in, out, [&](Piece& piece) {
    Call& call = piece.call();
    const Term& start = piece.first() == 0 ? init : carry;
    const bool exclusive = kind == ScanKind::exclusive;
    if (exclusive) enqueue_copy(call, 1, start, aggregates);
    enqueue_scan(call, ScanKind::inclusive, piece.count(), piece.in(), op, start,
                 from_position(aggregates, 1));
    enqueue_copy(call, piece.count(), from_position(aggregates, exclusive ? 0 : 1), piece.out());
    const std::size_t item = in.type->size;
    call.copy({aggregates.range.buffer, static_cast<std::size_t>(piece.count()) * item,
               carry.range.buffer, 0, item});
  });
}

}  // namespace

void enqueue_scan(Call& call, ScanKind kind, Index count, const Term& in, const Term& op,
                  const Term& init, const Term& out) {
  Scan{call, kind == ScanKind::exclusive ? "true" : "false", count, in, op, init, out}.enqueue();
}

void on_device::scan(const Request& request, ScanKind kind, Index count, Term& in, Term& op,
                     Term& init, Term& out) {
  if (const auto length = piece_length(request, count, {&in, &out})) {
    return scan_in_pieces(request, *length, kind, count, in, op, init, out);
  }
  StagedCall staged = stage(request, {{in, count}, {init, 1}, {out, count}});
  enqueue_scan(staged.call(), kind, count, in, op, init, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
