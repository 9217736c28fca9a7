cmake_minimum_required(VERSION 3.22)
project(Consumer LANGUAGES CXX)

find_package(Bolt 2 REQUIRED)
add_library(program OBJECT main.cpp)
target_link_libraries(program PUBLIC Bolt::bolt)
target_compile_options(program PRIVATE -Wall -Wextra -Werror)
add_executable(by_target old_binding.cpp)
target_link_libraries(by_target PRIVATE program)

# The step comes through a library, too.
add_library(with_bolt INTERFACE)
target_link_libraries(with_bolt INTERFACE $<BUILD_INTERFACE:Bolt::bolt>)
add_executable(plain_lambda plain_lambda.cpp)
target_link_libraries(plain_lambda PRIVATE with_bolt)

# As a build written for Bolt 1.x has it.
unset(BOLT_INCLUDE_DIRS)
unset(BOLT_LIBRARIES)
find_package(BOLT 1.3 REQUIRED)
find_file(forwarder CL/cl.hpp PATHS ${BOLT_INCLUDE_DIRS} NO_DEFAULT_PATH REQUIRED)
add_executable(by_variables old_binding.cpp $<TARGET_OBJECTS:program>)
target_include_directories(by_variables PRIVATE ${BOLT_INCLUDE_DIRS})
target_link_libraries(by_variables PRIVATE ${BOLT_LIBRARIES})

find_package(Bolt 2 REQUIRED OPTIONAL_COMPONENTS mpi)
add_executable(companions companions.cpp)
target_link_libraries(companions PRIVATE Bolt::c $<TARGET_NAME_IF_EXISTS:Bolt::mpi>)
target_compile_definitions(companions PRIVATE $<$<TARGET_EXISTS:Bolt::mpi>:WITH_MPI>)
