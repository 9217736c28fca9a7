#include "algorithms/drivers.h"
#include "algorithms/staging.h"

namespace bolt::cl::detail {

void on_device::search(const Request& request, Index count, Term& in, Term& value, Term& less,
                       Term& out) {
  StagedCall staged(request, {{in, count}, {out, 1}});
  Call& call = staged.call();
  // A core has no use for more probes than a binary search makes.
  const Shape shape{call.target().strategy == Strategy::cpu ? 1 : plain_group_size(call.target()),
                    1, 1};
  call.launch(call.program({{"search_sorted", {shape.name(), &in, &value, &less, &out}}})[0],
              {1, shape.threads}, count, in, value, less, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
