#include "contenders/cuda_calls.h"

namespace bench {

void add_cub_segment_calls(Contender& /*c*/) {}

}  // namespace bench
