// Bolt 1.x's header for max_element.
#pragma once

#include "bolt/cl/min_element.h"
