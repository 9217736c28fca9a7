// What the host needs to read the records that BOLT_ASSERT and BOLT_PRINT leave.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace bolt::cl::detail::frontend {

/// One use of a macro, for one list of types. A record names it by its index.
struct LogSite {
  struct Value {
    /// OpenCL's name for the scalar, `bool`, or `string` for an array of `char`.
    std::string_view element;
    std::size_t count = 1;
    bool is_array = false;
    std::size_t bytes = 0;
  };

  std::string file;
  int line = 0;
  /// Empty for a print.
  std::string condition;
  /// The values' expressions, with their commas.
  std::string expressions;
  std::vector<Value> values{};
};

/// Cuts a list of `count` expressions at its commas. Where that gives another number, as for a
/// pack expansion, each is named by its position.
std::vector<std::string> split_expressions(std::string_view list, std::size_t count);

}  // namespace bolt::cl::detail::frontend
