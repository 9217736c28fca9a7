// What can be told from device code without translating it.
#pragma once

#include <string_view>

namespace bolt::cl::detail {

/// Whether `code`, or a registered definition that it mentions, calls `get_global_id` or its kin.
bool uses_work_item_functions(std::string_view code);

}  // namespace bolt::cl::detail
