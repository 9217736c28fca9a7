#include "bolt/cl/detail/device_type.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "frontend/frontend.h"
#include "programs/blocks.h"
#include "programs/definitions.h"
#include "programs/type_facts.h"

namespace bolt::cl::detail {
namespace {

constexpr auto work_item_functions = std::to_array<std::string_view>(
    {"get_global_id", "get_global_offset", "get_global_size", "get_group_id", "get_local_id",
     "get_local_size", "get_num_groups", "get_work_dim"});

bool mentions_work_item_function(std::string_view code, std::set<std::string>& seen) {
  return std::ranges::any_of(frontend::identifiers_in(code), [&](const std::string& name) {
    if (!seen.insert(name).second) return false;
    if (std::ranges::binary_search(work_item_functions, name)) return true;
    const std::optional<Code> definition = find_definition(name);
    return definition && mentions_work_item_function(both_texts(*definition), seen);
  });
}

bool needs_work_item_ids(const CodeList& code) {
  const auto uses = [](const Code& piece) { return uses_work_item_functions(both_texts(piece)); };
  return std::ranges::any_of(code.pieces, uses) ||
         std::ranges::any_of(blocks_reached(code.pieces), uses, &Block::code);
}

/// No text can define a closure, a pointer or a type of the host's standard library.
bool cannot_have_code(std::string_view type_name) {
  return type_name.starts_with("std::") || type_name.starts_with("<lambda") ||
         type_name.find_first_of("(*") != std::string_view::npos;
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
  std::set<std::string> seen;
  return answers.by_code.emplace(code, mentions_work_item_function(code, seen)).first->second;
}

DeviceType::Facts DeviceType::facts() const {
  auto cached = std::bit_cast<CachedFacts>(cached_facts_.load(std::memory_order_relaxed));
  const std::uint32_t generation = code_generation();
  if (cached.generation == generation) return cached.facts;

  CodeList code;
  add_code(code);
  cached = {generation,
            {.has_code = code.types_without_code.empty(),
             .can_have_code = std::ranges::none_of(code.types_without_code, cannot_have_code),
             .code_may_change = code.may_change,
             .needs = needs_work_item_ids(code) ? Needs::work_item_ids : Needs::nothing}};
  cached_facts_.store(std::bit_cast<std::uint64_t>(cached), std::memory_order_relaxed);
  return cached.facts;
}

std::uint32_t DeviceType::id() const {
  static constinit std::atomic<std::uint32_t> next = 1;
  if (std::uint32_t none = 0; id_ == none) id_.compare_exchange_strong(none, next++);
  return id_;
}

}  // namespace bolt::cl::detail
