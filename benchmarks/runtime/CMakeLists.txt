find_package(benchmark REQUIRED)

add_executable(bolt-runtime-benchmark launch_benchmark.cpp runtime_benchmark.cpp)
bolt_strict_warnings(bolt-runtime-benchmark)
target_include_directories(bolt-runtime-benchmark PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bolt-runtime-benchmark PRIVATE Bolt::bolt benchmark::benchmark)

add_executable(bolt-resident resident.cpp)
bolt_strict_warnings(bolt-resident)
target_link_libraries(bolt-resident PRIVATE Bolt::bolt)

if(UNIX)
  add_executable(bolt-first-call first_call.cpp)
  bolt_strict_warnings(bolt-first-call)
  target_link_libraries(bolt-first-call PRIVATE Bolt::bolt)
  set_target_properties(bolt-first-call PROPERTIES BUILD_RPATH $ORIGIN)
  # All the work that it times is in the library.
  target_compile_options(bolt-first-call PRIVATE -O0)

  add_executable(bolt-first-query first_query.cpp)
  bolt_strict_warnings(bolt-first-query)
  target_link_libraries(bolt-first-query PRIVATE Bolt::bolt)
  target_compile_options(bolt-first-query PRIVATE -O0)

  add_executable(bolt-host-share host_share.cpp)
  bolt_strict_warnings(bolt-host-share)
  target_link_libraries(bolt-host-share PRIVATE Bolt::bolt ${CMAKE_DL_LIBS})

  add_executable(bolt-translation-limits
    translation_limits.cpp ${PROJECT_SOURCE_DIR}/test/frontend/extreme_sources.cpp)
  bolt_strict_warnings(bolt-translation-limits)
  target_include_directories(bolt-translation-limits PRIVATE
    ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/test)
  target_link_libraries(bolt-translation-limits PRIVATE Bolt::bolt)
endif()
