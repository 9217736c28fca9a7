# bolt_add_example(name source [arguments for its test...])
function(bolt_add_example name source)
  add_executable(${name} ${source})
  bolt_strict_warnings(${name})
  target_link_libraries(${name} PRIVATE Bolt::bolt)
  if(BUILD_TESTING)
    add_test(NAME ${name} COMMAND ${name} ${ARGN})
    # On a CPU device, Automatic would try none of their device code.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT BOLT_RUN_MODE=opencl)
  endif()
endfunction()

# bolt_add_kernel_example(name source [arguments...]): the tests name_opencl and name_multicore run
# it on the device and on the host back end, each in a folder of the mode's name.
function(bolt_add_kernel_example name source)
  add_executable(${name} ${source})
  bolt_strict_warnings(${name})
  target_link_libraries(${name} PRIVATE Bolt::bolt)
  if(NOT BUILD_TESTING)
    return()
  endif()
  foreach(mode opencl multicore)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${mode})
    file(MAKE_DIRECTORY ${folder})
    add_test(NAME ${name}_${mode} COMMAND ${name} ${ARGN} WORKING_DIRECTORY ${folder})
    set_tests_properties(${name}_${mode} PROPERTIES
      ENVIRONMENT "BOLT_RUN_MODE=${mode};BOLT_CACHE_DIR=" FIXTURES_SETUP ${name})
  endforeach()
endfunction()

bolt_add_example(bolt-demo demo.cpp)
bolt_add_example(saxpy saxpy.cpp)
bolt_add_example(group_by group_by.cpp 1000000)
bolt_add_example(breadth_first_search breadth_first_search.cpp 100000)

add_subdirectory(conjugate_gradient)
add_subdirectory(device_assert)
add_subdirectory(from_std)
add_subdirectory(lattice_boltzmann)
add_subdirectory(mesh)

if(BUILD_TESTING)
  set_tests_properties(saxpy PROPERTIES PASS_REGULAR_EXPRESSION "^sum = 5000000\n")
endif()
