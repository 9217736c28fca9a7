// Each function gives a contender, whose memory is set, the calls of one library.
#pragma once

#include "harness/contender.h"

namespace bench {

// On an OpenCL device.
void add_bolt(Contender& contender);
void add_bolt_portable(Contender& contender);
void add_boost_compute(Contender& contender);

// On host data. The staged ones compute on a device, and so include the transfers.
void add_bolt_automatic(Contender& contender);
void add_bolt_staged(Contender& contender);
void add_thrust_staged(Contender& contender);
void add_bolt_multicore(Contender& contender);
void add_std_serial(Contender& contender);
void add_std_parallel(Contender& contender);
void add_vqsort(Contender& contender);
void add_ips4o(Contender& contender);

// On a CUDA device.
void add_cub(Contender& contender);
void add_thrust(Contender& contender);
void add_cublas(Contender& contender);

}  // namespace bench
