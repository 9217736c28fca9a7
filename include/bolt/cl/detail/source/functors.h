// The function objects of functional.h, each with its source as a string such as `plusFunctor`.
#pragma once

#include <string>

#include "bolt/cl/clcode.h"
#include "bolt/cl/detail/shared/functors.h"

// Every program holds these already, so the guard makes the strings safe to pass as code.
#define BOLT_DETAIL_FUNCTOR_TEXT(...) \
  "\n#ifndef BOLT_ON_DEVICE\nnamespace bolt { namespace cl { " STRINGIFY_CODE(BOLT_DETAIL_FUNCTOR(__VA_ARGS__)) " }}\n#endif\n"

// The specialisation is partial, so that programs can still make their own.
#define BOLT_DETAIL_FUNCTOR_SOURCE(name, ...)                                                  \
  namespace bolt::cl {                                                                         \
  inline const std::string name##Functor = BOLT_DETAIL_FUNCTOR_TEXT(name, __VA_ARGS__);        \
  }                                                                                            \
  template <class T>                                                                           \
  struct ClCode<bolt::cl::name<T>> : bolt::cl::detail::CodeTraits<ClCode<bolt::cl::name<T>>> { \
    static bolt::cl::detail::Code definition() {                                               \
      return {BOLT_DETAIL_FUNCTOR_TEXT(name, __VA_ARGS__)};                                    \
    }                                                                                          \
  };

BOLT_DETAIL_FOR_EACH_FUNCTOR(BOLT_DETAIL_FUNCTOR_SOURCE)

#undef BOLT_DETAIL_FUNCTOR_TEXT
#undef BOLT_DETAIL_FUNCTOR_SOURCE
