add_executable(bolt-cxx bolt_cxx.cpp $<TARGET_OBJECTS:bolt_frontend>)
bolt_strict_warnings(bolt-cxx)
target_link_libraries(bolt-cxx PRIVATE bolt_cxx)
# A launcher's path is fixed before the configuration is, and an expression keeps that out of it.
set_target_properties(bolt-cxx PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}>)
bolt_use_step(${CMAKE_CURRENT_BINARY_DIR}/bolt-cxx${CMAKE_EXECUTABLE_SUFFIX} bolt-cxx)

add_executable(bolt-info bolt_info.cpp)
set_target_properties(bolt-info PROPERTIES BOLT_CXX OFF)
bolt_strict_warnings(bolt-info)
target_compile_definitions(bolt-info PRIVATE BOLT_VERSION="${PROJECT_VERSION}")
target_include_directories(bolt-info PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bolt-info PRIVATE Bolt::bolt)
