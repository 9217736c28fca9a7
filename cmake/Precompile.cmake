# bolt_precompile(target): parses the usual standard headers once, for a target whose files cannot be
# joined. scripts/lint goes without, so a file that misses an include still fails.
# Only builds below -O3 turn it on: GCC forgets the standard library's own diagnostic pragmas in a
# precompiled header, and then warns falsely at -O3.
function(bolt_precompile target)
  if(BOLT_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <array> <functional> <map> <memory> <optional> <ranges> <span> <string>
      <unordered_map> <variant> <vector>)
  endif()
endfunction()
