#include "programs/library.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <utility>

#include "bolt/cl/detail/source/code.h"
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

constexpr auto kernel_author_files = std::to_array<File>({
#include "kernel_author_files.inc"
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

/// What `kernel_author_files` declare in `bolt::cl`.
bool is_kernel_authors_name(std::string_view name) {
  static const Names& names = *[] {
    auto* declared = new Names;
    for (const File& file : kernel_author_files) {
      for (const Declaration& each : declarations_in(file.text, "")) {
        if (each.scope == "bolt::cl") declared->insert(each.name);
      }
    }
    return declared;
  }();
  return names.contains(name);
}

bool is_vector_name(std::string_view name) {
  return frontend::names_opencl_type(name) && (name == "half" || std::isdigit(name.back()));
}

}  // namespace

frontend::Unit library_unit(frontend::Target target) {
  frontend::Unit unit;
  unit.target = std::move(target);
  unit.library_macros = unit.macros = {{"BOLT_ON_DEVICE", "1"}};
  unit.macros.push_back({"BOLT_LOCAL", "__local"});
  const auto add = [&](const File& file) {
    unit.library.push_back({std::string(file.path), 1, without_includes(file.text)});
  };
  std::ranges::for_each(files, add);
  std::ranges::for_each(kernel_author_files, add);
  return unit;
}

std::string_view library_file(std::string_view path) {
  return std::ranges::find(files, path, &File::path)->text;
}

bool claim_vector_names() { return claims_vector_names = true; }

bool needs_no_qualifier(std::string_view name) {
  return is_vector_name(name) ? claims_vector_names.load() : is_kernel_authors_name(name);
}

void drop_unused_files(frontend::Unit& unit) {
  std::string text = requests_of(unit);
  for (const frontend::Source& source : unit.sources) text += source.text + '\n';
  for (const frontend::Macro& macro : unit.macros) text += macro.value + '\n';
  // An included file or a pasted token could be anything. Schemas and random numbers name
  // only their views.
  const auto may_use = [](const std::string& name) {
    return name == "include" || name == "SchemaPlace" || name == "PhiloxItems" ||
           is_vector_name(name) || is_kernel_authors_name(name);
  };
  if (text.find("##") != std::string::npos || std::ranges::any_of(mentions_in(text), may_use))
    return;
  std::erase_if(unit.library, [](const frontend::Source& source) {
    return std::ranges::count(kernel_author_files, source.file, &File::path) > 0;
  });
}

std::string requests_of(const frontend::Unit& unit) {
  std::string text;
  for (const frontend::Entry& entry : unit.entries) text += entry.function + '\n';
  for (const frontend::HostLayout& layout : unit.layouts) text += layout.type + '\n';
  return text;
}

}  // namespace bolt::cl::detail
