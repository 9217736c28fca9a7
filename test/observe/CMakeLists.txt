add_algorithm_test(observe_tests
  assert_test.cpp command_line_test.cpp indices_test.cpp kernel_test.cpp
  print_test.cpp profile_test.cpp)
target_compile_definitions(observe_tests PRIVATE BOOST_BIND_GLOBAL_PLACEHOLDERS BOOST_NO_CXX98_FUNCTION_BASE=)
