add_algorithm_test(math_tests zip_test.cpp math_test.cpp no_wait_test.cpp)

enable_language(C)
add_executable(c_test c_test.c)
set_target_properties(c_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(c_test PRIVATE
  "$<$<C_COMPILER_ID:GNU,Clang>:-Wall;-Wextra;-Wpedantic;$<$<BOOL:${BOLT_WARNINGS_AS_ERRORS}>:-Werror>>")
target_link_libraries(c_test PRIVATE Bolt::c)
add_test(NAME c_test COMMAND c_test)
# After math_tests, the driver has most of its programs in its own cache.
set_tests_properties(c_test PROPERTIES TIMEOUT 600 ENVIRONMENT BOLT_CACHE_DIR= DEPENDS math_tests)
