# The front end is a target of its own so that it cannot come to depend on OpenCL.
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(bolt_frontend OBJECT ${sources})
set_target_properties(bolt_frontend PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(bolt_frontend PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
bolt_strict_warnings(bolt_frontend)
bolt_unity_by_folder(bolt_frontend)
# Nodes live in an arena, but GCC takes one that is made from a temporary list to die with the list.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  target_compile_options(bolt_frontend PRIVATE -Wno-dangling-reference)
endif()
# Every program gets the first two. Each of the others comes after those that it includes.
set(headers
  macros globals cstdint cmath move minmax iterator bit type_transformations type_traits concepts
  limits numbers compare sequences pair tuple array optional complex functional algorithm initializer_list
  span atomic)
list(TRANSFORM headers REPLACE ".+" "src/frontend/prelude/\\0.cl")
bolt_embed(bolt_frontend prelude.inc ${headers})
bolt_embed(bolt_frontend logging.inc src/frontend/log_layout.h src/frontend/logging.cl)
