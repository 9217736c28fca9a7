#include "programs/source_lines.h"

#include <algorithm>
#include <fstream>
#include <span>
#include <sstream>
#include <string>

#include "frontend/lex/lexer.h"
#include "programs/definitions.h"

namespace bolt::cl::detail {
namespace {

using frontend::Token;
using Run = std::span<const Token>;

struct Match {
  Run in_text;
  Run in_file;
};

/// The longest run of tokens that both have, at or near `line` of the file. The rest of the text is
/// what a macro put around its argument.
Match longest_match(Run text, Run file, int line) {
  constexpr int macro_head_lines = 2;
  Match best;
  for (auto start = file.begin(); start != file.end(); ++start) {
    if (start->location.line > line + macro_head_lines) break;
    for (auto own = text.begin(); own != text.end(); ++own) {
      const auto [own_end, end] =
          std::ranges::mismatch(own, text.end(), start, file.end(), {}, &Token::text, &Token::text);
      if (std::ssize(best.in_text) >= own_end - own) continue;
      if ((end - 1)->location.line + 1 >= line) best = {{own, own_end}, {start, end}};
    }
  }
  return best;
}

}  // namespace

void restore_lines(Code& code) {
  std::ostringstream contents;
  if (!is_host_code(code) || !(contents << std::ifstream(code.file).rdbuf())) return;
  frontend::Arena arena;
  const frontend::Tokens file = frontend::lex({"", contents.view()}, 1, arena);
  const frontend::Tokens text = frontend::lex({"", code.text}, 1, arena);
  const auto [in_text, in_file] = longest_match(text, file, code.line);
  // Only a run that ends the macro's argument shows that the file has not changed.
  if (in_text.empty() || &in_file.back() == &file.back() || !(&in_file.back() + 1)->is(")")) return;

  for (std::size_t i = in_text.size() - 1; i > 0; --i) {
    const int breaks = in_file[i].location.line - in_file[i - 1].location.line;
    code.text.insert(in_text[i].location.offset, static_cast<std::size_t>(breaks), '\n');
  }
  code.line = in_file.front().location.line;
}

}  // namespace bolt::cl::detail
