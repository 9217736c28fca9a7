# bolt_precompile(target headers...): parses the usual standard headers, and these, once for all of a
# target's files. scripts/lint goes without, so a file that misses an include still fails.
# Only .ci/run turns it on: GCC forgets the standard library's own diagnostic pragmas in a
# precompiled header, and then warns falsely at -O3.
function(bolt_precompile target)
  if(NOT BOLT_PRECOMPILE)
    return()
  endif()
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <functional> <map> <memory> <optional> <ranges> <span> <string>
    <unordered_map> <variant> <vector> ${ARGN})
endfunction()
