# The port differs only in namespaces and containers, and gives the same results on the device.
foreach(form std bolt)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/with_${form}.cpp text)
  string(REGEX REPLACE "#include <[^>]*>|std::execution::par_unseq,|std::|bolt::cl::|device_|[ \n]" ""
         text_${form} "${text}")
endforeach()
if(NOT text_std STREQUAL text_bolt)
  message(FATAL_ERROR "with_bolt.cpp differs from with_std.cpp in more than names")
endif()

set(ENV{BOLT_RUN_MODE} opencl)
set(ENV{BOLT_CACHE_DIR} "")
foreach(form std bolt macros)
  execute_process(COMMAND ${PROGRAMS}/swarm_${form} 100000 OUTPUT_VARIABLE results_${form}
                  COMMAND_ERROR_IS_FATAL ANY)
  if(NOT results_${form} MATCHES "^[1-9]" OR NOT results_${form} STREQUAL results_std)
    message(FATAL_ERROR "std:: gives ${results_std}but swarm_${form} gives ${results_${form}}")
  endif()
endforeach()
