// Bolt's function objects, for the host and the device. The standard's work just as well.
#pragma once

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/source/functors.h"
