#include "algorithms/drivers.h"
#include "algorithms/pieces.h"
#include "algorithms/staging.h"
#include "algorithms/terms.h"
#include "bolt/cl/detail/shared/segments.h"

namespace bolt::cl::detail {
namespace {

constexpr Index lone_group_tiles = 2;

struct Scan {
  Call& call;
  std::string_view exclusive;
  Index count;
  const Term& in;
  const Term& op;
  const Term& seed;
  const Term& out;

  bool aligned() const { return is_aligned(in) && is_aligned(out); }

  Term totals(Spans spans) const { return scratch_term(call, *in.type, spans.size()); }

  /// The by-key outputs have kernels that hold their values without the marks.
  std::optional<Shape> single_pass_shape() const {
    const Target& target = call.target();
    const std::size_t streamed = widest_array_item(in);
    if (has_form<views::SegmentTotals>(out)) {
      return shape_for(target, Tiling::scan_runs, {item_bytes(op.parts[0]), streamed});
    }
    if (has_form<views::RunTotals>(out)) {
      return shape_for(target, Tiling::reduce_runs, {item_bytes(op.parts[0]), streamed});
    }
    return shape_for(target, Tiling::scan_single_pass, {item_bytes(in), streamed});
  }

  void in_a_single_pass(Shape shape) const {
    const Program& program =
        call.program({{"scan_single_pass", {shape.name(), exclusive, &in, &op, &seed, &out}}});
    const Spans rest{count % shape.tile(), shape.threads * shape.packet};
    const Index tiles = count / shape.tile() + rest.size();
    cl_mem states = look_back_states(call, tiles, in.type->size);
    call.launch(program[0], {tiles, shape.threads}, count, aligned(), in, op, seed, states, out);
  }

  void by_spans(Shape shape, Spans spans) const {
    const Term sums = totals(spans);
    const std::string name = shape.name();
    const Program& program =
        call.program({{"total_spans", {name, &in, &op, &sums}},
                      {"scan_spans", {name, exclusive, &in, &op, &seed, &sums, &out}}});
    if (spans.size() > 1) {
      call.launch(program[0], {spans.size() - 1, shape.threads}, spans, is_aligned(in), in, op,
                  sums);
    }
    call.launch(program[1], {spans.size(), shape.threads}, spans, aligned(), in, op, seed, sums,
                out);
  }

  void by_chunks() const {
    const Spans chunks = chunks_for(call.target(), count);
    const Term sums = totals(chunks);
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

cl_mem look_back_states(Call& call, Index tiles, std::size_t total_bytes) {
  const Index words_per_state = Spans{static_cast<Index>(total_bytes), sizeof(cl_uint)}.size();
  return call.zeroed_scratch(2 + tiles * words_per_state, sizeof(cl_ulong));
}

void enqueue_scan(Call& call, ScanKind kind, Index count, const Term& in, const Term& op,
                  const Term& seed, const Term& out) {
  const Scan scan{call, kind == ScanKind::exclusive ? "true" : "false", count, in, op, seed, out};
  const ItemSizes sizes{item_bytes(in), widest_array_item(in)};
  call.fitting([&] {
    const std::optional<Shape> portable = shape_for(call.target(), Tiling::scan_spans, sizes);
    // One group is done with so few tiles before a second launch, or clearing, could be.
    if (portable && count <= lone_group_tiles * portable->tile()) {
      return scan.by_spans(*portable, {count, count});
    }
    // Look-back groups the operands by how the tiles happen to be timed.
    if (!call.request().ctl.getDeterministic()) {
      if (const auto shape = scan.single_pass_shape()) return scan.in_a_single_pass(*shape);
    }
    if (portable) return scan.by_spans(*portable, portable->spans(count));
    scan.by_chunks();
  });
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
