// The cases. To add one, state its result in cases.cpp and give each library a line in contenders/.
#pragma once

#include <vector>

#include "harness/case.h"

namespace bench {

/// The group `core` has the algorithms that exercise an engine directly, `derived` those that are
/// built on them, and `keys` the sort again with other distributions and types of key.
std::vector<Case> all_cases(const Data& data);

/// The group `math`: every unmasked operation of bolt/cl/math.h, on doubles.
void add_math_cases(std::vector<Case>& cases, const Data& data);

}  // namespace bench
