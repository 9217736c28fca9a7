// Bolt 1.x's header for stable_sort.
#pragma once

#include "bolt/cl/sort.h"
