# The build step. Like the front end it needs no OpenCL, so it is ready before the library is.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(shared declarations host_text library_files scopes)
list(TRANSFORM shared REPLACE ".+" "../programs/\\0.cpp")
add_library(bolt_cxx OBJECT ${sources} ${shared})
target_include_directories(bolt_cxx
  PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/../programs)
target_link_libraries(bolt_cxx PUBLIC Boost::headers Threads::Threads)
bolt_strict_warnings(bolt_cxx)
bolt_unity_by_folder(bolt_cxx)
# It runs for each of the user's files, in a debug build too.
target_compile_options(bolt_cxx PRIVATE $<$<AND:$<CONFIG:Debug,>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
