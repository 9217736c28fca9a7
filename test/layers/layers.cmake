# Fails unless, in the tree at ROOT, includes point only downward and only kernels/arch has `asm`.
cmake_minimum_required(VERSION 3.22)

# layers(folder prefix layers...): the folder's own folders, from the bottom up. `prefix` is how an
# #include names the folder. Files that lie loose in it are below all layers.
function(layers folder prefix)
  file(GLOB_RECURSE files RELATIVE ${ROOT}/${folder} ${ROOT}/${folder}/*)
  foreach(file IN LISTS files)
    set(height -1)
    if(file MATCHES "^([^/]+)/")
      list(FIND ARGN ${CMAKE_MATCH_1} height)
      if(height EQUAL -1)
        message(SEND_ERROR "${folder}/${file} is in no layer")
      endif()
    endif()
    file(STRINGS ${ROOT}/${folder}/${file} lines REGEX "^ *# *include *[\"<]")
    foreach(line IN LISTS lines)
      if(line MATCHES "\\.\\./")
        message(SEND_ERROR "${folder}/${file} includes by a relative path")
      elseif(line MATCHES "[\"<]${prefix}([^/]+)/")
        list(FIND ARGN ${CMAKE_MATCH_1} included)
        if(included GREATER height)
          message(SEND_ERROR "${folder}/${file} includes upward: ${line}")
        endif()
      endif()
    endforeach()
  endforeach()
endfunction()

layers(src ""
  system frontend observe host runtime support programs cxx execution launchers dispatch user_kernels c mpi)
layers(include/bolt/cl/detail bolt/cl/detail/
  kernels shared source container erasure call accessors host engines ranges math)
layers(kernels kernels/ arch thread subgroup group grid device user)

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/kernels/* ${ROOT}/include/bolt/cl/detail/shared/*)
foreach(file IN LISTS files)
  file(READ ${ROOT}/${file} text)
  string(REGEX REPLACE "//[^\n]*" "" code "${text}")
  if(NOT file MATCHES "^kernels/arch/" AND code MATCHES "[^A-Za-z0-9_](asm|__asm|__asm__)[^A-Za-z0-9_]")
    message(SEND_ERROR "${file} has asm")
  endif()
  # Users' kernels stand apart, so that they lex none of the library's tile code.
  if(file MATCHES "^kernels/user/" AND code MATCHES "include \"kernels/(thread|subgroup|group|grid|device)/")
    message(SEND_ERROR "${file} includes a level")
  endif()
endforeach()
