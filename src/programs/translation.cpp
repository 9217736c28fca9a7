#include "programs/translation.h"

#include <utility>

#include "bolt/cl/detail/error.h"
#include "programs/library.h"
#include "programs/sources.h"
#include "programs/translation_cache.h"
#include "runtime/environment.h"

namespace bolt::cl::detail {
namespace {

/// The message of `error`, for the line within a macro's argument where that can be found.
std::string precise_message(const frontend::Error& error, frontend::Unit& unit, Sources& sources) {
  sources.restore_lines();
  unit.sources = sources.texts();
  try {
    frontend::translate(unit);
  } catch (const frontend::Error& precise) {
    return precise.what();
  }
  return error.what();
}

std::string advice_on(const frontend::Error::UnknownName& unknown, const CodeList& code) {
  if (unknown.source) {
    return "\nof the host's declarations, aliases and using-directives, the device sees only those "
           "in "
           "BOLT_DEVICE_CODE or BOLT_FUNCTOR";
  }
  return code.types_without_code.empty() ? "" : "\n" + missing_code_advice(code);
}

}  // namespace

frontend::Translation translate_with(frontend::Unit unit, const CodeList& code) {
  Sources sources(code, requests_of(unit));
  while (true) {
    unit.sources = sources.texts();
    try {
      frontend::Unit lean = unit;
      drop_unused_files(lean);
      return translate_cached(lean, environment().cache_folder);
    } catch (const frontend::Error& error) {
      const auto& unknown = error.unknown_name();
      if (unknown && sources.supply(*unknown)) continue;
      throw Error(CL_BUILD_PROGRAM_FAILURE,
                  "cannot translate device code: " + precise_message(error, unit, sources) +
                      (unknown ? advice_on(*unknown, code) : ""));
    }
  }
}

std::string missing_code_advice(const CodeList& code) {
  return "the type " + code.types_without_code.back() +
         " has no device code: define a struct with BOLT_FUNCTOR or BOLT_DEVICE_CODE, or a lambda "
         "with BOLT_LAMBDA";
}

}  // namespace bolt::cl::detail
