// Tokens to the syntax tree.
#pragma once

#include "frontend/parse/ast.h"
#include "frontend/support/arena.h"
#include "frontend/support/diagnostics.h"

namespace bolt::cl::detail::frontend {

/// Reads the sections of one token array in order. Each ends in an `end` token.
class SectionParser {
 public:
  SectionParser(const Tokens& tokens, Arena& arena);

  ast::Decls declarations(Unreadable& unreadable);
  const ast::Name& name();
  const ast::Type& type();

 private:
  template <class Parse>
  decltype(auto) section(Parse parse);

  const Token* next_;
  Arena& arena_;
  NameScope& globals_;
};

/// Parses a function's body the first time that it is needed.
const ast::Body& body_of(const ast::Decl& function, Arena& arena);

}  // namespace bolt::cl::detail::frontend
