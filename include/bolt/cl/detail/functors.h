// The function objects of functional.h, each with its source as a string such as `plusFunctor`.
#pragma once

#include <string>

#include "bolt/cl/clcode.h"
#include "bolt/cl/detail/shared/functors.h"

// Every program holds these already, so the guard makes the strings safe to pass as code.
#define BOLT_DETAIL_FUNCTOR_SOURCE(name, ...) \
  inline const std::string name##Functor =    \
      "\n#ifndef BOLT_ON_DEVICE\nnamespace bolt { namespace cl { " STRINGIFY_CODE(               \
          BOLT_DETAIL_FUNCTOR(name, __VA_ARGS__)) " }}\n#endif\n";

namespace bolt::cl {
BOLT_DETAIL_FOR_EACH_FUNCTOR(BOLT_DETAIL_FUNCTOR_SOURCE)
}  // namespace bolt::cl

#undef BOLT_DETAIL_FUNCTOR_SOURCE
