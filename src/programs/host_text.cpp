#include "programs/host_text.h"

#include <boost/algorithm/string/replace.hpp>
#include <string_view>
#include <vector>

#include "bolt/cl/clcode.h"
#include "frontend/lex/lexer.h"
#include "programs/definitions.h"

namespace bolt::cl::detail {
namespace {

/// GCC writes `DBL_MAX` and its kin as `double(1.79...e+308L)`, and a device has no `long double`.
std::string without_long_doubles(std::string text) {
  constexpr std::string_view cast = "double(";
  for (auto at = text.find(cast); at != std::string::npos; at = text.find(cast, at + 1)) {
    const std::size_t digits = at + cast.size();
    const std::size_t suffix = text.find_first_not_of("0123456789.e+-", digits);
    if (text.find('.', digits) == digits + 1 && suffix != std::string::npos &&
        text.compare(suffix, 2, "L)") == 0) {
      text.erase(suffix, 1);
    }
  }
  return text;
}

}  // namespace

std::string device_text(const Code& code) {
  if (!is_host_code(code)) return code.text;
  std::string text = without_long_doubles(code.expanded);
  boost::replace_all(text, STRINGIFY_CODE(BOLT_LOCAL), "BOLT_LOCAL");
  boost::replace_all(text, STRINGIFY_CODE(BOLT_UNROLL), " BOLT_UNROLL ");
  return text;
}

// glibc's `assert` is `(test ? void(0) : __assert_fail(...))`, and Apple's is much the same. That
// of Windows is `(void)(test || (_assert(...), 0))`.
std::string without_asserts(const std::string& text, std::string_view mentioned) {
  if (text.find("assert") == std::string::npos) return text;
  frontend::Arena arena;
  struct Group {
    std::size_t offset;
    bool asserts = false;
    bool mentions = false;
  };
  std::vector<Group> open{{0}};
  std::string kept;
  std::size_t copied = 0;
  for (const frontend::Token& token : frontend::lex({"", text}, 1, arena)) {
    kept.append(text, copied, token.location.offset - copied);
    copied = token.location.offset + token.text.size();
    if (token.is("(")) open.push_back({kept.size()});
    kept += token.text;
    open.back().asserts |= token.is("__assert_fail") || token.is("__assert_rtn");
    if (open.size() > 2 && (token.is("_assert") || token.is("_wassert")))
      open[open.size() - 2].asserts = true;
    open.back().mentions |= mentioned.empty() || token.is(mentioned);
    if (!token.is(")") || open.size() == 1) continue;
    const Group group = open.back();
    open.pop_back();
    open.back().mentions |= group.mentions;
    if (group.asserts && group.mentions) kept.replace(group.offset, std::string::npos, "void(0)");
  }
  return kept.append(text, copied);
}

std::vector<std::string> standard_calls_among(const Names& mentions, StandardCalls calls) {
  std::vector<std::string> spelled;
  for (const std::string_view type : call_probes::types) {
    for (const std::string_view name : call_probes::names) {
      if ((calls & 1U) != 0 && mentions.contains(name))
        spelled.push_back(std::string(name).append("(").append(type).append(")"));
      calls >>= 1U;
    }
  }
  return spelled;
}

}  // namespace bolt::cl::detail
