// The results of the queries that stop early.
#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {

void add_query_cases(const Group& /*group*/) {}

}  // namespace bench
