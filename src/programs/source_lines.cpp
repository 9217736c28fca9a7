#include "programs/source_lines.h"

#include <algorithm>
#include <fstream>
#include <span>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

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

/// For each token of `expansion`, the index of the token of `text` that it is or that follows it
/// from a macro. Where the two part, they are taken to meet again at the nearest equal run.
std::vector<std::size_t> origins_in(Run text, Run expansion) {
  static constexpr std::size_t run_length = 4;
  constexpr std::size_t farthest = 2000;
  const auto meet = [&](std::size_t own, std::size_t made) {
    if (own > text.size() || made > expansion.size()) return false;
    const auto run = [](Run all, std::size_t from) {
      return all.subspan(from, std::min(run_length, all.size() - from));
    };
    return std::ranges::equal(run(text, own), run(expansion, made), {}, &Token::text, &Token::text);
  };
  const auto next_meeting = [&](std::size_t own, std::size_t made) {
    for (std::size_t distance = 1; distance < farthest; ++distance) {
      for (std::size_t skipped = 1; skipped <= distance; ++skipped) {
        if (meet(own + skipped, made + distance - skipped)) {
          return std::pair(own + skipped, made + distance - skipped);
        }
      }
    }
    return std::pair(text.size(), expansion.size());
  };
  std::vector<std::size_t> origins;
  for (std::size_t own = 0; own < text.size() && origins.size() < expansion.size();) {
    const std::size_t made = origins.size();
    const auto [own_end, made_end] =
        text[own].is(expansion[made].text) ? std::pair(own + 1, made + 1) : next_meeting(own, made);
    origins.resize(made_end, own);
    own = own_end;
  }
  origins.resize(expansion.size(), text.size() - 1);
  return origins;
}

}  // namespace

std::optional<Lines> lines_of(const Code& code, std::string expansion) {
  std::ostringstream contents;
  if (!is_host_code(code) || !(contents << std::ifstream(code.file).rdbuf())) return std::nullopt;
  frontend::Arena arena;
  const frontend::Tokens file = frontend::lex({"", contents.view()}, 1, arena);
  const frontend::Tokens text = frontend::lex({"", code.text}, 1, arena);
  const auto [in_text, in_file] = longest_match(text, file, code.line);
  // Only a run that ends the macro's argument shows that the file has not changed.
  if (in_text.empty() || &in_file.back() == &file.back() || !(&in_file.back() + 1)->is(")")) {
    return std::nullopt;
  }

  const frontend::Tokens made = frontend::lex({"", expansion}, 1, arena);
  const std::vector<std::size_t> origins = origins_in(text, made);
  const auto head = static_cast<std::size_t>(in_text.data() - text.data());
  const auto line_of = [&, written = in_file](std::size_t i) {
    return written[std::clamp(origins[i], head, head + written.size() - 1) - head].location.line;
  };
  const auto is_written = [&, count = in_file.size()](std::size_t i) {
    return origins[i] >= head && origins[i] < head + count;
  };
  for (std::size_t i = made.size(); i-- > 1;) {
    // What the macro put around its argument stays out of the excerpt.
    const bool is_edge = is_written(i) != is_written(i - 1);
    if (is_edge || line_of(i) != line_of(i - 1)) {
      expansion.insert(
          made[i].location.offset,
          is_edge ? "\n#line " + std::to_string(line_of(i)) + '\n'
                  : std::string(static_cast<std::size_t>(line_of(i) - line_of(i - 1)), '\n'));
    }
  }
  return Lines{made.empty() ? code.line : line_of(0), std::move(expansion)};
}

}  // namespace bolt::cl::detail
