#include "programs/host_text.h"

#include <boost/algorithm/string/replace.hpp>
#include <string_view>
#include <vector>

#include "bolt/cl/clcode.h"
#include "frontend/lex/lexer.h"
#include "programs/definitions.h"

namespace bolt::cl::detail {

std::string device_text(const Code& code) {
  if (!is_host_code(code)) return code.text;
  std::string text = code.expanded;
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
