// Directives and macros: sources in, one array of finished tokens out.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "frontend/lex/lexer.h"
#include "frontend/preprocess/macros.h"

namespace bolt::cl::detail::frontend {

class Preprocessor {
 public:
  Preprocessor(Arena& arena, std::vector<std::string> include_directories, bool char_is_signed)
      : arena_(arena),
        include_directories_(std::move(include_directories)),
        char_is_signed_(char_is_signed) {
    // Room for the library and more: growing would touch fresh pages again and again.
    output_.reserve(std::size_t{1} << 16);
  }

  void define(const Macro& macro);
  void note_files_in(std::vector<FileSeen>* files) { files_ = files; }
  MacroTable& macros() { return macros_; }

  /// Appends the tokens of a source whose first line is `line`.
  void add(Origin origin, int line);
  /// Puts the tokens of more sources before the one at `position`.
  void insert(std::size_t position, std::vector<Origin> origins);
  /// Appends an `end` token, which closes what one run of the parser reads.
  void end_section();

  /// Keywords are marked, and `>>` is two tokens so that it can close two templates.
  const Tokens& tokens() const { return output_; }
  /// The extensions that `#pragma OPENCL EXTENSION` enabled.
  const std::set<std::string>& extensions() const { return extensions_; }

 private:
  struct Conditional {
    const Token* opener;
    bool is_active;
    /// No later branch may be taken.
    bool is_settled;
    bool has_else = false;
  };
  using Conditionals = std::vector<Conditional>;

  /// What the last `#line` of a source says of the tokens after it.
  struct Numbering {
    const Origin* origin;
    int shift = 0;
  };

  bool run_conditional(TokenSpan line, Conditionals& open);
  bool holds(TokenSpan line);
  void run_directive(TokenSpan line, Numbering& numbering);
  void include(const Token& directive, TokenSpan operand);
  void renumber(const Token& directive, TokenSpan operand, Numbering& numbering);
  void run_pragma(const Token& at, TokenSpan words);
  Tokens expanded(TokenSpan tokens);
  void emit_text(TokenSpan text);
  void emit(Token token);

  Arena& arena_;
  std::vector<std::string> include_directories_;
  bool char_is_signed_;
  Budget budget_{"preprocessing", 200, most_tokens};
  std::size_t source_bytes_ = 0;
  MacroTable macros_;
  std::vector<FileSeen>* files_ = nullptr;
  std::set<std::string> included_once_;
  std::set<std::string> extensions_;
  Tokens output_;
  Location end_of_text_;
};

}  // namespace bolt::cl::detail::frontend
