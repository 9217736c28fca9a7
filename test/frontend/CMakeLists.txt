# The front end alone: no OpenCL. test/dialect compares its output's meaning with the host's.
add_executable(frontend_tests
  budgets_test.cpp
  characters_test.cpp
  constants_test.cpp
  extreme_sources.cpp
  hazards_test.cpp
  hidden_arguments_test.cpp
  hosts_test.cpp
  kernels_test.cpp
  lowering_test.cpp
  prelude_test.cpp
  preprocessor_test.cpp
  refusals_test.cpp
  sort_keys_test.cpp
  translating.cpp)
bolt_strict_warnings(frontend_tests)
target_link_libraries(frontend_tests PRIVATE bolt_frontend GTest::gtest_main)
target_compile_options(frontend_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
target_compile_definitions(frontend_tests PRIVATE BOLT_HOST_FACTS="${CMAKE_CURRENT_SOURCE_DIR}/hosts.inc")
add_test(NAME frontend_tests COMMAND frontend_tests --gtest_brief=1)
bolt_unity(frontend_tests)

# scripts/fuzz builds this, with clang.
add_executable(frontend_fuzzer EXCLUDE_FROM_ALL fuzz.cpp)
bolt_strict_warnings(frontend_fuzzer)
target_link_libraries(frontend_fuzzer PRIVATE bolt_frontend)
target_link_options(frontend_fuzzer PRIVATE -fsanitize=fuzzer)
