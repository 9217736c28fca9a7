# A program that builds Bolt itself: from the folder BOLT_FOLDER, or else the commit BOLT_COMMIT at BOLT_URL.
cmake_minimum_required(VERSION 3.22)
project(Subproject LANGUAGES CXX)

if(BOLT_FOLDER)
  add_subdirectory(${BOLT_FOLDER} bolt)
else()
  include(FetchContent)
  FetchContent_Declare(Bolt GIT_REPOSITORY ${BOLT_URL} GIT_TAG ${BOLT_COMMIT})
  FetchContent_MakeAvailable(Bolt)
endif()

if(TARGET frontend_tests OR TARGET bolt-demo OR TARGET bolt-benchmark OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "Bolt brought its tests, examples, benchmarks or build type along")
endif()

add_executable(program ../consumer/main.cpp ../consumer/old_binding.cpp)
target_link_libraries(program PRIVATE Bolt::bolt)

add_executable(plain_lambda ../consumer/plain_lambda.cpp)
target_link_libraries(plain_lambda PRIVATE Bolt::bolt)
