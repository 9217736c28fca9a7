// Each function gives a contender, whose memory is set, the calls of one library.
#pragma once

#include "harness/contender.h"

namespace bench {

// On an OpenCL device.
void add_bolt(Contender& contender);
void add_bolt_portable(Contender& contender);
void add_boost_compute(Contender& contender);

// On the host.
void add_bolt_multicore(Contender& contender);
void add_std_serial(Contender& contender);
void add_std_parallel(Contender& contender);

// On a CUDA device.
void add_cub(Contender& contender);
void add_thrust(Contender& contender);

}  // namespace bench
