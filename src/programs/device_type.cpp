#include "bolt/cl/detail/erasure/device_type.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <mutex>
#include <utility>

#include "bolt/cl/detail/compiler.h"
#include "frontend/lex/lexer.h"
#include "programs/blocks.h"
#include "programs/definitions.h"
#include "programs/host_text.h"
#include "programs/missing_code.h"
#include "programs/reached_blocks.h"
#include "programs/type_facts.h"

namespace bolt::cl::detail {
namespace {

constexpr auto work_item_functions = std::to_array<std::string_view>(
    {"get_global_id", "get_global_offset", "get_global_size", "get_group_id", "get_local_id",
     "get_local_size", "get_num_groups", "get_work_dim"});

/// Follows what any text could get from the blocks of any unit.
bool reaches_work_item_function(const Names& mentions, Names& seen) {
  return std::ranges::any_of(mentions, [&](const std::string& name) {
    if (!seen.insert(name).second) return false;
    if (std::ranges::binary_search(work_item_functions, name)) return true;
    return std::ranges::any_of(declarations_triggered_by(name), [&](const Declared& each) {
      const Declaration& declared = *each.declaration;
      return declared.name == name && !declared.is_private && !each.block->code.is_unmarked &&
             !declared.definition.empty() &&
             reaches_work_item_function(mentions_in(declared.definition), seen);
    });
  });
}

bool has_word(std::string_view text, std::string_view word) {
  if (text.find(word) == std::string_view::npos) return false;
  frontend::Arena arena;
  return std::ranges::any_of(frontend::lex({"", text}, 1, arena),
                             [word](const frontend::Token& token) { return token.is(word); });
}

/// What a type's code and the blocks that it reaches have in them.
struct Contents {
  Names mentions;
  bool has_mutable = false;
  /// Nobody marked the type, or one of its operators, for the device.
  bool is_unmarked = false;

  explicit Contents(const CodeList& code) {
    ReachedBlocks reach(UnitId::none);
    for (const Code& piece : code.pieces) {
      const std::string text = device_text(piece);
      const Names own = mentions_in(text);
      if (piece.unit != UnitId::none) reach.follow(own, piece.unit);
      add(text, own);
      is_unmarked |= piece.is_unmarked;
    }
    for (const Block* block : reach.blocks()) {
      add(block->reading->text, block->reading->mentions);
      is_unmarked |=
          block->code.is_unmarked && block->reading->declarations.front().name == "operator";
    }
  }

  void add(std::string_view text, Names names) {
    has_mutable |= has_word(text, "mutable");
    mentions.merge(names);
  }
};

/// Inlined, it would double the cost of facts that are known.
BOLT_DETAIL_NOINLINE DeviceType::Facts facts_from_code(const DeviceType& type) {
  using enum DeviceType::Needs;
  CodeList code;
  type.add_code(code);
  const Contents contents(code);
  Names seen;
  return {.has_code = !missing_code_advice(code),
          .can_have_code = !cannot_have_code(code),
          .code_may_change = code.may_change,
          .mentions_mutable = contents.has_mutable,
          .is_unmarked = contents.is_unmarked,
          .needs = reaches_work_item_function(contents.mentions, seen) ? work_item_ids : nothing};
}

struct CachedFacts {
  std::uint32_t generation;
  DeviceType::Facts facts;
};

}  // namespace

bool uses_work_item_functions(std::string_view code) {
  if (code.empty()) return false;
  // Every call with `cl_code` asks, and lexing takes longer than a small call.
  struct Answers {
    std::mutex mutex;
    std::uint32_t generation = 0;
    std::map<std::string, bool, std::less<>> by_code;
  };
  constexpr std::size_t most_answers = 1024;
  static auto& answers = *new Answers;
  const std::scoped_lock lock(answers.mutex);
  const std::uint32_t generation = code_generation();
  if (std::exchange(answers.generation, generation) != generation ||
      answers.by_code.size() > most_answers) {
    answers.by_code.clear();
  }
  if (const auto known = answers.by_code.find(code); known != answers.by_code.end()) {
    return known->second;
  }
  Names seen;
  const bool uses = reaches_work_item_function(mentions_in(code), seen);
  return answers.by_code.emplace(code, uses).first->second;
}

DeviceType::Facts DeviceType::facts() const {
  auto cached = std::bit_cast<CachedFacts>(cached_facts_.load(std::memory_order_relaxed));
  const std::uint32_t generation = code_generation();
  if (cached.generation == generation) return cached.facts;
  cached = {generation, facts_from_code(*this)};
  cached_facts_.store(std::bit_cast<std::uint64_t>(cached), std::memory_order_relaxed);
  return cached.facts;
}

std::uint32_t DeviceType::id() const {
  static constinit std::atomic<std::uint32_t> next = 1;
  if (std::uint32_t none = 0; id_ == none) id_.compare_exchange_strong(none, next++);
  return id_;
}

}  // namespace bolt::cl::detail
