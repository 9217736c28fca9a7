#include "programs/definitions.h"

#include <atomic>
#include <map>
#include <mutex>
#include <utility>

namespace bolt::cl::detail {
namespace {

constinit std::atomic<std::uint32_t> generation = 1;

struct Registry {
  /// Guards every `Dependencies` too.
  std::mutex mutex;
  std::map<std::string, std::optional<Code>, std::less<>> definitions;
};

Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

/// Every specialisation of a template shares its definition.
std::string without_arguments(std::string_view name) {
  std::string bare(name.substr(0, name.find('<')));
  std::erase(bare, ' ');
  return bare;
}

}  // namespace

bool register_definition(std::string_view name, Code code) {
  const std::scoped_lock lock(registry().mutex);
  const auto [entry, is_new] = registry().definitions.try_emplace(without_arguments(name));
  std::optional<Code>& known = entry->second;
  if (is_new) {
    known = std::move(code);
  } else if (known && known->text != code.text) {
    known.reset();
  }
  ++generation;
  return true;
}

std::optional<Code> find_definition(std::string_view name) {
  const std::scoped_lock lock(registry().mutex);
  const auto entry = registry().definitions.find(without_arguments(name));
  return entry == registry().definitions.end() ? std::nullopt : entry->second;
}

void note_new_code() { ++generation; }

std::uint32_t code_generation() { return generation; }

void Dependencies::add(Code code) {
  const std::scoped_lock lock(registry().mutex);
  const std::size_t before = list_.pieces.size();
  list_.add(std::move(code));
  if (list_.pieces.size() != before) ++generation;
}

void Dependencies::add_to(CodeList& list) const {
  const std::scoped_lock lock(registry().mutex);
  for (const Code& piece : list_.pieces) {
    list.add(piece);
    // Text that no macro captured may include a file.
    list.may_change |= piece.file.empty();
  }
}

}  // namespace bolt::cl::detail
