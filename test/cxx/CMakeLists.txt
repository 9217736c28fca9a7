find_package(Boost CONFIG REQUIRED)

set(BOLT_CXX ON)
set(BOLT_RANDOM_FILE_SEED 1 CACHE STRING "Seed of the first random case of a whole file")
set(BOLT_RANDOM_FILE_COUNT 30 CACHE STRING "How many of those plain_test runs")

add_executable(file_generator file_generator.cpp)
bolt_strict_warnings(file_generator)
target_link_libraries(file_generator PRIVATE Boost::headers)
target_compile_options(file_generator PRIVATE -O0)
add_custom_command(OUTPUT random_test.cpp random_first.h random_second.h
  COMMAND file_generator ${BOLT_RANDOM_FILE_SEED} ${BOLT_RANDOM_FILE_COUNT}
  DEPENDS file_generator)
# The cases do on purpose what compilers warn of.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/random_test.cpp PROPERTIES COMPILE_OPTIONS -w)

bolt_add_test(plain_test plain_test.cpp meaning_test.cpp member_test.cpp views_test.cpp
  other_unit.cpp ${CMAKE_CURRENT_BINARY_DIR}/random_test.cpp)

function(add_scanner_program name)
  add_executable(${name} ${ARGN})
  bolt_strict_warnings(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/test)
  target_link_libraries(${name} PRIVATE bolt_cxx bolt_frontend)
endfunction()

add_scanner_program(scanner_test scanner_test.cpp)
target_link_libraries(scanner_test PRIVATE GTest::gtest_main)
target_compile_options(scanner_test PRIVATE -O0)
target_compile_definitions(scanner_test PRIVATE BOLT_SAMPLE="${CMAKE_CURRENT_SOURCE_DIR}/plain_test.cpp")
add_test(NAME scanner_test COMMAND scanner_test --gtest_brief=1)

# scripts/fuzz builds this, with clang.
add_scanner_program(scanner_fuzzer EXCLUDE_FROM_ALL fuzz.cpp)
target_link_options(scanner_fuzzer PRIVATE -fsanitize=fuzzer)

if(CMAKE_CROSSCOMPILING)
  return()
endif()
add_test(NAME launcher_test COMMAND_EXPAND_LISTS
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/launcher_test $<TARGET_FILE:bolt-cxx> ${CMAKE_CXX_COMPILER}
    "-I$<JOIN:$<TARGET_PROPERTY:plain_test,INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
