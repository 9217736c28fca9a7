bolt_add_test(runtime_test
  bolt_header_test.cpp
  buffer_pool_test.cpp
  coherence_test.cpp
  control_test.cpp
  costs_test.cpp
  device_iterator_test.cpp
  device_vector_test.cpp
  disk_cache_test.cpp
  driver_spy.cpp
  environment_test.cpp
  owning_elements_test.cpp
  pinned_transfer_test.cpp
  standard_algorithms_test.cpp
  support.cpp
  support_headers_test.cpp
  vector_pool_test.cpp
  wide_text_test.cpp)
target_link_libraries(runtime_test PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(runtime_test PRIVATE ${PROJECT_SOURCE_DIR}) # for kernels/grid/plans.h
bolt_unity(runtime_test)
set_source_files_properties(wide_text_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

bolt_syntax_command(compile runtime_test owning_elements_test.cpp)
add_test(NAME owning_elements_test COMMAND ${compile} -DOWNING COMMAND_EXPAND_LISTS)
set_tests_properties(owning_elements_test PROPERTIES PASS_REGULAR_EXPRESSION "member that owns memory")
