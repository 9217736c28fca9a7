#include "dispatch/fallback.h"

#include <atomic>
#include <iostream>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "execution/call.h"
#include "execution/terms.h"
#include "programs/missing_code.h"
#include "runtime/process.h"
#include "runtime/target.h"

namespace bolt::cl::detail {
namespace {

constexpr std::string_view lacks_double = "the device has no double";
constexpr std::string_view lacks_operator = "a free operator has no device code";
constexpr std::string_view lacks_translation = "the functor is not device code";

/// What the host has and the device has not, so that a build fails though the code is sound.
struct Lack {
  std::string_view reason;
  std::string advice;
};

std::optional<Lack> lack_in(std::string_view message, const Request& request, Terms terms) {
  const control& ctl = request.ctl;
  if (has_unmarked_code(request, terms)) return Lack{lacks_translation, std::string(message)};
  if (const auto at = message.find("the host has a free "); at != std::string_view::npos) {
    return Lack{lacks_operator, std::string(message.substr(at, message.find('\n', at) - at))};
  }
  if (!target_of(ctl).limits.has_fp64 && message.find("cl_khr_fp64") != std::string_view::npos) {
    return Lack{lacks_double, std::string(lacks_double) + ": use float, and literals like 0.5F"};
  }
  return std::nullopt;
}

/// Nothing is ever removed, so the texts stay valid.
struct History {
  std::mutex mutex;
  std::map<std::string, std::string_view> obstacles;
  std::map<std::uint32_t, std::string> missing_code;
  std::set<std::string, std::less<>> announced;
};

History& history() { return immortal<History>(); }

/// Spares the calls of most programs the look-up.
constinit std::atomic<bool> has_obstacles = false;

/// All that decides whether a call's programs build.
std::string build_key(const Request& request, Motive motive, Terms terms) {
  const Target target = target_of(request.ctl);
  std::string key = target.device->name + (target.limits.has_fp64 ? '+' : '-') +
                    std::to_string(static_cast<int>(motive)) + request.ctl.getCompileOptions();
  key.append(request.algorithm).append(request.cl_code);
  for (const Term* root : terms) {
    for_each_term(*root, [&](const Term& term) {
      key.append(" ").append(term.form).append(std::to_string(term.type->id()));
    });
  }
  return key;
}

}  // namespace

bool has_unmarked_code(const Request& request, Terms terms) {
  bool found = false;
  for (const Term* root : terms) {
    for_each_term(*root, [&](const Term& term) { found |= term.type->facts().is_unmarked; });
  }
  return found && request.cl_code.empty();
}

void announce_fallback(const Request& request, std::string_view cause) {
  const std::scoped_lock lock(history().mutex);
  if (history().announced.contains(cause)) return;
  history().announced.emplace(cause);
  std::cerr << "bolt: " + std::string(request.algorithm) +
                   " runs on the host, which may be much slower, because " + std::string(cause) +
                   '\n';
}

std::optional<std::string_view> known_obstacle(const Request& request, Motive motive, Terms terms) {
  if (motive == Motive::demand || !has_obstacles) return std::nullopt;
  const std::string key = build_key(request, motive, terms);
  const std::scoped_lock lock(history().mutex);
  const auto known = history().obstacles.find(key);
  if (known == history().obstacles.end()) return std::nullopt;
  return known->second;
}

std::optional<std::string_view> attempt(const Request& request, Motive motive, Work work,
                                        Terms terms, DeviceStep step) {
  const Progress before = progress;
  try {
    perform(step);
    return std::nullopt;
  } catch (const ::cl::Error& error) {
    if (motive == Motive::demand || progress.host_writes != before.host_writes) throw;
    const bool is_lasting = error.err() == CL_BUILD_PROGRAM_FAILURE;
    const std::optional<Lack> lack =
        is_lasting ? lack_in(error.what(), request, terms) : std::nullopt;
    if (motive == Motive::device_data) {
      if (!lack) throw;
      // A sort moves no item before it has compared some.
      const bool has_moved_nothing = lack->reason != lacks_double && work == Work::sorting;
      if (progress.kernels != before.kernels && !has_moved_nothing) throw;
      announce_fallback(request, lack->advice);
    }
    if (!is_lasting) return "the device failed";

    const std::string_view reason = lack ? lack->reason : "the device code does not build";
    std::string key = build_key(request, motive, terms);
    const std::scoped_lock lock(history().mutex);
    history().obstacles.emplace(std::move(key), reason);
    has_obstacles = true;
    return reason;
  }
}

std::string_view lack_of_code(const DeviceType& type) {
  const std::scoped_lock lock(history().mutex);
  const auto [known, is_new] = history().missing_code.try_emplace(type.id());
  if (is_new) {
    CodeList code;
    type.add_code(code);
    known->second = missing_code_advice(code).value_or(advice_on_type(type.name()));
  }
  return known->second;
}

}  // namespace bolt::cl::detail
