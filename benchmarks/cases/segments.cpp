// The results of the algorithms over segments and bins.
#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {

void add_segment_cases(const Group& /*group*/) {}

}  // namespace bench
