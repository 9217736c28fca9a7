#include "runtime/environment.h"

#include <initializer_list>
#include <sstream>
#include <string_view>
#include <utility>

#include "bolt/cl/detail/error.h"
#include "system/system.h"

namespace bolt::cl::detail {
namespace {

template <class T>
T choose(std::string_view variable, const std::string& word,
         std::initializer_list<std::pair<std::string_view, T>> choices) {
  std::string known;
  for (const auto& [name, value] : choices) {
    if (name == word) return value;
    known.append(known.empty() ? "" : ", ").append(name);
  }
  throw Error(CL_INVALID_VALUE,
              std::string(variable) + " does not know '" + word + "'; it takes " + known);
}

control::e_RunMode parse_run_mode(const std::string& word) {
  return choose<control::e_RunMode>("BOLT_RUN_MODE", word,
                                    {{"automatic", control::Automatic},
                                     {"serial", control::SerialCpu},
                                     {"multicore", control::MultiCoreCpu},
                                     {"opencl", control::OpenCL}});
}

Strategy parse_strategy(const std::string& word) {
  const auto named = [](Strategy strategy) { return std::pair(strategy_name(strategy), strategy); };
  return choose<Strategy>("BOLT_STRATEGY", word,
                          {named(Strategy::nvidia), named(Strategy::subgroup), named(Strategy::gpu),
                           named(Strategy::cpu)});
}

unsigned parse_debug_mode(const std::string& list) {
  unsigned mode = control::debug::None;
  std::istringstream words(list);
  for (std::string word; std::getline(words >> std::ws, word, ',');) {
    mode |= choose<unsigned>("BOLT_DEBUG", word,
                             {{"trace", control::debug::DebugKernelRun},
                              {"code", control::debug::ShowCode},
                              {"profile", control::debug::Profile},
                              {"assert", control::debug::Assert}});
  }
  return mode;
}

std::filesystem::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::filesystem::path find_cache_folder(const std::function<const char*(const char*)>& lookup) {
  if (const char* folder = lookup("BOLT_CACHE_DIR")) return path_from_utf8(folder);
  for (const auto& [variable, folder] : os::cache_places) {
    const char* base = lookup(variable);
    if (base != nullptr && *base != '\0') return path_from_utf8(base) / folder;
  }
  return {};
}

}  // namespace

Environment parse_environment(const std::function<const char*(const char*)>& lookup) {
  const auto value_of = [&](const char* variable) {
    const char* value = lookup(variable);
    return std::string(value != nullptr ? value : "");
  };
  Environment parsed;
  parsed.device = value_of("BOLT_DEVICE");
  if (const auto word = value_of("BOLT_RUN_MODE"); !word.empty()) {
    parsed.run_mode = parse_run_mode(word);
  }
  if (const auto word = value_of("BOLT_STRATEGY"); !word.empty()) {
    parsed.strategy = parse_strategy(word);
  }
  parsed.debug_mode = parse_debug_mode(value_of("BOLT_DEBUG"));
  parsed.cache_folder = find_cache_folder(lookup);
  parsed.pocl_caches = value_of("POCL_KERNEL_CACHE") != "0";
  return parsed;
}

const Environment& environment() {
  static const auto& parsed = *new Environment(
      parse_environment([last = std::optional<std::string>()](const char* name) mutable {
        last = os::variable(name);
        return last ? last->c_str() : nullptr;
      }));
  return parsed;
}

}  // namespace bolt::cl::detail
