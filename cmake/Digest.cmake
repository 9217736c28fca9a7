# bolt_digest(target output files...) writes `output`, which `target` can #include: a string literal
# that changes whenever one of the files does. This file is also the script that writes it.
if(CMAKE_SCRIPT_MODE_FILE)
  foreach(file IN LISTS FILES)
    file(SHA256 ${file} own)
    string(SHA256 digest "${digest}${own}")
  endforeach()
  file(WRITE ${OUTPUT} "\"${digest}\"\n")
  return()
endif()

function(bolt_digest target output)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/${output})
  add_custom_command(OUTPUT ${path} DEPENDS ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${path} "-DFILES=${ARGN}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  add_custom_target(${target}_digest DEPENDS ${path})
  add_dependencies(${target} ${target}_digest)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
