#include "programs/library_files.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <concepts>
#include <map>
#include <set>
#include <utility>

#include "bolt/cl/detail/source/code.h"
#include "programs/declarations.h"

namespace bolt::cl::detail {
namespace {

struct File {
  std::string_view path;
  std::string_view text;
};

using namespace std::string_view_literals;
constexpr auto files = std::to_array<File>({
#include "library_files.inc"
});

constexpr std::string_view authors_basics = "kernels/user/user.cl";
constexpr std::string_view authors_sub_groups = "kernels/user/sub_groups.cl";
constexpr std::array<std::string_view, 4> for_kernel_authors{
    authors_basics, authors_sub_groups, "kernels/user/atomic_ref.cl",
    "include/bolt/cl/detail/shared/random_engine.h"};

/// Calls `visit` with each embedded file that `file` includes.
void for_each_included(const File& file, const std::invocable<const File&> auto& visit) {
  constexpr std::string_view directive = "\n#include \"";
  for (auto at = file.text.find(directive); at != std::string_view::npos;
       at = file.text.find(directive, at)) {
    at += directive.size();
    const std::string_view name = file.text.substr(at, file.text.find('"', at) - at);
    for (const File& other : files) {
      if (other.path.ends_with(name)) visit(other);
    }
  }
}

/// The front end gets the files one after another, so their directives have done their work.
std::string without_includes(std::string_view file) {
  std::string text(file);
  constexpr std::string_view directive = "\n#include";
  for (auto at = text.find(directive); at != std::string::npos; at = text.find(directive, at)) {
    text.insert(at + 1, "//");
  }
  return text;
}

void include(const File& file, frontend::Unit& unit) {
  if (std::ranges::count(unit.library, file.path, &frontend::Source::file) > 0) return;
  for_each_included(file, [&](const File& other) { include(other, unit); });
  unit.library.push_back({std::string(file.path), 1, without_includes(file.text)});
}

const File& file_at(std::string_view path) { return *std::ranges::find(files, path, &File::path); }

/// The formatter starts each declaration of a namespace in the first column.
bool declares(const File& file, std::string_view name) {
  const std::string_view text = file.text;
  for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::string_view rest = text.substr(at + name.size());
    if (std::isspace(text[at - 1]) && std::isalpha(text[text.rfind('\n', at) + 1]) &&
        (rest.starts_with('(') || rest.starts_with(" {") || rest.starts_with(" ="))) {
      return true;
    }
  }
  return false;
}

constinit std::atomic<bool> claims_vector_names = false;

/// The file for kernel authors that declares `name` in `bolt::cl` or `std`, itself or through one
/// that it includes. Null if there is none.
const File* authors_file_with(std::string_view name) {
  static const auto& homes = *[] {
    auto* found = new std::map<std::string, const File*, std::less<>>;
    for (const std::string_view path : for_kernel_authors) {
      const File& home = file_at(path);
      const auto add_names = [&](const File& file) {
        for (const Declaration& each : declarations_in(file.text, "")) {
          // Without Bolt's engine, such a name means the standard's class or the user's.
          if (each.name.ends_with("_distribution")) continue;
          if (each.scope == "bolt::cl" || each.scope == "std") found->emplace(each.name, &home);
        }
      };
      add_names(home);
      for_each_included(home, add_names);
    }
    return found;
  }();
  const auto found = homes.find(name);
  return found == homes.end() ? nullptr : found->second;
}

bool is_vector_name(std::string_view name) {
  return frontend::names_opencl_type(name) && (name == "half" || std::isdigit(name.back()));
}

}  // namespace

frontend::Unit portable_unit(frontend::Target target) {
  frontend::Unit unit;
  unit.target = std::move(target);
  unit.library_macros = unit.macros = {{"BOLT_ON_DEVICE", "1"}};
  unit.macros.push_back({"BOLT_LOCAL", "__local"});
  for (const char* path : {"kernels/arch/namespaces.cl", "include/bolt/cl/detail/shared/functors.h",
                           "include/bolt/cl/detail/shared/pair.h"}) {
    include(file_at(path), unit);
  }
  if (unit.target.uses_own_math) include(file_at(frontend::own_math_file), unit);
  return unit;
}

bool may_use_lanes(std::string_view kernel) {
  frontend::Unit unit;
  for (const File& file : files) {
    if (declares(file, kernel)) include(file, unit);
  }
  return std::ranges::any_of(unit.library, [](const frontend::Source& source) {
    return source.file.starts_with("kernels/subgroup/");
  });
}

std::string_view library_file(std::string_view path) { return file_at(path).text; }

bool claim_vector_names() { return claims_vector_names = true; }

bool needs_no_qualifier(std::string_view name) {
  if (is_vector_name(name)) return claims_vector_names;
  // The others have namesakes in `std`, which a plain name might mean.
  const File* home = authors_file_with(name);
  return home != nullptr && (home->path == authors_basics || home->path == authors_sub_groups);
}

void add_needed_files(frontend::Unit& unit) {
  std::string text = requests_of(unit);
  for (const frontend::Source& source : unit.sources) text += source.text + '\n';
  for (const frontend::Macro& macro : unit.macros) text += macro.value + '\n';

  const std::vector<std::string> words = frontend::identifiers_in(text);
  std::set<std::string_view> named;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] == "kernels" || words[i - 1] == "accessors") named.insert(words[i]);
  }
  // An included file or a pasted token could be anything.
  const bool may_name_any =
      text.find("##") != std::string::npos || std::ranges::count(words, "include") > 0;
  std::set<const File*> for_authors;
  for (const std::string& word : words)
    for_authors.insert(is_vector_name(word) ? &file_at(authors_basics) : authors_file_with(word));
  for (const File& file : files) {
    if (std::ranges::none_of(named, [&](auto name) { return declares(file, name); })) continue;
    bool is_authors = false;
    for_each_included(file_at(authors_basics),
                      [&](const File& other) { is_authors |= &other == &file; });
    if (is_authors) {
      for_authors.insert(&file_at(authors_basics));
    } else {
      include(file, unit);
    }
  }
  for (const std::string_view path : for_kernel_authors) {
    if (may_name_any || for_authors.contains(&file_at(path))) include(file_at(path), unit);
  }
}

std::string requests_of(const frontend::Unit& unit) {
  std::string text;
  for (const frontend::Entry& entry : unit.entries) text += entry.function + '\n';
  for (const frontend::HostLayout& layout : unit.layouts) text += layout.type + '\n';
  return text;
}

}  // namespace bolt::cl::detail
