// Runs the front end over users' code, supplying what that turns out to miss.
#pragma once

#include "bolt/cl/detail/source/code.h"
#include "frontend/frontend.h"

namespace bolt::cl::detail {

/// Translates `unit` with `code`, and the blocks that it needs, as its sources. Throws `Error`.
frontend::Translation translate_with(frontend::Unit unit, const CodeList& code);

}  // namespace bolt::cl::detail
