# bolt_precompile(target headers...): parses the usual standard headers, and these, once for all of a
# target's files. scripts/lint turns this off, so a file that misses an include still fails.
function(bolt_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <functional> <map> <memory> <optional> <ranges> <span> <string>
    <unordered_map> <variant> <vector> ${ARGN})
endfunction()
