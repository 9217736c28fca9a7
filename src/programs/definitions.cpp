#include "programs/definitions.h"

#include <atomic>
#include <map>
#include <mutex>
#include <utility>

#include "frontend/frontend.h"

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

}  // namespace

bool register_definition(std::string_view name, Code code) {
  const std::scoped_lock lock(registry().mutex);
  // Of `Name<int>`, it is `Name` that other code will miss.
  const auto [entry, is_new] =
      registry().definitions.try_emplace(frontend::identifiers_in(name).at(0));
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
  const auto entry = registry().definitions.find(name);
  return entry == registry().definitions.end() ? std::nullopt : entry->second;
}

std::uint32_t code_generation() { return generation; }

void Dependencies::add(Code code) {
  const std::scoped_lock lock(registry().mutex);
  const std::size_t before = list_.pieces.size();
  list_.add(std::move(code));
  if (list_.pieces.size() != before) ++generation;
}

void Dependencies::add_to(CodeList& list) const {
  const std::scoped_lock lock(registry().mutex);
  for (const Code& piece : list_.pieces) list.add(piece);
}

std::string Dependencies::text() const {
  const std::scoped_lock lock(registry().mutex);
  std::string text;
  for (const Code& piece : list_.pieces) text += guarded_text(piece) + "\n";
  return text;
}

}  // namespace bolt::cl::detail
