// Gives a text to the scanner as if the compiler had preprocessed it after Bolt's headers.
#pragma once

#include <string>
#include <string_view>

#include "cxx/check.h"
#include "cxx/rewrite.h"

namespace scanner_test {

inline std::string after_bolt(std::string_view text) {
  return "# 1 \"i/bolt/cl/detail/source/translation_unit.h\" 1\n"
         "# 1 \"i/bolt/cl/detail/call/plain_lambda.h\" 1\n"
         "struct transform_call {}; struct sort_call {};\n"
         "# 1 \"user.cpp\"\n" +
         std::string(text);
}

/// Any text must come through all the stages, or be refused.
inline void scan_or_refuse(std::string_view text) try {
  const std::string whole = after_bolt(text);
  bolt::cl::detail::cxx::Rewriting rewriting(whole, {});
  warnings_on(rewriting);
  do {
    rewriting.text();
  } while (rewriting.retreat("user.cpp:1:1: error: no", ""));
} catch (const bolt::cl::detail::frontend::Error&) {
}

}  // namespace scanner_test
