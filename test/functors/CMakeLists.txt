bolt_add_test(functors_test
  binding_test.cpp
  callables_test.cpp
  clcode_test.cpp
  host_types_test.cpp
  programs_test.cpp
  second_unit.cpp
  translation_test.cpp)
target_link_libraries(functors_test PRIVATE ${CMAKE_DL_LIBS})
bolt_unity(functors_test)
set_source_files_properties(second_unit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
