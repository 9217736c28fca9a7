#include <bit>

#include "bolt/cl/detail/engines/find.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {

void on_device::find(const Request& request, Index count, Term& tests, const Term& answer,
                     Term& out) {
  StagedCall staged = stage(request, {{tests, count}, {out, 1}});
  Call& call = staged.call();
  const auto tiled =
      TileFitter(call).fit(Tiling::find, {item_bytes(tests), widest_array_item(tests)},
                           {{"find_tiles", {tried_policy, &tests, &answer, &out}}});
  const auto shift = static_cast<cl_int>(std::bit_width(static_cast<std::size_t>(count) >> 31));
  if (tiled) {
    call.launch(tiled->program[0], tiled->looping_over(count), count, is_aligned(tests), tests,
                call.grid_state(2, 0), shift, answer, out);
  } else {
    const Program& program = call.program({{"find_chunks", {&tests, &answer, &out}}});
    const Spans chunks = chunks_for(call.target(), count);
    call.launch(program[0], {chunks.size()}, count, chunks, tests, call.grid_state(2, 0), shift,
                answer, out);
  }
  staged.finish();
}

}  // namespace bolt::cl::detail
