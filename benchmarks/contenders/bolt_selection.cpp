#include "contenders/bolt_calls.h"

namespace bench {

void add_selection_calls(Contender& /*c*/, const SharedControl& /*ctl*/) {}

}  // namespace bench
