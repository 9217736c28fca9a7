#include "frontend/parse/parser.h"

#include <string>

#include "frontend/parse/parse.h"

namespace bolt::cl::detail::frontend {

const Token& Parser::peek(std::size_t ahead) const {
  const Token* token = next;
  for (; ahead > 0 && token->kind != Token::Kind::end; --ahead) ++token;
  return *token;
}

const Token& Parser::take() {
  if (next->kind == Token::Kind::end) expected("more code");
  return *next++;
}

bool Parser::accept(std::string_view text) {
  if (!at(text)) return false;
  ++next;
  return true;
}

const Token& Parser::expect(std::string_view text) {
  if (!at(text)) expected(in_quotes(text));
  return *next++;
}

const Token& Parser::expect_identifier() {
  if (!next->is_identifier()) expected("a name");
  return *next++;
}

void Parser::expected(std::string_view what) const {
  if (at_any("co_await co_return co_yield try catch throw")) {
    refuse(*next, at_any("try catch throw") ? "exception handling (" + in_quotes(next->text) + ')'
                                            : in_quotes(next->text));
  }
  const std::string found = next->kind == Token::Kind::end ? "the end" : in_quotes(next->text);
  const std::string problem = "expected " + std::string(what) + " before " + found;
  const Token* culprit = suspect;
  if (culprit == nullptr && next->is_identifier() &&
      scope->find(next->text, *next).kind == Meaning::Kind::unknown) {
    culprit = next;
  }
  if (culprit == nullptr) fail(*next, problem);
  const std::string hint =
      culprit[1].is("(") ? "" : "; " + in_quotes(culprit->text) + " is not declared";
  throw Error(describe(*next, problem + hint), unknown_name(*culprit));
}

void Parser::skip_brackets() {
  const Token& opener = *next;
  int depth = 0;
  do {
    if (next->kind == Token::Kind::end) fail(opener, in_quotes(opener.text) + " is never closed");
    if (next->kind == Token::Kind::punctuator) {
      const char c = next->text[0];
      depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
    }
    ++next;
  } while (depth > 0);
}

SectionParser::SectionParser(const Tokens& tokens, Arena& arena)
    : next_(tokens.data()), arena_(arena), globals_(arena.make<NameScope>()) {}

template <class Parse>
decltype(auto) SectionParser::section(Parse parse) {
  Parser p{next_, arena_, &globals_};
  decltype(auto) result = parse(p);
  if (p.next->kind != Token::Kind::end) p.expected("the end");
  next_ = p.next + 1;
  return result;
}

ast::Decls SectionParser::declarations(Unreadable& unreadable) {
  return section([&](Parser& p) {
    ast::Decls decls;
    while (p.next->kind != Token::Kind::end) {
      const Token* first = p.next;
      const std::size_t known = decls.size();
      try {
        parse_declaration(p, {DeclContext::Place::name_space, decls, *p.scope});
      } catch (const Error& error) {
        if (!unreadable.put_off(*first, error)) throw;
        decls.resize(known);
        p.scope = &globals_;
        p.suspect = nullptr;
        p.next = first;
        while (p.next->kind != Token::Kind::end &&
               p.next->location.origin->source == first->location.origin->source) {
          ++p.next;
        }
      }
    }
    return decls;
  });
}

const ast::Name& SectionParser::name() {
  return *section([](Parser& p) { return parse_name(p, NameContext::type).name; });
}

const ast::Type& SectionParser::type() { return section(parse_type); }

const ast::Body& body_of(const ast::Decl& function, Arena& arena) {
  const ast::Signature& signature = function.signature;
  if (signature.body != nullptr) return *signature.body;
  Parser p{signature.body_tokens.data(), arena, signature.names};
  auto& body = arena.make<ast::Body>();
  for (bool more = p.accept(":"); more; more = p.accept(",")) {
    const ast::Name* name = parse_name(p, NameContext::type).name;
    body.members.push_back({name, &parse_list(p), p.accept("...")});
  }
  body.block = &parse_block(p);
  signature.body = &body;
  return body;
}

}  // namespace bolt::cl::detail::frontend
