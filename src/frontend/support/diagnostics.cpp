#include "frontend/support/diagnostics.h"

#include <algorithm>

namespace bolt::cl::detail::frontend {
namespace {

// Stringified code is one long line, so only the token's surroundings are quoted.
std::string excerpt(const Location& location) {
  constexpr std::size_t reach = 48;
  const std::string_view text = location.origin->text;
  const std::size_t offset = std::min<std::size_t>(location.offset, text.size());
  const std::size_t line_begin = text.substr(0, offset).rfind('\n') + 1;
  const std::size_t line_end = std::min(text.find_first_of("\r\n", offset), text.size());
  const std::size_t begin = std::max(line_begin, offset - std::min(offset, reach));
  const std::size_t end = std::min(line_end, offset + reach);

  std::string line = begin > line_begin ? "  ..." : "  ";
  const std::size_t column = line.size() + offset - begin;
  line += text.substr(begin, end - begin);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
  return line + (end < line_end ? "...\n" : "\n") + std::string(column, ' ') + '^';
}

}  // namespace

std::string in_quotes(std::string_view text) { return '\'' + std::string(text) + '\''; }

std::string place_of(const Token& at) {
  return at.location.origin->file + ':' + std::to_string(at.location.line);
}

std::string describe(const Token& at, std::string_view problem) {
  return place_of(at) + ": " + std::string(problem) + '\n' + excerpt(at.location);
}

void ill_formed(const Token& at, std::string_view problem) {
  throw IllFormed(describe(at, problem));
}

void fail(const Token& at, std::string_view problem) { throw Error(describe(at, problem)); }

void refuse(const Token& at, std::string_view construct) {
  fail(at, std::string(construct) + " is not supported in device code");
}

Error::UnknownName unknown_name(const Token& first) {
  return {std::string(first.text), first.location.origin->source};
}

void undeclared(const Token& first, std::string_view name) {
  throw Error(describe(first, in_quotes(name) + " is not declared in device code"),
              unknown_name(first));
}

bool Unreadable::put_off(const Token& first, const Error& error) {
  const std::string_view names = first.location.origin->declares;
  if (!names.empty()) errors_.emplace_back(names, error);
  return !names.empty();
}

void Unreadable::check(std::string_view scope, std::string_view name) const {
  for (const auto& [names, error] : errors_) {
    if (is_among(std::string(scope).append("::").append(name), names)) throw Error(error);
  }
}

Budget::Level Budget::descend(const Token& at) {
  if (depth_ >= max_depth_) {
    fail(at, std::string(activity_) + " exceeds the depth limit of " + std::to_string(max_depth_));
  }
  spend(at);
  return Level(depth_);
}

void Budget::spend(const Token& at, std::size_t steps) {
  if (steps > max_steps_ - steps_) {
    fail(at, std::string(activity_) + " exceeds the size limit of " + std::to_string(max_steps_));
  }
  steps_ += steps;
}

}  // namespace bolt::cl::detail::frontend
