// Takes the place of the CUDA files in a build without nvcc.
#include "contenders/contenders.h"
#include "harness/memories.h"

namespace bench {

std::unique_ptr<Memory> make_cuda_memory(const Data& /*data*/) { return nullptr; }
bool has_cuda_device() { return false; }
void add_thrust_staged(Contender& /*contender*/) {}
void add_cub(Contender& /*contender*/) {}
void add_thrust(Contender& /*contender*/) {}
void add_cublas(Contender& /*contender*/) {}

}  // namespace bench
