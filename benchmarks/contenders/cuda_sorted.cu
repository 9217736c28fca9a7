#include "contenders/cuda_calls.h"

namespace bench {

void add_thrust_sorted_calls(Contender& /*c*/) {}

}  // namespace bench
