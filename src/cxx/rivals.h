// The overloads that only the host has. The device is told that they exist, so that it can refuse a
// call, or a question about one, which they might settle.
#pragma once

#include <vector>

#include "cxx/host_types.h"
#include "cxx/reach.h"

namespace bolt::cl::detail::cxx {

/// For the functions with these names in the headers that are not the user's.
std::vector<Reached> rivals_in_libraries(const Preprocessed& file, const frontend::WordSet& names);

/// For a function of the user's that takes a class which only the host has.
Reached rival_of_users(const Preprocessed& file, HostTypes& host_types, const Entry& function);

}  // namespace bolt::cl::detail::cxx
