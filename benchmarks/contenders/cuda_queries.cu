#include "contenders/cuda_calls.h"

namespace bench {

void add_thrust_query_calls(Contender& /*c*/) {}

}  // namespace bench
