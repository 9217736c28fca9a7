// Runs the front end over users' code, supplying what that turns out to miss.
#pragma once

#include "bolt/cl/detail/code.h"
#include "frontend/frontend.h"

namespace bolt::cl::detail {

/// Translates `unit` with `code` as its sources. A name that is missing is looked for first among
/// the host's macros, then among the registered definitions. Throws `Error`.
frontend::Translation translate_with(frontend::Unit unit, const CodeList& code);

/// What to do about a type in `code.types_without_code`, which must not be empty.
std::string missing_code_advice(const CodeList& code);

}  // namespace bolt::cl::detail
