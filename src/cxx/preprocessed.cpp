#include "cxx/preprocessed.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cctype>
#include <charconv>
#include <functional>
#include <utility>

#include "frontend/lex/lexer.h"

namespace bolt::cl::detail::cxx {
namespace {

/// Whatever records device code includes it.
constexpr std::string_view first_header = "bolt/cl/detail/source/translation_unit.h\"";

/// The start of the next line of the form `# 12 "file" flags`.
std::size_t next_marker(std::string_view text, std::size_t from) {
  for (auto at = text.find('#', from); at != std::string_view::npos; at = text.find('#', at + 1)) {
    if ((at == 0 || text[at - 1] == '\n') && at + 2 < text.size() && text[at + 1] == ' ' &&
        text[at + 2] >= '0' && text[at + 2] <= '9') {
      return at;
    }
  }
  return text.size();
}

/// What comes before `ending` in the first line marker that has it, from the opening quote on.
std::string folder_of(std::string_view text, std::string_view ending) {
  for (auto at = text.find(ending); at != std::string_view::npos; at = text.find(ending, at + 1)) {
    const std::size_t quote = text.rfind('"', at);
    if (quote != std::string_view::npos && (quote + 1 == at || text[at - 1] == '/'))
      return std::string(text.substr(quote, at - quote));
  }
  return "no folder";
}

template <class Number>
Number number_in(std::string_view text, int base = 10) {
  Number value = 0;
  std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value, base);
  return value;
}

/// Line ends that are left are in raw strings. The lexer would join them, and so move the tokens.
std::string with_fixed_offsets(std::string_view text) {
  std::string kept(text);
  std::ranges::replace(kept, '\r', ' ');
  for (auto at = kept.find('\\'); at != std::string::npos; at = kept.find('\\', at + 1)) {
    const std::size_t next = kept.find_first_not_of(" \t", at + 1);
    if (next != std::string::npos && kept[next] == '\n') kept[at] = ' ';
  }
  return kept;
}

/// A raw string as an ordinary literal, which no lexer joins with the next line.
std::string as_ordinary_literal(std::string_view raw) {
  const std::size_t open = raw.find('(');
  std::string value(raw.substr(open + 1, raw.rfind(')') - open - 1));
  std::erase(value, '\r');
  return std::string(raw.substr(0, raw.find("R\""))) + quoted_literal(value) +
         std::string(raw.substr(raw.rfind('"') + 1));
}

bool is_unclosed_raw_string(const Token& token) {
  return token.kind == Token::Kind::invalid && token.text.find("R\"") <= 2;
}

}  // namespace

Preprocessed::Section::Section(std::string_view marker) {
  const std::size_t open = marker.find('"');
  const std::size_t close = marker.rfind('"');
  if (open == close) return;
  line = std::min(number_in<int>(marker.substr(2)), 1 << 30);
  file = marker.substr(open, close + 1 - open);
  is_system = marker.find('3', close) != std::string_view::npos;
}

bool Preprocessed::includes_bolt(std::string_view text) {
  return text.find(first_header) != std::string_view::npos;
}

Preprocessed::Preprocessed(std::string_view text, const std::vector<std::string>& system_folders)
    : text_(text) {
  const std::string bolts_folder = folder_of(text, first_header) + "bolt/";
  // A header is also flagged if a flagged one includes it, as CMake's precompiled header does.
  const std::vector<std::string> toolchain{"\"/usr/include/", "\"/usr/local/include/",
                                           folder_of(text, "features.h\" 1"),
                                           folder_of(text, "stddef.h\" 1")};
  const auto is_users = [&](const Section& section) {
    const auto holds_it = [&](const std::string& folder) {
      return section.file.starts_with(folder);
    };
    if (holds_it(bolts_folder)) return false;
    if (!section.is_system) return true;
    for (const std::string_view library : {"/boost/", "/CL/", "/c++/", "/include-fixed/"}) {
      if (section.file.find(library) != std::string_view::npos) return false;
    }
    return std::ranges::none_of(toolchain, holds_it) ||
           std::ranges::any_of(system_folders, [&](const std::string& folder) {
             return holds_it('"' + folder) &&
                    std::ranges::count(toolchain, '"' + folder + '/') == 0;
           });
  };
  // GCC also flags what a system header's macro expands to, so a file is judged where it starts.
  frontend::WordMap<bool> verdicts;
  for (std::size_t at = next_marker(text, 0); at < text.size();) {
    const std::size_t begin = std::min(text.find('\n', at), text.size() - 1) + 1;
    Section section(text.substr(at, begin - at));
    const auto [verdict, is_new] = verdicts.try_emplace(section.file);
    if (is_new) verdict->second = is_users(section);
    // A line of a raw string may look like a marker.
    for (at = next_marker(text, begin);; at = next_marker(text, at + 1)) {
      section.text = text.substr(begin, at - begin);
      if (add(section, verdict->second) || at == text.size()) break;
    }
    if (section.file.starts_with(bolts_folder)) {
      note_algorithms(section.text);
    } else if (!verdict->second) {
      libraries_.push_back(section);
    }
    if (!start_of_math_ && section.file.ends_with("/math.h\"") &&
        section.file.find("/c++/") != std::string_view::npos) {
      start_of_math_ = tokens_.size();
    }
    last_seen_[section.file] = tokens_.size();
  }
  finish();
}

Preprocessed::Preprocessed(std::string_view text, const std::vector<Section>& sections)
    : text_(text) {
  for (const Section& section : sections) add(section, true);
  finish();
}

bool Preprocessed::libraries_may_declare(const frontend::WordSet& names) const {
  const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !names.empty() && std::ranges::any_of(libraries_, [&](const Section& section) {
    const std::string_view text = section.text;
    for (auto at = text.find('('); at != std::string_view::npos; at = text.find('(', at + 1)) {
      const std::size_t end = text.substr(0, at).find_last_not_of(" \n)") + 1;
      std::size_t begin = end;
      // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): the condition around it is a whole lambda
      while (begin > 0 && is_in_word(static_cast<unsigned char>(text[begin - 1]))) --begin;
      if (names.contains(text.substr(begin, end - begin))) return true;
    }
    return false;
  });
}

bool Preprocessed::add(const Section& section, bool is_wanted) {
  const std::string_view text = section.text;
  if (!is_wanted && text.find("R\"") == std::string_view::npos) return true;
  const frontend::Tokens tokens = frontend::lex({.file = std::string(section.file),
                                                 .text = with_fixed_offsets(text),
                                                 .is_library = section.is_system},
                                                section.line, arena_);
  if (tokens.empty()) return true;
  budget_.spend(tokens.back(), text.size());
  if (tokens.size() > frontend::most_tokens) {
    frontend::fail(tokens.back(), "the file exceeds the size limit of " +
                                      std::to_string(frontend::most_tokens) + " tokens");
  }
  if (is_unclosed_raw_string(tokens.back())) return false;
  const auto start = static_cast<std::size_t>(text.data() - text_.data());
  for (auto each = tokens.begin(); is_wanted && each != tokens.end();) {
    if (each->starts_line && each->is("#")) {
      const auto end = std::find_if(each + 1, tokens.end(), std::mem_fn(&Token::starts_line));
      note_pragma({each, end});
      each = end;
    } else {
      add_token(*each, start + each->location.offset);
      ++each;
    }
  }
  return true;
}

void Preprocessed::add_token(Token token, std::size_t offset) {
  Place place{offset, offset + token.text.size(), 0};
  if (token.kind == Token::Kind::string && token.text.find("R\"") < token.text.find('"')) {
    const std::string_view written = text_.substr(offset, token.text.size());
    if (written != token.text) token.text = arena_.keep(as_ordinary_literal(written));
  }
  const auto follows = [&](auto test) {
    return !tokens_.empty() && places_.back().end == place.begin && test(tokens_.back());
  };
  const auto join = [&](std::string_view before) {
    const std::string_view text = arena_.keep(std::string(before).append(token.text));
    token = tokens_.back();
    token.text = text;
    token.kind = Token::Kind::identifier;
    place.begin = places_.back().begin;
    tokens_.pop_back();
    places_.pop_back();
  };
  // GCC writes a letter beyond ASCII as `\U000000e9`.
  constexpr std::size_t escape_length = 9;
  if (token.text.starts_with('U') && token.text.size() >= escape_length &&
      follows([](const Token& last) { return last.is("\\"); })) {
    const std::u32string letter(1,
                                number_in<unsigned>(token.text.substr(1, escape_length - 1), 16));
    token.text.remove_prefix(escape_length);
    join(boost::locale::conv::utf_to_utf<char>(letter));
    if (follows([](const Token& last) {
          return last.is_identifier() || last.kind == Token::Kind::keyword;
        })) {
      join(tokens_.back().text);
    }
  }
  if (token.is_identifier() && frontend::is_keyword(token.text)) token.kind = Token::Kind::keyword;
  tokens_.push_back(token);
  places_.push_back(place);
}

void Preprocessed::note_pragma(std::span<const Token> line) {
  if (line.size() < 5 || !line[2].is("pack")) return;
  std::size_t packing = packings_.rbegin()->second;
  if (line[4].is(")")) packing = 0;
  for (const Token& word : line) {
    if (word.is("push")) pushed_packings_.push_back(packing);
    if (word.is("pop") && !pushed_packings_.empty()) {
      packing = pushed_packings_.back();
      pushed_packings_.pop_back();
    }
    if (word.kind == Token::Kind::number) packing = number_in<std::size_t>(word.text);
  }
  packings_[tokens_.size()] = packing;
}

// BOLT_DETAIL_PUBLISH declares a struct `name_call`.
void Preprocessed::note_algorithms(std::string_view text) {
  constexpr std::string_view suffix = "_call {";
  for (auto at = text.find(suffix); at != std::string_view::npos; at = text.find(suffix, at + 1)) {
    const std::size_t begin = text.rfind(' ', at) + 1;
    algorithms_.insert(text.substr(begin, at - begin));
  }
}

/// Ends the tokens, and matches their brackets.
void Preprocessed::finish() {
  tokens_.emplace_back().location.origin = &arena_.make(frontend::Origin{"\"\"", ""});
  constexpr std::string_view openers = "([{";
  constexpr std::string_view closers = ")]}";
  std::vector<At> open;
  for (At at = 0; at < size(); ++at) {
    places_[at].after = at + 1;
    if (tokens_[at].kind != Token::Kind::punctuator) continue;
    const char c = tokens_[at].text[0];
    if (openers.find(c) != std::string_view::npos) open.push_back(at);
    if (closers.find(c) == std::string_view::npos) continue;
    if (open.empty() || openers.find(tokens_[open.back()].text[0]) != closers.find(c)) {
      frontend::fail(tokens_[at], "this bracket closes none");
    }
    places_[open.back()].after = at + 1;
    open.pop_back();
  }
  if (!open.empty()) frontend::fail(tokens_[open.back()], "this bracket is never closed");
}

bool Preprocessed::is(At at, std::string_view choices) const {
  const Token& token = (*this)[at];
  budget_.spend(token);
  return is_among(token.text, choices);
}

At Preprocessed::find(Range range, std::string_view choices) const {
  At at = range.begin;
  while (at < range.end && !is(at, choices)) at = after(at);
  return std::min(at, range.end);
}

bool Preprocessed::holds(Range range, std::string_view choices) const {
  for (At at = range.begin; at < range.end; ++at) {
    if (is(at, choices)) return true;
  }
  return false;
}

std::optional<At> Preprocessed::after_angles(At at, At end) const {
  if (!is(at, "<")) return std::nullopt;
  // Only the head of a template has `=` between angle brackets.
  const std::string_view stops = is(at - 1, "template ]") ? "; ) ] }" : "; ) ] } =";
  int depth = 1;
  for (++at; at < end && !is(at, stops); at = after(at)) {
    const bool opens = is(at, "<") && (is_name(at - 1) || is(at - 1, "template static_cast"));
    depth += opens - is(at, ">") - 2 * is(at, ">>");
    if (depth <= 0) return at + 1;
  }
  return std::nullopt;
}

At Preprocessed::item_end(Range range) const {
  At at = range.begin;
  while (at < range.end && !is(at, ", ;")) {
    const bool may_open = is_name(at - 1) || is(at - 1, "template ] static_cast");
    at = (may_open ? after_angles(at, range.end) : std::nullopt).value_or(after(at));
  }
  return std::min(at, range.end);
}

std::vector<Range> Preprocessed::items(Range list) const {
  std::vector<Range> found;
  for (; !list.empty(); list.begin = found.back().end + 1)
    found.push_back({list.begin, item_end(list)});
  return found;
}

std::string Preprocessed::file(At at) const { return unquoted(quoted_file(at)); }

std::size_t Preprocessed::packing(At at) const {
  return std::prev(packings_.upper_bound(at))->second;
}

std::string Preprocessed::one_line(Range range) const {
  std::string text;
  for (At at = range.begin; at < range.end; ++at) {
    if (at > range.begin && end_offset(at - 1) != begin_offset(at)) text += ' ';
    text += (*this)[at].text;
  }
  budget_.spend((*this)[range.begin], text.size());
  return text;
}

std::string Preprocessed::with_lines(Range range, const Respellings& respellings) const {
  constexpr int most_blank_lines = 1000;
  std::string text;
  int current = line(range.begin);
  for (At at = range.begin; at < range.end; ++at) {
    if (line(at) > current && line(at) - current < most_blank_lines &&
        quoted_file(at) == quoted_file(range.begin)) {
      text.append(static_cast<std::size_t>(line(at) - current), '\n');
      current = line(at);
    } else if (at > range.begin && end_offset(at - 1) != begin_offset(at)) {
      text += ' ';
    }
    const auto respelled = respellings.find(at);
    text += respelled != respellings.end() ? respelled->second : (*this)[at].text;
    current += static_cast<int>(std::ranges::count((*this)[at].text, '\n'));
  }
  budget_.spend((*this)[range.begin], text.size());
  return text;
}

At Preprocessed::first_from(std::size_t offset) const {
  return static_cast<At>(std::ranges::lower_bound(places_, offset, {}, &Place::begin) -
                         places_.begin());
}

std::optional<At> Preprocessed::first_after(std::string_view header) const {
  for (const auto& [file, at] : last_seen_) {
    if (file.substr(0, file.size() - 1).ends_with(header)) return at;
  }
  return std::nullopt;
}

std::string unquoted(std::string_view literal) {
  std::string text;
  for (std::size_t i = 1; i + 1 < literal.size(); ++i) {
    const bool is_escape = literal[i] == '\\';
    i += is_escape;
    if (is_escape && literal[i] >= '0' && literal[i] <= '3') {
      text += static_cast<char>(number_in<int>(literal.substr(i, 3), 8));
      i += 2;
    } else {
      text += literal[i];
    }
  }
  return text;
}

std::string quoted_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte < 127 && c != '"' && c != '\\' && c != '?') {
      literal += c;
    } else {
      literal += '\\';
      for (const unsigned shift : {6U, 3U, 0U})
        literal += static_cast<char>('0' + (byte >> shift) % 8);
    }
  }
  return literal + '"';
}

}  // namespace bolt::cl::detail::cxx
