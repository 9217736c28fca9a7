#include "programs/translation.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "bolt/cl/detail/error.h"
#include "frontend/prelude/prelude.h"
#include "frontend/support/diagnostics.h"
#include "programs/library.h"
#include "programs/missing_code.h"
#include "programs/scopes.h"
#include "programs/sources.h"
#include "programs/translation_cache.h"
#include "runtime/environment.h"

namespace bolt::cl::detail {
namespace {

/// The message of `error`, for the line within a macro's argument where that can be found.
std::string precise_message(const frontend::Error& error, frontend::Unit& unit, Sources& sources) {
  sources.restore_lines();
  sources.write_to(unit);
  try {
    frontend::translate(unit);
  } catch (const frontend::Error& precise) {
    return precise.what();
  }
  return error.what();
}

std::string advice_on(const frontend::Error& error, const CodeList& code, bool has_step) {
  const std::string_view message = error.what();
  for (const OpaqueEnum& each : code.opaque_enums) {
    if (message.find(parts_of(each.name).back() + "' has no member") != std::string_view::npos) {
      return "\nthe device knows the enumerators of " + each.name +
             (has_step ? " only if it is defined at namespace scope"
                       : " only if BOLT_DEVICE_CODE defines it");
    }
  }
  const auto copies_variables = [](const Code& piece) {
    return piece.text.find(read_only_check) != std::string::npos;
  };
  const std::size_t about_const = std::min(
      {message.find("modifiable"), message.find("no match"), message.find("convert 'const ")});
  if (std::ranges::any_of(code.pieces, copies_variables) && about_const != std::string_view::npos) {
    return "\nthe device cannot write to a variable that a lambda captures by reference, so "
           "references and pointers to it must be const";
  }
  const auto& unknown = error.unknown_name();
  if (!unknown || !unknown->source) return "";
  if (unknown->name == hosts_own_name || has_step) return "";
  return "\nof the host's declarations, aliases and using-directives, the device sees only those "
         "in BOLT_DEVICE_CODE or BOLT_FUNCTOR, unless bolt-cxx compiles the file" +
         (frontend::prelude_provides(unknown->name) ? "; the standard's is std::" + unknown->name
                                                    : "");
}

std::string message_for(const frontend::Error& error, const CodeList& code, frontend::Unit& unit,
                        Sources& sources) {
  // The front end could only point into the name of a kernel.
  const auto& unknown = error.unknown_name();
  if (unknown && !unknown->source && !code.types_without_code.empty()) {
    if (const auto advice = missing_code_advice(code)) return *advice;
  }
  std::string message = precise_message(error, unit, sources);
  // The user never wrote this name, nor the text that is quoted with it.
  if (const auto start = message.find(frontend::in_quotes(hosts_own_name) + " is not declared");
      start != std::string::npos) {
    message.replace(start, message.find('^', start) + 1 - start,
                    "device code needs a class that holds host memory or has virtual functions, "
                    "or a name from around a lambda that only the host can have");
  }
  message += advice_on(error, code, sources.has_unmarked());
  for (const OpaqueEnum& each : code.opaque_enums)
    boost::replace_all(message, each.name, each.spelling);
  return message;
}

void add_host_facts(const CodeList& code, frontend::Unit& unit) {
  for (const auto& [type, symbols] : code.free_operators) unit.operators.push_back({type, symbols});
  for (const ClassLayout& host : code.layouts) {
    auto known = std::ranges::find(unit.layouts, host.type, &frontend::HostLayout::type);
    if (known == unit.layouts.end()) {
      // A template's argument without code may be a mere tag.
      if (std::ranges::count(code.types_without_code, host.type) > 0) continue;
      known = unit.layouts.insert(known, {host.type, host.size, host.alignment});
    }
    known->data_bytes = host.data_bytes();
  }
}

}  // namespace

frontend::Translation translate_with(frontend::Unit unit, const CodeList& code) {
  if (!code.obstacles.empty()) throw Error(CL_BUILD_PROGRAM_FAILURE, code.obstacles.front());
  add_host_facts(code, unit);
  Sources sources(code, requests_of(unit), unit.macros);
  while (true) {
    sources.write_to(unit);
    try {
      add_needed_files(unit);
      return translate_cached(unit, environment().cache_folder);
    } catch (const frontend::Error& error) {
      const auto& unknown = error.unknown_name();
      if (unknown && sources.supply(*unknown)) continue;
      // Only an assert's test may be beyond the device, and the result does not depend on it.
      if ((unknown && sources.drop_asserts(unknown->name)) || sources.drop_asserts("")) continue;
      throw Error(CL_BUILD_PROGRAM_FAILURE,
                  "cannot translate device code: " + message_for(error, code, unit, sources));
    }
  }
}

}  // namespace bolt::cl::detail
