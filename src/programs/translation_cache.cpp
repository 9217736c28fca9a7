#include "programs/translation_cache.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <tuple>
#include <type_traits>
#include <utility>

#include "programs/disk_cache.h"

namespace bolt::cl::detail {
namespace {

using namespace frontend;

/// Two builds of one version may translate differently.
constexpr std::string_view heading = "Bolt " BOLT_VERSION " translation "
#include "frontend_digest.inc"
    ;

/// A missing name is an outcome too: the caller supplies it and asks again, on every run.
struct Outcome {
  std::vector<FileSeen> files;
  Translation translation;
  std::optional<frontend::Error::UnknownName> unknown;
  std::string message;
};

// These name every member, so that a new one cannot be left out of a key or an entry unnoticed.
// clang-format off
#define BOLT_MEMBERS(Type, ...) \
  auto members(Type& all) { auto& [__VA_ARGS__] = all; return std::tie(__VA_ARGS__); }  // NOLINT(bugprone-macro-parentheses): a type
BOLT_MEMBERS(Source, file, line, text, is_host_code, is_outside_templates, packing, standard_calls, depth, unseen, declares, precedes_math_h)
BOLT_MEMBERS(Macro, name, value)
BOLT_MEMBERS(Entry, name, function)
BOLT_MEMBERS(HostLayout, type, size, alignment, data_bytes)
BOLT_MEMBERS(HostOperators, type, symbols)
BOLT_MEMBERS(Host, long_is_narrow, int64_is_long, has_libcxx, has_microsoft_abi)
BOLT_MEMBERS(frontend::Target, is_signed, doubles, contracts, logs, checks, bits, value_bytes, extensions, flushes, by_members, varies, by_bits, guards, own_math, host)
BOLT_MEMBERS(Unit, library, own_macros, sources, macros, directories, entries, layouts, target, operators, unseen)
BOLT_MEMBERS(FileSeen, path, text)
BOLT_MEMBERS(Parameter, kind, size, type, is_const, source, offset, data_bytes)
BOLT_MEMBERS(SortKey::Part, bytes, is_signed, is_floating, descends)
BOLT_MEMBERS(SortKey, parts, excludes_nans, whole_item, fills_item)
BOLT_MEMBERS(Translation, opencl_c, kernels, built_ins, sort_key)
BOLT_MEMBERS(frontend::Error::UnknownName, name, source)
BOLT_MEMBERS(Outcome, files, translation, unknown, message)
#undef BOLT_MEMBERS
// clang-format on

auto members(frontend::Kernel& kernel) {
  auto& [name, parameters, log_sites_which_are_never_stored, group_capacity, local_bytes] = kernel;
  return std::tie(name, parameters, group_capacity, local_bytes);
}

/// Hands each number and text in `value` to `move(address, bytes)`, which saves or restores them.
template <class T, class Move>
void transfer(T& value, const Move& move) {
  if constexpr (std::is_scalar_v<T>) {
    move(&value, sizeof value);
  } else if constexpr (requires { value.has_value(); }) {
    bool present = value.has_value();
    transfer(present, move);
    if (present) transfer(value ? *value : value.emplace(), move);
  } else if constexpr (requires { value.resize(0); }) {
    std::uint64_t size = value.size();
    transfer(size, move);
    value.resize(size);
    if constexpr (std::is_same_v<T, std::string>) {
      move(value.data(), size);
    } else {
      for (auto& item : value) transfer(item, move);
    }
  } else {
    std::apply([&](auto&... member) { (transfer(member, move), ...); }, members(value));
  }
}

template <class T>
std::string to_bytes(T value) {
  std::string bytes;
  transfer(value, [&](const void* from, std::size_t size) {
    bytes.append(static_cast<const char*>(from), size);
  });
  return bytes;
}

/// The cache has checked the bytes, and the key says that this code wrote them.
Outcome from_bytes(std::string_view bytes) {
  Outcome outcome;
  transfer(outcome, [&](void* to, std::size_t size) {
    bytes.remove_prefix(bytes.copy(static_cast<char*>(to), size));
  });
  return outcome;
}

std::string key_of(Unit unit) {
  // The library's text is far longer than any entry, and changes only with the library.
  const std::size_t library = std::hash<std::string>()(to_bytes(std::exchange(unit.library, {})));
  return std::string(heading) + to_bytes(library) + to_bytes(std::move(unit));
}

bool is_current(const Outcome& outcome) {
  return std::ranges::all_of(
      outcome.files, [](const FileSeen& file) { return text_of_file(file.path) == file.text; });
}

Outcome run_front_end(const Unit& unit) {
  Outcome outcome;
  try {
    outcome.translation = translate(unit, &outcome.files);
  } catch (const frontend::Error& error) {
    if (!error.unknown_name()) throw;
    outcome.unknown = error.unknown_name();
    outcome.message = error.what();
  }
  return outcome;
}

Outcome outcome_of(const Unit& unit, const DiskCache& cache) {
  const std::string key = key_of(unit);
  if (const auto bytes = cache.load(key)) {
    if (Outcome known = from_bytes(*bytes); is_current(known)) return known;
  }
  Outcome outcome = run_front_end(unit);
  const auto logs = [](const frontend::Kernel& kernel) { return !kernel.log_sites.empty(); };
  if (std::ranges::none_of(outcome.translation.kernels, logs)) cache.store(key, to_bytes(outcome));
  return outcome;
}

}  // namespace

frontend::Translation translate_cached(const frontend::Unit& unit,
                                       const std::filesystem::path& folder) {
  if (folder.empty()) return frontend::translate(unit);
  Outcome outcome = outcome_of(unit, DiskCache(folder));
  if (outcome.unknown) throw frontend::Error(outcome.message, std::move(outcome.unknown));
  return std::move(outcome.translation);
}

}  // namespace bolt::cl::detail
