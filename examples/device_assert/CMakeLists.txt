bolt_add_kernel_example(device_assert device_assert.cpp --debug)

if(BUILD_TESTING)
  add_test(NAME device_assert_off COMMAND device_assert --debug --ndebug)
  set_tests_properties(device_assert_off PROPERTIES
    ENVIRONMENT BOLT_RUN_MODE=serial FAIL_REGULAR_EXPRESSION "Asserts are on|work-item")
endif()
