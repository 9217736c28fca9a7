// Bolt 1.x's header for stable_sort_by_key.
#pragma once

#include "bolt/cl/sort_by_key.h"
