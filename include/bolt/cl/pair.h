// `pair`, `make_pair`, `get`, `tuple_element` and `tuple_size`, for the host and the device.
#pragma once

#include "bolt/cl/detail/shared/pair.h"
