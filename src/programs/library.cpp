#include "programs/library.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <utility>

#include "bolt/cl/detail/code.h"
#include "frontend/support/token.h"
#include "programs/declarations.h"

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

constinit std::atomic<bool> claims_vector_names = false;

Names names_for_kernel_authors() {
  Names names;
  for (const File& file : files) {
    if (!frontend::is_among(file.path.substr(file.path.rfind('/') + 1),
                            "view.cl work_items.cl atomics.h collectives.h")) {
      continue;
    }
    for (const Declaration& each : declarations_in(file.text, "")) {
      if (each.scope == "bolt::cl") names.insert(each.name);
    }
  }
  names.insert("vec");
  return names;
}

}  // namespace

frontend::Unit library_unit(frontend::Target target) {
  frontend::Unit unit;
  unit.target = std::move(target);
  unit.library_macros = unit.macros = {{"BOLT_ON_DEVICE", "1"}};
  unit.macros.push_back({"BOLT_LOCAL", "__local"});
  for (const File& file : files) {
    unit.library.push_back({std::string(file.path), 1, without_includes(file.text)});
  }
  return unit;
}

std::string_view library_file(std::string_view path) {
  return std::ranges::find(files, path, &File::path)->text;
}

bool claim_vector_names() { return claims_vector_names = true; }

bool needs_no_qualifier(std::string_view name) {
  if (frontend::names_opencl_type(name)) {
    return claims_vector_names && (name == "half" || std::isdigit(name.back()));
  }
  static const Names& names = *new Names(names_for_kernel_authors());
  return names.contains(name);
}

}  // namespace bolt::cl::detail
