// The library's kernels as OpenCL C, with no device.
#pragma once

#include <string>
#include <string_view>

#include "frontend/host.h"
#include "runtime/device.h"

namespace library {

/// `kernel` has its template arguments, in which `#` is the kernels' namespace, `@Item` is `item`,
/// and other words after `@` are the abbreviations in translated.cpp.
std::string translated(std::string_view kernel, bolt::cl::detail::Strategy strategy,
                       bolt::cl::detail::Subgroups subgroups = {}, const char* item = "uint",
                       bolt::cl::detail::frontend::Host host = {});

}  // namespace library
