// `control`: the device, run mode and options of a call.
#pragma once

#include "bolt/cl/bolt.h"
