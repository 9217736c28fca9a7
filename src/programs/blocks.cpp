#include "programs/blocks.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <map>
#include <mutex>
#include <utility>

#include "bolt/cl/detail/error.h"
#include "frontend/frontend.h"
#include "programs/declarations.h"
#include "programs/definitions.h"

namespace bolt::cl::detail {
namespace {

struct Entry : Block {
  /// The main files of the translation units that hold it.
  std::vector<std::string> units{};
  std::vector<Declaration> declarations{};
  Names mentions{};
};

struct Declared {
  const Entry* entry;
  const Declaration* declaration;
};

class Registry {
 public:
  void add(Code code, std::string_view unit) {
    const auto [place, is_new] = by_text_.try_emplace({code.scope, code.text});
    if (is_new) place->second = &entries_.emplace_back(Block{std::move(code), entries_.size()});
    place->second->units.emplace_back(unit);
  }

  const Entry* find(const Code& code) const {
    const auto place = by_text_.find({code.scope, code.text});
    return place == by_text_.end() ? nullptr : place->second;
  }

  /// Blocks are read when first needed, which keeps a program's start quick.
  void index() {
    for (; indexed_ < entries_.size(); ++indexed_) {
      Entry& entry = entries_[indexed_];
      const Code& code = entry.code;
      entry.mentions = mentions_in(both_texts(code));
      entry.declarations =
          declarations_in(is_host_code(code) ? code.expanded : code.text, code.scope);
      for (const Declaration& declaration : entry.declarations) {
        if (declaration.name.empty()) by_trigger_[""].emplace_back(&entry, &declaration);
        for (const std::string& name : declaration.triggers) {
          by_trigger_[name].emplace_back(&entry, &declaration);
        }
        scopes_.insert(declaration.scope + "::");
      }
    }
  }

  /// The empty name gives the using-directives.
  std::span<const Declared> triggered_by(std::string_view name) const {
    const auto place = by_trigger_.find(name);
    return place == by_trigger_.end() ? std::span<const Declared>() : place->second;
  }

  bool has_namespace(const std::string& scope) const {
    const auto next = scopes_.lower_bound(scope + "::");
    return next != scopes_.end() && next->starts_with(scope + "::");
  }

 private:
  std::deque<Entry> entries_;
  std::map<std::pair<std::string, std::string>, Entry*> by_text_;
  std::size_t indexed_ = 0;
  std::map<std::string, std::vector<Declared>, std::less<>> by_trigger_;
  Names scopes_;
};

class Locked {
 public:
  Registry* operator->() const { return &state().registry; }

 private:
  struct State {
    std::mutex mutex;
    Registry registry;
  };
  static State& state() {
    static auto& instance = *new State;
    return instance;
  }

  std::unique_lock<std::mutex> lock_{state().mutex};
};

Locked indexed_registry() {
  Locked registry;
  registry->index();
  return registry;
}

/// A place in the source, from which the host's compiler saw some blocks and not others.
struct Viewpoint {
  std::string_view file;
  int line = std::numeric_limits<int>::max();

  bool sees(const Entry& entry) const {
    if (entry.code.file == file) return entry.code.line <= line;
    return std::ranges::find(entry.units, file) != entry.units.end();
  }
};

/// Follows mentions from block to block.
class Reach {
 public:
  explicit Reach(std::span<const Code> roots) {
    for (const Code& root : roots) {
      if (registry_->find(root) != nullptr) continue;
      follow(mentions_in(both_texts(root)), {root.file, root.line});
    }
    for (const Code& root : roots) {
      if (const Entry* entry = registry_->find(root)) add(*entry, {});
    }
  }

  std::vector<const Block*> blocks() && {
    std::ranges::sort(reached_, {}, &Block::order);
    return std::move(reached_);
  }

 private:
  void follow(const Names& mentions, Viewpoint from) {
    for (const Declared& directive : registry_->triggered_by("")) {
      if (from.sees(*directive.entry)) add(*directive.entry, from);
    }
    for (const std::string& name : mentions) {
      const std::span<const Declared> candidates = registry_->triggered_by(name);
      const auto is_seen = [&](const Declared& each) { return from.sees(*each.entry); };
      const auto is_promise = [&](const Declared& each) {
        return is_seen(each) && each.declaration->is_forward;
      };
      // An overload that the host could not see might be the better match on the device.
      const bool needs_unseen =
          std::ranges::none_of(candidates, is_seen) || std::ranges::any_of(candidates, is_promise);
      for (const Declared& candidate : candidates) {
        if (needs_unseen || is_seen(candidate)) add(*candidate.entry, from);
      }
    }
  }

  void add(const Entry& entry, Viewpoint from) {
    if (std::ranges::find(reached_, &entry) != reached_.end()) return;
    reached_.push_back(&entry);
    follow(entry.mentions, from.sees(entry) ? from : Viewpoint{entry.units.front()});
  }

  Locked registry_ = indexed_registry();
  std::vector<const Block*> reached_;
};

bool conflict(const Declaration& a, const Declaration& b) {
  return a.scope == b.scope && a.name == b.name && a.signature == b.signature &&
         !a.definition.empty() && !b.definition.empty() && a.definition != b.definition;
}

}  // namespace

bool register_block(Code code, std::string_view unit) {
  Locked()->add(std::move(code), unit);
  note_new_code();
  return true;
}

const Block* block_of(const Code& code) { return Locked()->find(code); }

const Block* block_defining(std::string_view name) {
  const Locked registry = indexed_registry();
  // A nested class comes with the class around it.
  std::string scope;
  for (const std::string& part : frontend::identifiers_in(name.substr(0, name.find('<')))) {
    for (const auto& [entry, declaration] : registry->triggered_by(part)) {
      if (declaration->scope == scope && declaration->name == part &&
          !declaration->definition.empty()) {
        return entry;
      }
    }
    scope = qualified(scope, part);
  }
  return nullptr;
}

std::vector<const Block*> blocks_providing(std::string_view name, std::string_view user) {
  const Locked registry = indexed_registry();
  std::vector<const Block*> blocks;
  for (const std::string& mention : mentions_in(user)) {
    for (const auto& [entry, declaration] : registry->triggered_by(mention)) {
      const bool provides = declaration->name == name ||
                            std::ranges::count(frontend::identifiers_in(declaration->scope), name);
      if (provides && std::ranges::count(blocks, entry) == 0) blocks.push_back(entry);
    }
  }
  std::ranges::sort(blocks, {}, &Block::order);
  return blocks;
}

std::vector<const Block*> blocks_reached(std::span<const Code> roots) {
  return Reach(roots).blocks();
}

void require_sole_definitions(const Block& block) {
  const Locked registry = indexed_registry();
  for (const Declaration& own : registry->find(block.code)->declarations) {
    if (own.triggers.empty()) continue;
    for (const auto& [entry, other] : registry->triggered_by(*own.triggers.begin())) {
      if (entry == &block || !conflict(own, *other)) continue;
      throw Error(CL_BUILD_PROGRAM_FAILURE,
                  place_of(block.code) + ": '" + qualified(own.scope, own.name) +
                      "' is defined differently at " + place_of(entry->code) +
                      "; device code has one definition of a name in the whole program");
    }
  }
}

std::string known_namespace(std::string scope) {
  const Locked registry = indexed_registry();
  while (!scope.empty() && !registry->has_namespace(scope)) {
    const auto separator = scope.rfind("::");
    scope.resize(separator == std::string::npos ? 0 : separator);
  }
  return scope;
}

}  // namespace bolt::cl::detail
