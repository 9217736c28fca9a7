# Writes OUTPUT, a source file that holds each of the files CASES twice: as host code and as text.
set(source "// NOLINTBEGIN: generated\n#include \"dialect/suite.h\"\n")
foreach(path IN LISTS CASES)
  file(READ ${path} text)
  cmake_path(GET path STEM suite)
  cmake_path(GET path FILENAME file)

  string(REGEX MATCHALL "\nnamespace [a-z0-9_]+ {\n  " cases "${text}")
  list(TRANSFORM cases REPLACE "\nnamespace ([a-z0-9_]+) {\n  " "{\"\\1\", dialect::\\1::run}")
  list(JOIN cases ",\n" cases)

  string(APPEND source "namespace dialect {
#line 1 \"${path}\"
${text}
}
static const bool has_${suite} = dialect::add_suite({\"${suite}\", \"${file}\", R\"cases(${text})cases\", {
${cases}}});
")
endforeach()
file(WRITE ${OUTPUT} "${source}// NOLINTEND\n")
