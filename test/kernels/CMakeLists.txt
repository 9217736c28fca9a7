bolt_add_test(kernels_test
  device_code_test.cpp
  launch_test.cpp
  ordering_test.cpp
  other_unit.cpp
  random_engine_test.cpp
  schema_test.cpp
  shared_memory_test.cpp
  span_test.cpp
  sub_group_test.cpp
  vec_test.cpp
  view_test.cpp)
target_link_libraries(kernels_test PRIVATE test_support)
# Errors find their line by reading __FILE__, which a compiler cache makes relative to this folder.
set_tests_properties(kernels_test PROPERTIES WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
bolt_unity(kernels_test)
set_source_files_properties(other_unit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
