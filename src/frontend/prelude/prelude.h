// The standard library of device code: headers written in the dialect. A program gets only those
// whose names it mentions, so their number costs it nothing.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "frontend/frontend.h"
#include "frontend/support/token.h"

namespace bolt::cl::detail::frontend {

/// The macros that tell the prelude what the host's standard library chose.
std::vector<Macro> host_library_macros(const Host& host);

/// What precedes every program: the macros and the global names.
std::vector<Origin> basic_prelude();

/// The further headers that a preprocessed program needs, each after those that it includes.
std::vector<Origin> prelude_for(std::span<const Token> program);

/// Whether a header provides `std::name` on demand.
bool prelude_provides(std::string_view name);

/// Whether `std::name` may be an alias of a number, to which an argument would convert.
bool may_name_number(std::string_view name);

}  // namespace bolt::cl::detail::frontend
