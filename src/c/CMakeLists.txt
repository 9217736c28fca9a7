set(BOLT_C_REAL double CACHE STRING "The floating type of the C interface: double or float")
if(NOT BOLT_C_REAL MATCHES "^(double|float)$")
  message(FATAL_ERROR "BOLT_C_REAL is '${BOLT_C_REAL}', and must be double or float")
endif()

add_library(bolt_c math.cpp)
bolt_companion(bolt_c c)
target_compile_definitions(bolt_c PUBLIC BOLT_C_REAL=${BOLT_C_REAL})
target_link_libraries(bolt_c PUBLIC OpenCL::OpenCL PRIVATE Bolt::bolt)
# Its code only starts kernels, so more optimisation would cost build time for nothing.
target_compile_options(bolt_c PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
