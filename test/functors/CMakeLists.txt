bolt_add_test(functors_test
  callables_test.cpp
  clcode_test.cpp
  programs_test.cpp
  second_unit.cpp
  translation_test.cpp)
target_link_libraries(functors_test PRIVATE ${CMAKE_DL_LIBS})
bolt_precompile(functors_test <gtest/gtest.h> <bolt/cl/detail/opencl.h>)
