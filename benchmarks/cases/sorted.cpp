// The results of the algorithms on sorted ranges.
#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {

void add_sorted_cases(const Group& /*group*/) {}

}  // namespace bench
