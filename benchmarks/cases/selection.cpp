// The results of the algorithms that select, partition or rank items.
#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {

void add_selection_cases(const Group& /*group*/) {}

}  // namespace bench
