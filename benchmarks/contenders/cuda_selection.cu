#include "contenders/cuda_calls.h"

namespace bench {

void add_cub_selection_calls(Contender& /*c*/) {}

void add_thrust_selection_calls(Contender& /*c*/) {}

}  // namespace bench
