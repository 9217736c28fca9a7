// Sources at which a stage could take too much stack, time or memory.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bolt::cl::detail::frontend {

/// One kind of source, at any `size`. Its text is a few to a hundred times that many bytes long.
struct Extreme {
  std::string_view name;
  std::function<std::string(int size)> source;
};

std::vector<Extreme> extreme_sources();

}  // namespace bolt::cl::detail::frontend
