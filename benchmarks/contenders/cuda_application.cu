#include <cub/device/device_histogram.cuh>

#include "contenders/application_calls.h"
#include "contenders/cuda_calls.h"

namespace bench {

void add_thrust_application_passes(Contender& c) {
  const Pointers at(*c.memory);
  add_application_passes(c, cached_device, at);

  // Thrust has no histogram, so its users call CUB's.
  const int n = static_cast<int>(c.memory->data().size());
  const CubCalls add(c);
  add("histogram_bytes", [=](void* s, std::size_t& b) {
    return cub::DeviceHistogram::HistogramEven(s, b, at(C::text, Byte()), at(C::out),
                                               histogram_bins + 1, 0, histogram_bins, n);
  });
}

}  // namespace bench
