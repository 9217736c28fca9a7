cmake_minimum_required(VERSION 3.22)
project(Bolt VERSION 2.0.0 LANGUAGES CXX
        DESCRIPTION "STL-style parallel algorithms for any OpenCL device")

option(BOLT_BUILD_BENCHMARKS "Build Bolt's benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(BOLT_BUILD_EXAMPLES "Build Bolt's examples" ${PROJECT_IS_TOP_LEVEL})

# These belong to the whole build, so a project that includes Bolt keeps its own.
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build Bolt's tests" ON)
  option(BUILD_SHARED_LIBS "Build Bolt as a shared library" OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(cmake/Mpi.cmake)
include(cmake/Step.cmake)
include(cmake/Unity.cmake)
include(cmake/Warnings.cmake)

# How a library's search path names the folder that the library is in.
if(APPLE)
  set(own_folder @loader_path)
else()
  set(own_folder $ORIGIN)
endif()

add_subdirectory(src)
add_subdirectory(tools)
include(cmake/Install.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()

if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(test)
endif()

if(BOLT_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
  add_subdirectory(benchmarks/runtime)
endif()

if(BOLT_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
