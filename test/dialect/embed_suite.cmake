# Writes OUTPUT, a source file that holds the file CASES twice: as host code and as text.
file(READ ${CASES} text)
cmake_path(GET CASES STEM suite)
cmake_path(GET CASES FILENAME file)

string(REGEX MATCHALL "\nnamespace [a-z0-9_]+ {\n  " cases "${text}")
list(TRANSFORM cases REPLACE "\nnamespace ([a-z0-9_]+) {\n  " "{\"\\1\", dialect::\\1::run}")
list(JOIN cases ",\n" cases)

file(WRITE ${OUTPUT} "// NOLINTBEGIN: generated
#include \"dialect/suite.h\"
namespace dialect {
#line 1 \"${CASES}\"
${text}
}
static const bool added = dialect::add_suite({\"${suite}\", \"${file}\", R\"cases(${text})cases\", {
${cases}}});
// NOLINTEND
")
