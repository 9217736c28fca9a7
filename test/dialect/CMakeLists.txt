# Tests by difference: the same text runs through the host compiler and on the device.
set(BOLT_RANDOM_FUNCTOR_SEED 1 CACHE STRING "Seed of the first random functor")
set(BOLT_RANDOM_FUNCTOR_COUNT 200 CACHE STRING "How many random functors dialect_test runs")

add_executable(functor_generator
  generator/declarations.cpp
  generator/expressions.cpp
  generator/generator.cpp
  generator/hierarchies.cpp
  generator/library.cpp
  generator/main.cpp
  generator/records.cpp
  generator/statements.cpp
  generator/templates.cpp
  generator/values.cpp)
bolt_strict_warnings(functor_generator)
bolt_unity(functor_generator)
target_include_directories(functor_generator PRIVATE ${PROJECT_SOURCE_DIR}/test)
target_compile_options(functor_generator PRIVATE -O0)

add_custom_command(OUTPUT random.inc
  COMMAND functor_generator ${BOLT_RANDOM_FUNCTOR_SEED} ${BOLT_RANDOM_FUNCTOR_COUNT} > random.inc
  DEPENDS functor_generator)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS probe.h)
file(READ probe.h probe_text)
file(CONFIGURE OUTPUT probe_text.h @ONLY
  CONTENT "inline constexpr const char* probe_text = R\"text(@probe_text@)text\";\n")

# add_suites(test name files...): a suite for each file of cases. They are compiled as one source,
# name.cpp, so the names of their cases must differ.
function(add_suites test name)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set(files ${ARGN})
  list(TRANSFORM files REPLACE "^cases/" ${CMAKE_CURRENT_SOURCE_DIR}/cases/)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} "-DCASES=${files}" -DOUTPUT=${source}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_suite.cmake
    DEPENDS ${files} embed_suite.cmake VERBATIM)
  target_sources(${test} PRIVATE ${source})
  # The cases do on purpose what compilers warn of.
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-w;-Wno-parentheses;-ffp-contract=off")
endfunction()

# add_difference_test(name files...): a test program for these files of cases.
function(add_difference_test name)
  bolt_add_test(${name} suite.cpp)
  add_suites(${name} ${name}_cases ${ARGN})
  target_compile_definitions(${name} PRIVATE CL_TARGET_OPENCL_VERSION=120)
  target_include_directories(${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_difference_test(dialect_test
  cases/arithmetic.inc
  cases/bolt1.inc
  cases/characters.inc
  cases/classes.inc
  cases/inheritance.inc
  cases/lambdas.inc
  cases/modern.inc
  cases/names.inc
  cases/overloads.inc
  cases/probing.inc
  cases/references.inc
  cases/standard.inc
  cases/statements.inc
  cases/templates.inc)
add_suites(dialect_test dialect_test_random ${CMAKE_CURRENT_BINARY_DIR}/random.inc)
target_sources(dialect_test PRIVATE items_test.cpp)
# g++ 12 sees an overflow in a few constant expressions that have none, such as seed 1454's.
set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/dialect_test_random.cpp APPEND
  PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fpermissive>)

# Every constant and function of the prelude, through the driver.
add_difference_test(prelude_test cases/prelude_math.inc cases/prelude_names.inc)
target_sources(prelude_test PRIVATE prelude_coverage_test.cpp)
target_compile_definitions(prelude_test PRIVATE BOLT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_difference_test(unsigned_char_test cases/characters.inc)
target_compile_options(unsigned_char_test PRIVATE -funsigned-char)
