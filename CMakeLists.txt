cmake_minimum_required(VERSION 3.22)
project(Bolt VERSION 2.0.0 LANGUAGES CXX
        DESCRIPTION "STL-style parallel algorithms for any OpenCL device")

option(BUILD_TESTING "Build Bolt's tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Warnings.cmake)

add_subdirectory(src)

if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(test)
endif()
