#include "frontend/logging.h"

#include <algorithm>

#include "frontend/lex/lexer.h"

namespace bolt::cl::detail::frontend {
namespace {

std::vector<std::string> split(const Tokens& tokens, bool angles_nest) {
  std::vector<std::string> parts(1);
  int depth = 0;
  int angles = 0;
  for (const Token& token : tokens) {
    depth += is_among(token.text, "( [ {") - is_among(token.text, ") ] }");
    if (angles_nest && depth == 0) {
      // Template arguments follow their name closely, and a comparison seldom does.
      angles += token.is("<") && !token.follows_space;
      angles = std::max(0, angles - token.is(">") - 2 * token.is(">>"));
    }
    if (depth + angles == 0 && token.is(",")) {
      parts.emplace_back();
    } else {
      (parts.back() += token.follows_space && !parts.back().empty() ? " " : "") += token.text;
    }
  }
  return parts;
}

}  // namespace

std::vector<std::string> split_expressions(std::string_view list, std::size_t count) {
  Arena arena;
  const Tokens tokens = lex({"", list}, 1, arena);
  for (const bool angles_nest : {false, true}) {
    std::vector<std::string> parts = split(tokens, angles_nest);
    if (parts.size() == count) return parts;
  }
  std::vector<std::string> positions(count);
  for (std::size_t i = 0; i < count; ++i) positions[i] = "value " + std::to_string(i + 1);
  return positions;
}

}  // namespace bolt::cl::detail::frontend
