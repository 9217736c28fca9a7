find_package(GTest REQUIRED)

# Most tests show what a build without bolt-cxx does, or do not depend on it.
option(BOLT_CXX_IN_ALL_TESTS "Compile every test through bolt-cxx" OFF)
set(BOLT_CXX ${BOLT_CXX_IN_ALL_TESTS})

if(WIN32)
  include_directories(BEFORE SYSTEM hosts/posix)
  add_compile_definitions(_USE_MATH_DEFINES)
endif()
# Before version 20, libc++ has no `std::jthread` without this.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_compile_definitions(_LIBCPP_ENABLE_EXPERIMENTAL)
endif()

# bolt_add_test(name sources...): one GoogleTest program, run as one test. Starting a process and
# its OpenCL driver for each case would take longer than the cases.
function(bolt_add_test name)
  add_executable(${name} ${ARGN})
  bolt_strict_warnings(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/test)
  target_link_libraries(${name} PRIVATE Bolt::bolt GTest::gtest_main)
  # Optimising the tests' own code costs far more time than it saves.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  # Without the disk cache, each run tests the driver's build and leaves the user's files alone.
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT BOLT_CACHE_DIR=)
endfunction()

# Sets `variable` to a command that checks `source` as `target` would compile it, and makes no code.
function(bolt_syntax_command variable target source)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
  if(CMAKE_SYSROOT)
    list(APPEND flags --sysroot=${CMAKE_SYSROOT})
  endif()
  set(${variable} ${CMAKE_CXX_COMPILER} ${flags} -std=c++20 -fsyntax-only
    "-D$<JOIN:$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>,$<SEMICOLON>-D>"
    "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>"
    ${CMAKE_CURRENT_SOURCE_DIR}/${source} PARENT_SCOPE)
endfunction()

add_subdirectory(frontend)
add_subdirectory(layers)
add_subdirectory(library)
add_subdirectory(runtime)
add_subdirectory(support)
add_subdirectory(algorithms)
add_subdirectory(faults)
add_subdirectory(dialect)
add_subdirectory(functors)
add_subdirectory(hosts)
add_subdirectory(cxx)
add_subdirectory(observe)
add_subdirectory(kernels)
add_subdirectory(math)
add_subdirectory(manual)
add_subdirectory(interop)
if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(package)
endif()
if(TARGET Bolt::mpi)
  add_subdirectory(mpi)
endif()
