# One program three times. Each prints its results, and its times on standard error.
find_package(TBB CONFIG REQUIRED)

foreach(form std bolt macros)
  add_executable(swarm_${form} with_${form}.cpp)
  bolt_strict_warnings(swarm_${form})
  # The device fuses no multiplication with an addition either.
  target_compile_options(swarm_${form} PRIVATE -ffp-contract=off)
endforeach()
target_link_libraries(swarm_std PRIVATE TBB::tbb)
target_link_libraries(swarm_bolt PRIVATE Bolt::bolt)
target_link_libraries(swarm_macros PRIVATE Bolt::bolt)

if(BUILD_TESTING)
  add_test(NAME from_std COMMAND ${CMAKE_COMMAND} -DPROGRAMS=$<TARGET_FILE_DIR:swarm_std>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake)
endif()
