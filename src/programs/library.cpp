#include "programs/library.h"

#include <algorithm>
#include <array>
#include <utility>

namespace bolt::cl::detail {
namespace {

struct File {
  std::string_view path;
  std::string_view text;
};

constexpr auto files = std::to_array<File>({
#include "library_files.inc"
});

/// The files that the host compiles too include each other. Here they are simply all present.
std::string without_includes(std::string_view file) {
  std::string text(file);
  constexpr std::string_view directive = "\n#include";
  for (auto at = text.find(directive); at != std::string::npos; at = text.find(directive, at)) {
    text.insert(at + 1, "//");
  }
  return text;
}

}  // namespace

frontend::Unit library_unit(frontend::Target target) {
  frontend::Unit unit;
  unit.target = std::move(target);
  unit.library_macros = unit.macros = {{"BOLT_ON_DEVICE", "1"}};
  for (const File& file : files) {
    unit.library.push_back({std::string(file.path), 1, without_includes(file.text)});
  }
  return unit;
}

std::string_view library_file(std::string_view path) {
  return std::ranges::find(files, path, &File::path)->text;
}

}  // namespace bolt::cl::detail
