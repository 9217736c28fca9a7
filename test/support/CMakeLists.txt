# Tests are not optimised, so whatever touches every item and needs no template lives here.
add_library(test_support STATIC backends.cpp data.cpp guarded.cpp sizes.cpp)
bolt_strict_warnings(test_support)
bolt_unity(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/test)
target_include_directories(test_support PRIVATE ${PROJECT_SOURCE_DIR}) # for kernels/grid/plans.h
target_link_libraries(test_support PUBLIC Bolt::bolt GTest::gtest)
set_source_files_properties(data.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O2>)
