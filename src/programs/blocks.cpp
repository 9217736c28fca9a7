#include "programs/blocks.h"

#include <array>
#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <utility>

#include "frontend/frontend.h"
#include "programs/definitions.h"
#include "programs/host_text.h"
#include "programs/scopes.h"

namespace bolt::cl::detail {
namespace {

class BlockRegistry {
 public:
  void add(Code code) { blocks_.emplace_back(std::move(code)); }

  /// Blocks are read when first needed, which keeps a program's start quick.
  void index() {
    for (; indexed_ < blocks_.size(); ++indexed_) {
      Block& block = blocks_[indexed_];
      const Code& code = block.code;
      block.reading =
          &readings_
               .try_emplace({code.scope, code.text, code.expanded, code.declares + code.triggers},
                            code)
               .first->second;
      by_line_.emplace(std::pair(code.unit, code.line), &block);
      for (const Declaration& declaration : block.reading->declarations) {
        for (const std::string& name : declaration.triggers) {
          by_trigger_[name].emplace_back(&block, &declaration);
        }
        scopes_.insert(declaration.scope + "::");
      }
    }
  }

  std::vector<Declared> triggered_by(std::string_view name) const {
    const auto place = by_trigger_.find(name);
    return place == by_trigger_.end() ? std::vector<Declared>() : place->second;
  }

  template <std::predicate<const Block&> Test>
  const Block* find(UnitId unit, int line, Test test) const {
    const auto [first, last] = by_line_.equal_range({unit, line});
    for (auto each = first; each != last; ++each) {
      if (test(*each->second)) return each->second;
    }
    return nullptr;
  }

  bool has_namespace(const std::string& scope) const {
    const auto next = scopes_.lower_bound(scope + "::");
    return next != scopes_.end() && next->starts_with(scope + "::");
  }

 private:
  std::deque<Block> blocks_;
  std::size_t indexed_ = 0;
  std::map<std::array<std::string, 4>, Reading> readings_;
  std::multimap<std::pair<UnitId, int>, const Block*> by_line_;
  std::map<std::string, std::vector<Declared>, std::less<>> by_trigger_;
  Names scopes_;
};

class Locked {
 public:
  BlockRegistry* operator->() const { return &state().registry; }

 private:
  struct State {
    std::mutex mutex;
    BlockRegistry registry;
  };
  static State& state() {
    static auto& instance = *new State;
    return instance;
  }

  std::unique_lock<std::mutex> lock_{state().mutex};
};

/// bolt-cxx saw the whole file, and so knows better than the text alone what calls for it.
void take_triggers(std::vector<Declaration>& declarations, const Code& code) {
  Names triggers;
  for (std::string& name : frontend::identifiers_in(code.triggers))
    triggers.insert(std::move(name));
  if (triggers.empty()) triggers.emplace(any_mention);
  if (declarations.empty()) declarations.push_back({code.scope, ""});
  for (Declaration& each : declarations) each.triggers = triggers;
}

Locked indexed_registry() {
  Locked registry;
  registry->index();
  return registry;
}

}  // namespace

Reading::Reading(const Code& code)
    : text(device_text(code)),
      declarations(declarations_in(text, code.scope)),
      mentions(mentions_in(text)) {
  if (code.unit == UnitId::none) return;
  if (code.is_unmarked && !code.declares.empty()) take_triggers(declarations, code);
  // Text from `ClCode::get` holds the block again, under this guard.
  const std::string guard = guard_of(code);
  declarations.push_back({"", guard, {guard}});
}

UnitId TranslationUnit::id() {
  static constinit std::atomic<std::uint32_t> next = 1;
  if (UnitId none = UnitId::none; id_ == none) id_.compare_exchange_strong(none, UnitId{next++});
  return id_;
}

BlockRegistration::BlockRegistration(Code code) {
  Locked()->add(std::move(code));
  note_new_code();
}

BlockRegistration::BlockRegistration(TranslationUnit& unit,
                                     std::initializer_list<FoundDeclaration> declarations) {
  for (const FoundDeclaration& each : declarations) {
    Locked()->add({.text = each.text,
                   .expanded = each.text,
                   .file = each.file,
                   .line = each.line,
                   .scope = each.scope,
                   .unit = unit.id(),
                   .position = each.position,
                   .packing = each.packing,
                   .is_unmarked = true,
                   .triggers = each.triggers,
                   .declares = each.declares,
                   .precedes_math_h = each.precedes_math_h});
  }
  note_new_code();
}

std::vector<Declared> declarations_triggered_by(std::string_view name) {
  return indexed_registry()->triggered_by(name);
}

const Block* block_of(const Code& code) {
  return indexed_registry()->find(code.unit, code.line, [&](const Block& block) {
    return is_same_code(block.code, code) && block.code.file == code.file;
  });
}

const Block* copy_in(UnitId unit, const Block& block) {
  if (unit == block.code.unit) return &block;
  // Units may reach one header by different paths.
  const auto header = [](const Block& of) {
    return std::filesystem::path(of.code.file).filename();
  };
  return indexed_registry()->find(unit, block.code.line, [&](const Block& other) {
    return other.code.scope == block.code.scope && other.reading->text == block.reading->text &&
           header(other) == header(block);
  });
}

const Block* block_defining(std::string_view name, UnitId unit) {
  // A nested class comes with the class around it.
  std::string scope;
  for (const std::string& part : parts_of(name.substr(0, name.find('<')))) {
    for (const auto& [block, declaration] : declarations_triggered_by(part)) {
      if (block->code.unit == unit && declaration->scope == scope && declaration->name == part &&
          declaration->defines_type()) {
        return block;
      }
    }
    scope = qualified(scope, part);
  }
  return nullptr;
}

std::string known_namespace(std::string scope) {
  const Locked registry = indexed_registry();
  while (!scope.empty() && !registry->has_namespace(scope)) scope = outer_scope(scope);
  return scope;
}

}  // namespace bolt::cl::detail
