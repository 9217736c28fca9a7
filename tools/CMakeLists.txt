add_executable(bolt-cxx bolt_cxx.cpp $<TARGET_OBJECTS:bolt_frontend>)
bolt_strict_warnings(bolt-cxx)
target_link_libraries(bolt-cxx PRIVATE bolt_cxx)
# A launcher's path is fixed before the configuration is, and an expression keeps that out of it.
set_target_properties(bolt-cxx PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}>)
bolt_use_step(${CMAKE_CURRENT_BINARY_DIR}/bolt-cxx${CMAKE_EXECUTABLE_SUFFIX} bolt-cxx)

add_library(bolt_trials OBJECT info/check.cpp info/trial.cpp info/tune.cpp info/workloads.cpp)
set_target_properties(bolt_trials PROPERTIES BOLT_CXX OFF)
bolt_strict_warnings(bolt_trials)
bolt_unity(bolt_trials)
target_compile_definitions(bolt_trials PRIVATE BOLT_VERSION="${PROJECT_VERSION}"
  BOLT_BUILT_WITH="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} for ${CMAKE_SYSTEM_NAME} on ${CMAKE_SYSTEM_PROCESSOR}")
target_include_directories(bolt_trials PUBLIC . ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bolt_trials PUBLIC Bolt::bolt)
# Optimising the host paths of so many algorithms would take minutes, and none of them runs.
set_source_files_properties(info/workloads.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)

add_executable(bolt-info bolt_info.cpp)
set_target_properties(bolt-info PROPERTIES BOLT_CXX OFF)
bolt_strict_warnings(bolt-info)
target_compile_definitions(bolt-info PRIVATE BOLT_VERSION="${PROJECT_VERSION}")
target_link_libraries(bolt-info PRIVATE bolt_trials)
