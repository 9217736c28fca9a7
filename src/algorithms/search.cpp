#include "algorithms/drivers.h"
#include "algorithms/staging.h"

namespace bolt::cl::detail {

void on_device::search(const Request& request, Index count, Term& in, Term& value, Term& question,
                       Term& out) {
  StagedCall staged(request, {{in, count}, {out, 1}});
  Call& call = staged.call();
  // A core has no use for more probes than a binary search makes.
  const Shape shape{call.target().strategy == Strategy::cpu ? 1 : plain_group_size(call.target()),
                    1, 1};
  call.launch(call.program({{"search_sorted", {shape.name(), &in, &value, &question, &out}}})[0],
              {1, shape.threads}, count, in, value, question, out);
  staged.finish();
}

void on_device::search_each(const Request& request, Index count, Term& in, Index value_count,
                            Term& values, Term& question, Term& out) {
  StagedCall staged(request, {{in, count}, {values, value_count}, {out, value_count}});
  Call& call = staged.call();
  call.launch(call.program({{"search_each", {&in, &values, &question, &out}}})[0],
              Grid::covering(value_count, plain_group_size(call.target())), count, in, value_count,
              values, question, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
