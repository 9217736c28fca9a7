// The library's own device source, embedded at build time.
#pragma once

#include <string>
#include <string_view>

#include "frontend/frontend.h"

namespace bolt::cl::detail {

/// A program that so far holds only the files of the library that every program has.
frontend::Unit portable_unit(frontend::Target target);

/// Whether the file that declares this kernel of the library includes kernels/subgroup.
bool may_use_lanes(std::string_view kernel);

/// Adds the library's files that the unit's entries and own code need, and those that they include.
void add_needed_files(frontend::Unit& unit);

/// The text of the unit's entries and layouts.
std::string requests_of(const frontend::Unit& unit);

/// The text of an embedded file, by its path from the project's root.
std::string_view library_file(std::string_view path);

/// Whether `bolt::cl::name` is one of the names for kernel authors. Device code cannot see the
/// using-declarations around a macro, so these are found without one.
bool needs_no_qualifier(std::string_view name);

}  // namespace bolt::cl::detail
