#include <bit>

#include "bolt/cl/detail/engines/find.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {

void on_device::find(const Request& request, Index count, Term& tests, const Term& answer,
                     Term& out) {
  StagedCall staged = stage(request, {{tests, count}, {out, 1}});
  Call& call = staged.call();
  const auto tiled = TileFitter(call).fit(
      Tiling::find, {item_bytes(tests), widest_array_item(tests)},
      {{"start_find", {}}, {"find_tiles", {tried_policy, &tests, &answer, &out}}});
  const Program& program =
      tiled ? tiled->program
            : call.program({{"start_find", {}}, {"find_chunks", {&tests, &answer, &out}}});

  cl_mem best = call.scratch(2, sizeof(cl_uint));
  call.launch(program[0], {1}, best);
  const auto shift = static_cast<cl_int>(std::bit_width(static_cast<std::size_t>(count) >> 31));
  if (tiled) {
    call.launch(program[1], tiled->looping_over(count), count, is_aligned(tests), tests, best,
                shift, answer, out);
  } else {
    const Spans chunks = chunks_for(call.target(), count);
    call.launch(program[1], {chunks.size()}, count, chunks, tests, best, shift, answer, out);
  }
  staged.finish();
}

}  // namespace bolt::cl::detail
