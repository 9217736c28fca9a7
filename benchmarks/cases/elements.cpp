// The results of the element-wise algorithms.
#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {

void add_element_cases(const Group& /*group*/) {}

}  // namespace bench
