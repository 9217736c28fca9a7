// Apart from the group's other calls, because nvcc is slow.
#include <cuda/version>
#if CCCL_VERSION >= 3002000
#include <cub/device/device_topk.cuh>
#endif

#include "contenders/application_calls.h"
#include "contenders/cuda_calls.h"

namespace bench {

void add_thrust_application_sorts(Contender& c) {
  const Pointers at(*c.memory);
  add_application_sorts(c, cached_device, at);

#if CCCL_VERSION >= 3002000
  // Thrust has no partial sort, so its users call CUB's top-k, which leaves its items unsorted.
  namespace ex = cuda::execution;
  const int n = static_cast<int>(c.memory->data().size());
  const CubCalls add(c);
  for (const TopK& each : top_ks) {
    const int k = static_cast<int>(each.count(c.memory->data().size()));
    add(each.name, [=](void* s, std::size_t& b) {
      float* const out = at(C::out, float());
      const cudaError_t status = cub::DeviceTopK::MinKeys(
          s, b, at(C::shares, float()), out, n, k,
          ex::require(ex::determinism::not_guaranteed, ex::output_ordering::unsorted));
      if (s != nullptr) thrust::sort(cached_device(), out, out + k);
      return status;
    });
  }
#endif
}

}  // namespace bench
