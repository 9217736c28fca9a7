#include "frontend/parse/parser.h"

namespace bolt::cl::detail::frontend {
namespace {

using ast::Stmt;
using StmtKind = Stmt::Kind;

Stmt& parse_statement(Parser& p);

Stmt& node(Parser& p, StmtKind kind, const Token& at) { return p.arena.make(Stmt{kind, &at}); }

bool at_label(const Parser& p) {
  return p.at("case") || ((p.next->is_identifier() || p.at("default")) && p.peek(1).is(":"));
}

/// The body of a control statement, which is a scope of its own even without braces.
const Stmt* parse_body(Parser& p) {
  if (p.at("{")) return &parse_block(p);
  const Override scope(p.scope, &p.new_scope());
  Stmt& block = node(p, StmtKind::block, *p.next);
  while (at_label(p)) block.statements.push_back(&parse_statement(p));
  block.statements.push_back(&parse_statement(p));
  return &block;
}

Stmt& parse_simple_statement(Parser& p) {
  if (p.at(";")) return node(p, StmtKind::block, p.take());
  if (starts_declaration(p) || declares_parenthesised_name(p)) {
    Stmt& stmt = node(p, StmtKind::declaration, *p.next);
    parse_declaration(p, {DeclContext::Place::block, stmt.declarations, *p.scope});
    return stmt;
  }
  Stmt& stmt = node(p, StmtKind::expression, *p.next);
  stmt.expr = &parse_expression(p);
  p.expect(";");
  return stmt;
}

/// The semicolons between the cursor and the parenthesis that closes a statement's header.
int semicolons_in_header(Parser& p) {
  const Override position(p.next, p.next);
  int count = 0;
  while (!p.at(")")) {
    count += p.at(";");
    p.at_any("( [ {") ? p.skip_brackets() : void(p.take());
  }
  return count;
}

void parse_condition(Parser& p, Stmt& stmt) {
  if (starts_declaration(p)) {
    stmt.declarations = {&parse_single_variable(p)};
  } else {
    stmt.expr = &parse_expression(p);
  }
}

/// `(init; condition) body`, as in `if`, `switch` and `while`.
Stmt& parse_controlled(Parser& p, StmtKind kind, const Token& at) {
  const Override scope(p.scope, &p.new_scope());
  Stmt& stmt = node(p, kind, at);
  p.expect("(");
  if (kind != StmtKind::loop && semicolons_in_header(p) > 0) stmt.init = &parse_simple_statement(p);
  parse_condition(p, stmt);
  p.expect(")");
  stmt.body = parse_body(p);
  if (at.is("if") && p.accept("else")) stmt.otherwise = parse_body(p);
  return stmt;
}

Stmt& parse_for(Parser& p, const Token& at) {
  const Override scope(p.scope, &p.new_scope());
  p.expect("(");
  const int semicolons = semicolons_in_header(p);
  Stmt& stmt = node(p, semicolons < 2 ? StmtKind::range_for : StmtKind::loop, at);
  if (semicolons > 0) stmt.init = &parse_simple_statement(p);
  if (stmt.kind == StmtKind::range_for) {
    stmt.declarations = {&parse_single_variable(p)};
    p.expect(":");
    stmt.expr = &parse_clause(p);
  } else {
    if (!p.at(";")) parse_condition(p, stmt);
    p.expect(";");
    if (!p.at(")")) stmt.step = &parse_expression(p);
  }
  p.expect(")");
  stmt.body = parse_body(p);
  return stmt;
}

Stmt& parse_do(Parser& p, const Token& at) {
  Stmt& stmt = node(p, StmtKind::do_while, at);
  stmt.body = parse_body(p);
  p.expect("while");
  p.expect("(");
  stmt.expr = &parse_expression(p);
  p.expect(")");
  p.expect(";");
  return stmt;
}

Stmt& parse_jump(Parser& p, const Token& at) {
  Stmt& stmt = node(p, at.is("break") ? StmtKind::break_out : StmtKind::continue_loop, at);
  if (at.is("goto")) {
    stmt.kind = StmtKind::go_to;
    stmt.label = p.expect_identifier().text;
  } else if (at.is("return")) {
    stmt.kind = StmtKind::return_value;
    if (!p.at(";")) stmt.expr = p.at("{") ? &parse_list(p) : &parse_expression(p);
  }
  p.expect(";");
  return stmt;
}

Stmt& parse_label(Parser& p, const Token& at) {
  Stmt& stmt = node(p, at.is_identifier() ? StmtKind::label : StmtKind::case_label, at);
  stmt.label = at.text;
  if (at.is("case")) stmt.expr = &parse_conditional(p);
  p.expect(":");
  return stmt;
}

/// Section 1 holds the outputs, 2 the inputs and 3 the clobbers.
void parse_asm_item(Parser& p, ast::Asm& assembly, int section) {
  const std::string_view text = parse_string(p);
  if (section > 2) {
    assembly.clobbers.push_back(text);
    return;
  }
  p.expect("(");
  (section == 1 ? assembly.outputs : assembly.inputs).push_back({text, &parse_expression(p)});
  p.expect(")");
}

Stmt& parse_asm(Parser& p, const Token& at) {
  auto& assembly = p.arena.make<ast::Asm>();
  assembly.is_volatile = p.accept("volatile");
  p.expect("(");
  assembly.text = parse_string(p);
  for (int section = 0; !p.accept(")");) {
    if (p.at_any(": ::")) {
      section += static_cast<int>(p.take().text.size());
      assembly.has_operands = true;
    } else if (!p.accept(",")) {
      parse_asm_item(p, assembly, section);
    }
  }
  p.expect(";");
  Stmt& stmt = node(p, StmtKind::assembly, at);
  stmt.assembly = &assembly;
  return stmt;
}

Stmt& parse_unrolled(Parser& p, const ast::Expr* count) {
  if (!p.at_any("for while do")) p.expected("a loop to unroll");
  Stmt& loop = parse_statement(p);
  loop.is_unrolled = true;
  loop.unroll_count = count;
  return loop;
}

Stmt& parse_compound(Parser& p) {
  const Override scope(p.scope, &p.new_scope());
  Stmt& block = node(p, StmtKind::block, p.expect("{"));
  while (!p.accept("}")) block.statements.push_back(&parse_statement(p));
  return block;
}

/// Attributes before a declaration are its own. Of the others only the unroll hint has an effect.
Stmt& parse_attributed(Parser& p) {
  const Token* begin = p.next;
  ast::Attributes attributes;
  parse_attributes(p, attributes);
  if (starts_declaration(p)) {
    Stmt& stmt = node(p, StmtKind::declaration, *begin);
    p.next = begin;
    parse_declaration(p, {DeclContext::Place::block, stmt.declarations, *p.scope});
    return stmt;
  }
  for (const ast::Attribute& attribute : attributes) {
    if (attribute.name != "opencl_unroll_hint") continue;
    return parse_unrolled(p, attribute.arguments.empty() ? nullptr : attribute.arguments[0].expr);
  }
  return parse_statement(p);
}

Stmt& parse_statement(Parser& p) {
  const auto level = p.budget.descend(*p.next);
  p.suspect = nullptr;
  if (p.next->kind == Token::Kind::unroll) {
    p.take();
    const ast::Expr* count = p.at(";") ? nullptr : &parse_conditional(p);
    p.expect(";");
    return parse_unrolled(p, count);
  }
  if (p.at("__attribute__") || (p.at("[") && p.peek(1).is("["))) return parse_attributed(p);
  if (p.at("{")) return parse_compound(p);
  if (at_label(p)) return parse_label(p, p.take());
  if (p.at("if")) {
    const Token& at = p.take();
    return parse_controlled(p, p.accept("constexpr") ? StmtKind::if_constexpr : StmtKind::if_else,
                            at);
  }
  if (p.at("while")) return parse_controlled(p, StmtKind::loop, p.take());
  if (p.at("switch")) return parse_controlled(p, StmtKind::switch_on, p.take());
  if (p.at("for")) return parse_for(p, p.take());
  if (p.at("do")) return parse_do(p, p.take());
  if (p.at("asm")) return parse_asm(p, p.take());
  if (p.at_any("return break continue goto")) return parse_jump(p, p.take());
  return parse_simple_statement(p);
}

}  // namespace

const Stmt& parse_block(Parser& p) { return parse_compound(p); }

}  // namespace bolt::cl::detail::frontend
