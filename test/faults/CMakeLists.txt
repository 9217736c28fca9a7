bolt_add_test(fault_tests builds_test.cpp execution_test.cpp failing_driver.cpp fallback_test.cpp
  faults_test.cpp long_tiles_test.cpp narrow_kernels_test.cpp other_devices_test.cpp
  strict_drivers_test.cpp warm_calls_test.cpp)
if(UNIX)
  target_sources(fault_tests PRIVATE process_test.cpp)
endif()
# Its reference is the C library, which must be accurate and have a wide `long double`.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_sources(fault_tests PRIVATE own_math_test.cpp)
endif()
bolt_unity(fault_tests)
target_include_directories(fault_tests PRIVATE ${PROJECT_SOURCE_DIR}) # for kernels/grid/plans.h
target_link_libraries(fault_tests PRIVATE bolt_trials test_support ${CMAKE_DL_LIBS})

add_test(NAME million_calls CONFIGURATIONS Large
  COMMAND fault_tests --gtest_also_run_disabled_tests --gtest_filter=*Million*/own_device)
set_tests_properties(million_calls PROPERTIES LABELS large)
