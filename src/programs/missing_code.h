// Why some types cannot go to the device, and what cures it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bolt/cl/detail/source/code.h"

namespace bolt::cl::detail {

/// Stands in a lambda for a name from around it that cannot go to the device.
inline constexpr std::string_view hosts_own_name = "bolt_name_that_only_the_host_has";

/// Stands in a lambda for `*this`.
inline constexpr std::string_view object_name = "bolt_this";

/// Joins the names of an object and its member, where a lambda captures that member alone.
inline constexpr std::string_view member_joint = "_bolt_dot_";

/// The function of a lambda that does not translate if the lambda writes to a host variable.
inline constexpr std::string_view read_only_check = "bolt_captures_are_read_only";

/// Nothing if the device has all that it needs to give the types their meaning on the host.
std::optional<std::string> missing_code_advice(const CodeList& code);

/// For one of `CodeList::types_without_code`.
std::string advice_on_type(const std::string& name);

/// Whether not even a call's `cl_code` could supply what is missing.
bool cannot_have_code(const CodeList& code);

}  // namespace bolt::cl::detail
