// The standard's reverse iterator, which the algorithms fuse like a fancy one.
#pragma once

#include <iterator>

namespace bolt::cl {

using std::make_reverse_iterator;  // NOLINT(misc-unused-using-decls): for programs
using std::reverse_iterator;       // NOLINT(misc-unused-using-decls)

}  // namespace bolt::cl
