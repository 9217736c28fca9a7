// The host compiler's preprocessed output, with the user's part of it as tokens.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/support/arena.h"
#include "frontend/support/diagnostics.h"
#include "frontend/support/token.h"

namespace bolt::cl::detail::cxx {

using frontend::is_among;
using frontend::Token;

/// The index of a token.
using At = std::size_t;

struct Range {
  At begin = 0;
  At end = 0;

  bool empty() const { return begin >= end; }
  std::size_t size() const { return empty() ? 0 : end - begin; }
};

/// The texts that take the places of tokens.
using Respellings = std::map<At, std::string>;

/// The standard library, Boost and Bolt are left out: the device has its own of what it can have.
class Preprocessed {
 public:
  /// Headers under `system_folders`, those of `-isystem`, are the user's too. Throws
  /// `frontend::Error` if the brackets do not match.
  Preprocessed(std::string_view text, const std::vector<std::string>& system_folders);

  /// The same text, with the part that is neither the user's nor Bolt's as tokens.
  Preprocessed libraries() const { return {text_, libraries_}; }
  /// Whether that part has one of these names before a parenthesis.
  bool libraries_may_declare(const frontend::WordSet& names) const;

  /// Whether it is worth reading.
  static bool includes_bolt(std::string_view text);

  std::string_view text() const { return text_; }
  At size() const { return tokens_.size() - 1; }
  /// Any index outside the tokens gives one without text.
  const Token& operator[](At at) const { return tokens_[std::min(at, size())]; }

  bool is(At at, std::string_view choices) const;
  bool is_name(At at) const { return (*this)[at].is_identifier(); }
  /// The token after this one, or after the bracket that closes it.
  At after(At at) const { return at < size() ? places_[at].after : at + 1; }
  Range inside(At bracket) const { return {bracket + 1, after(bracket) - 1}; }
  /// The first of `choices` outside brackets, or else the range's end.
  At find(Range range, std::string_view choices) const;
  /// Whether one of `choices` occurs at any depth.
  bool holds(Range range, std::string_view choices) const;
  /// The token after the `>` that closes this `<`, if it can open template arguments.
  std::optional<At> after_angles(At at, At end) const;
  /// The first comma or semicolon outside brackets and template arguments, or else the range's end.
  At item_end(Range range) const;
  std::vector<Range> items(Range list) const;

  std::size_t begin_offset(At at) const { return places_[at].begin; }
  std::size_t end_offset(At at) const { return places_[at].end; }
  /// As the compiler's line markers have it, with its quotes.
  const std::string& quoted_file(At at) const { return (*this)[at].location.origin->file; }
  std::string file(At at) const;
  int line(At at) const { return (*this)[at].location.line; }
  bool is_system(At at) const { return (*this)[at].location.origin->is_library; }
  /// What `#pragma pack` limits alignments to, or 0.
  std::size_t packing(At at) const;

  std::string one_line(Range range) const;
  std::string with_lines(Range range, const Respellings& respellings = {}) const;

  /// The first token that starts at this offset or later.
  At first_from(std::size_t offset) const;

  /// The first token that comes after this header, if it is included.
  std::optional<At> first_after(std::string_view header) const;
  /// The first token that has the overloads of C++'s <math.h> in the global namespace.
  At start_of_math() const { return start_of_math_.value_or(0); }
  /// The names of Bolt's algorithms.
  const frontend::WordSet& algorithms() const { return algorithms_; }

  frontend::Budget& budget() const { return budget_; }

 private:
  struct Place {
    std::size_t begin;
    std::size_t end;
    At after;
  };
  /// What a line marker says of the text after it.
  struct Section {
    explicit Section(std::string_view marker);

    std::string_view file = "\"\"";
    int line = 1;
    bool is_system = false;
    std::string_view text{};
  };

  Preprocessed(std::string_view text, const std::vector<Section>& sections);

  bool add(const Section& section, bool is_wanted);
  void add_token(Token token, std::size_t offset);
  void note_pragma(std::span<const Token> line);
  void note_algorithms(std::string_view text);
  void finish();

  std::string_view text_;
  frontend::Arena arena_;
  frontend::Tokens tokens_;
  std::vector<Place> places_;
  std::vector<Section> libraries_;
  std::vector<std::size_t> pushed_packings_;
  std::map<At, std::size_t> packings_{{0, 0}};
  std::map<std::string_view, At> last_seen_;
  std::optional<At> start_of_math_;
  frontend::WordSet algorithms_;
  mutable frontend::Budget budget_{"reading the file", 512, 200'000'000};
};

/// The text of a literal that `#` or a line marker made.
std::string unquoted(std::string_view literal);

/// A string literal for any text.
std::string quoted_literal(std::string_view text);

}  // namespace bolt::cl::detail::cxx
