# A newer compiler's new warning must not break a user's build, so -Werror is a switch.
option(BOLT_WARNINGS_AS_ERRORS "Fail the build on any warning in Bolt's own code" OFF)

function(bolt_strict_warnings target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-Wall;-Wextra;-Wconversion;$<$<BOOL:${BOLT_WARNINGS_AS_ERRORS}>:-Werror>>")
  # Clang raises this one inside libstdc++ 12's std::stable_sort.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)
endfunction()
