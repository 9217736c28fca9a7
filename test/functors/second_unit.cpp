#include "functors/every_macro.h"

std::string prepare_in_second_unit() {
  BOLT_ADD_DEPENDENCY(UsesAll, TripleTag)
  BOLT_ADD_DEPENDENCY(UsesAll, HalveTag);
  return ClCode<UsesAll>::get();
}
