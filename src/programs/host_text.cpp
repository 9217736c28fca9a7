#include "programs/host_text.h"

#include <boost/algorithm/string/replace.hpp>
#include <string_view>
#include <vector>

#include "bolt/cl/clcode.h"
#include "frontend/lex/lexer.h"
#include "programs/definitions.h"

namespace bolt::cl::detail {
namespace {

/// The C library's `assert` is `(test ? void(0) : __assert_fail(...))`. A device cannot abort, so
/// it need not be able to run the test.
std::string without_asserts(std::string text) {
  if (text.find("__assert_fail") == std::string::npos) return text;
  frontend::Arena arena;
  struct Group {
    std::size_t offset;
    bool asserts = false;
  };
  std::vector<Group> open{{0}};
  std::string kept;
  std::size_t copied = 0;
  for (const frontend::Token& token : frontend::lex({"", text}, 1, arena)) {
    kept.append(text, copied, token.location.offset - copied);
    copied = token.location.offset + token.text.size();
    if (token.is("(")) open.push_back({kept.size()});
    kept += token.text;
    open.back().asserts |= token.is("__assert_fail");
    if (!token.is(")") || open.size() == 1) continue;
    if (open.back().asserts) kept.replace(open.back().offset, std::string::npos, "void(0)");
    open.pop_back();
  }
  return kept;
}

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
  std::string text = without_long_doubles(without_asserts(code.expanded));
  boost::replace_all(text, STRINGIFY_CODE(BOLT_LOCAL), "BOLT_LOCAL");
  boost::replace_all(text, STRINGIFY_CODE(BOLT_UNROLL), " BOLT_UNROLL ");
  return text;
}

}  // namespace bolt::cl::detail
