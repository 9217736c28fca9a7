add_executable(mpi_tests mpi_test.cpp)
bolt_strict_warnings(mpi_tests)
target_link_libraries(mpi_tests PRIVATE Bolt::mpi test_support)
target_compile_options(mpi_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
foreach(ranks 1 2 3)
  bolt_add_mpi_test(mpi_tests_${ranks} ${ranks} $<TARGET_FILE:mpi_tests> --gtest_brief=1)
endforeach()
# The first run leaves its programs in the driver's cache, so that ranks need not each build them.
set_tests_properties(mpi_tests_2 mpi_tests_3 PROPERTIES DEPENDS mpi_tests_1)
