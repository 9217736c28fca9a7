// Function bodies.
#include <algorithm>

#include "frontend/parse/parse.h"
#include "frontend/resolve/expressions.h"
#include "frontend/resolve/returns.h"

namespace bolt::cl::detail::frontend {
namespace {

using StmtKind = Stmt::Kind;
using Stmts = std::vector<const Stmt*>;

/// A braced list is walked as an array of its first element's type.
const Expr& as_range(Scope& scope, const Expr& range) {
  if (range.type) return range;
  if (range.operands.empty() || !range.operand().type) fail(*range.at, "the list has no type");
  const Type element = decayed(scope, range.operand().type);
  return convert(scope, range, scope.world.types.array_of(element, range.operands.size()));
}

class BodyResolver {
 public:
  explicit BodyResolver(Routine& routine) : routine_(routine), returns_(routine) {}

  void append(Scope& scope, const ast::Stmt& stmt, Stmts& output) {
    const auto level = scope.world.budget.descend(*stmt.at);
    using enum ast::Stmt::Kind;
    switch (stmt.kind) {
      case block:
        output.push_back(&resolve_block(scope, stmt));
        break;
      case expression:
        output.push_back(
            &new_stmt(scope, StmtKind::expression, *stmt.at, &resolve(scope, *stmt.expr)));
        break;
      case declaration:
        declare_all(scope, stmt.declarations, output);
        break;
      case case_label:
        output.push_back(&resolve_case(scope, stmt));
        break;
      case label:
        output.push_back(&resolve_jump(scope, StmtKind::label, stmt));
        break;
      case go_to:
        output.push_back(&resolve_jump(scope, StmtKind::go_to, stmt));
        break;
      case break_out:
        output.push_back(&resolve_jump(scope, StmtKind::break_out, stmt));
        break;
      case continue_loop:
        output.push_back(&resolve_jump(scope, StmtKind::continue_loop, stmt));
        break;
      case return_value:
        output.push_back(&resolve_return(scope, stmt));
        break;
      case assembly:
        output.push_back(&resolve_asm(scope, stmt));
        break;
      default:
        append_control(scope.nested(), stmt, output);
        break;
    }
  }

  void finish() const {
    returns_.finish();
    WordMap<int> definitions;
    for (const Stmt* jump : jumps_)
      definitions[jump->label] += jump->kind == StmtKind::label ? 1 : 0;
    for (const Stmt* jump : jumps_) {
      if (definitions[jump->label] != 1) {
        fail(*jump->at, "the label " + in_quotes(jump->label) + " must be defined exactly once");
      }
    }
  }

 private:
  static void declare_all(Scope& scope, const ast::Decls& decls, Stmts& output) {
    for (const ast::Decl* decl : decls) {
      const bool is_variable =
          decl->kind == ast::Decl::Kind::variable || decl->kind == ast::Decl::Kind::bindings;
      is_variable ? void(declare_local(scope, *decl, output)) : declare(scope, *decl);
    }
  }

  const Stmt& resolve_block(Scope& outer, const ast::Stmt& stmt) {
    Scope& scope = outer.nested();
    Stmt& block = new_stmt(scope, StmtKind::block, *stmt.at);
    for (const ast::Stmt* each : stmt.statements) append(scope, *each, block.statements);
    return block;
  }

  static const Expr& resolve_condition(Scope& scope, const ast::Stmt& stmt, Stmts& output) {
    if (stmt.expr != nullptr) return resolve(scope, *stmt.expr);
    return make_variable(scope, *stmt.at, declare_local(scope, *stmt.declarations[0], output));
  }

  /// What the statement declares goes before it: every variable gets its own name in the end.
  void append_control(Scope& scope, const ast::Stmt& stmt, Stmts& output) {
    using enum ast::Stmt::Kind;
    if (stmt.init != nullptr && stmt.kind != loop) append(scope, *stmt.init, output);
    if (stmt.kind == if_else || stmt.kind == if_constexpr) {
      append_if(scope, stmt, output);
    } else if (stmt.kind == switch_on) {
      append_switch(scope, stmt, output);
    } else {
      const Override in_loop(in_loop_, true);
      Stmt& result = stmt.kind == range_for ? resolve_range_for(scope, stmt, output)
                                            : resolve_loop(scope, stmt);
      if (stmt.is_unrolled)
        result.unroll = stmt.unroll_count == nullptr ? 0 : constant_size(scope, *stmt.unroll_count);
      output.push_back(&result);
    }
  }

  void append_if(Scope& scope, const ast::Stmt& stmt, Stmts& output) {
    const Expr& condition = to_condition(scope, resolve_condition(scope, stmt, output));
    if (stmt.kind == ast::Stmt::Kind::if_constexpr) {
      const ast::Stmt* taken =
          require_constant(scope, condition).number.bits != 0 ? stmt.body : stmt.otherwise;
      if (taken != nullptr) append(scope, *taken, output);
      return;
    }
    Stmt& result = new_stmt(scope, StmtKind::if_else, *stmt.at, &condition);
    result.body = &resolve_block(scope, *stmt.body);
    if (stmt.otherwise != nullptr) result.otherwise = &resolve_block(scope, *stmt.otherwise);
    output.push_back(&result);
  }

  void append_switch(Scope& scope, const ast::Stmt& stmt, Stmts& output) {
    const Expr& value = to_scalar(scope, resolve_condition(scope, stmt, output));
    if (!value.type.is_number() || value.type.is_floating())
      fail(*stmt.at, "a switch needs an integer");
    Stmt& result = new_stmt(scope, StmtKind::switch_on, *stmt.at,
                            &make_convert(scope, value, promoted(value.type)));
    const Override current(switch_, &result);
    result.body = &resolve_block(scope, *stmt.body);
    output.push_back(&result);
  }

  const Stmt& resolve_case(Scope& scope, const ast::Stmt& stmt) {
    if (switch_ == nullptr) fail(*stmt.at, in_quotes(stmt.at->text) + " is outside any switch");
    ++switch_->index;
    Stmt& label = new_stmt(scope, StmtKind::case_label, *stmt.at);
    if (stmt.expr != nullptr) {
      const Expr& value = require_constant(scope, to_scalar(scope, resolve(scope, *stmt.expr)));
      label.expr = &require_constant(scope, make_convert(scope, value, switch_->expr->type));
    }
    return label;
  }

  Stmt& resolve_loop(Scope& scope, const ast::Stmt& stmt) {
    Stmt& loop = new_stmt(
        scope, stmt.kind == ast::Stmt::Kind::loop ? StmtKind::loop : StmtKind::do_while, *stmt.at);
    if (stmt.init != nullptr) {
      Stmt& init = new_stmt(scope, StmtKind::block, *stmt.at);
      append(scope, *stmt.init, init.statements);
      loop.init = &init;
    }
    if (stmt.expr != nullptr || !stmt.declarations.empty()) {
      loop.expr = &to_condition(scope, resolve_condition(scope, stmt, loop.statements));
    }
    if (stmt.step != nullptr) loop.step = &resolve(scope, *stmt.step);
    loop.body = &resolve_block(scope, *stmt.body);
    return loop;
  }

  /// An array is walked by index, which drivers unroll more readily than a pointer.
  Stmt& resolve_range_for(Scope& scope, const ast::Stmt& stmt, Stmts& output) {
    const Token& at = *stmt.at;
    const Expr& written = as_range(scope, resolve(scope, *stmt.expr));
    const auto hidden = [&](std::string_view name, Type type, const Expr& value) -> const Expr& {
      return make_variable(scope, at, declare_hidden(scope, name, type, value, output));
    };
    const auto kind = written.category == Category::lvalue ? Type::Kind::lvalue_reference
                                                           : Type::Kind::rvalue_reference;
    const Expr& range =
        hidden("range", scope.world.types.reference_to(written.type, kind), written);
    const bool is_array = range.type.is_array();
    const auto limit = [&](std::string_view name, std::size_t index) -> const Expr& {
      if (is_array) return make_literal(scope, at, int_type(), {index});
      return call_member_or_free(scope, at, name, range);
    };
    const Expr& first = limit("begin", 0);
    const Expr& cursor = hidden("cursor", first.type.plain(), first);
    const Expr& last = limit("end", range.type->count);
    const Expr& end = is_array ? last : hidden("end", last.type.plain(), last);

    Stmt& loop =
        new_stmt(scope, StmtKind::loop, at,
                 &to_condition(scope, apply_binary_operator(scope, at, "!=", cursor, end)));
    loop.step = &apply_unary_operator(scope, at, "++", cursor);
    Stmt& body = new_stmt(scope, StmtKind::block, at);
    const Expr& element = is_array ? make_element(scope, range, cursor)
                                   : apply_unary_operator(scope, at, "*", cursor);
    declare_local(scope, *stmt.declarations[0], body.statements, &element);
    append(scope, *stmt.body, body.statements);
    loop.body = &body;
    return loop;
  }

  const Stmt& resolve_jump(Scope& scope, StmtKind kind, const ast::Stmt& stmt) {
    Stmt& jump = new_stmt(scope, kind, *stmt.at);
    jump.label = stmt.label;
    if (!jump.label.empty()) {
      jumps_.push_back(&jump);
    } else if (!in_loop_ && (kind == StmtKind::continue_loop || switch_ == nullptr)) {
      fail(*stmt.at, in_quotes(stmt.at->text) + " is outside any loop");
    }
    return jump;
  }

  void deduce_result(Scope& scope, const ast::Stmt& stmt, const Expr* value) {
    const ast::Type* written = routine_.decl->type;
    if (written == nullptr || !contains_auto(*written)) return;
    const Type type =
        value == nullptr ? void_type() : deduce_auto(scope, *written, stmt.expr, *value);
    if (routine_.result && routine_.result != type) {
      fail(*stmt.at, "the result is deduced as both " + in_quotes(to_string(routine_.result)) +
                         " and " + in_quotes(to_string(type)));
    }
    routine_.result = type;
  }

  const Stmt& resolve_return(Scope& scope, const ast::Stmt& stmt) {
    const Expr* value = stmt.expr == nullptr ? nullptr : &resolve(scope, *stmt.expr);
    deduce_result(scope, stmt, value);
    if (routine_.result.is_void() != (value == nullptr || value->type.is_void())) {
      fail(*stmt.at, routine_.result.is_void() ? "a void function returns a value"
                                               : "the return has no value");
    }
    Stmt& result = new_stmt(scope, StmtKind::return_value, *stmt.at, value);
    if (!routine_.result.is_void()) returns_.add(scope, result, *stmt.expr);
    return result;
  }

  static const Stmt& resolve_asm(Scope& scope, const ast::Stmt& stmt) {
    const ast::Asm& written = *stmt.assembly;
    Assembly& assembly =
        scope.world.arena.make(Assembly{written.text, written.is_volatile, written.has_operands});
    for (const ast::AsmOperand& output : written.outputs) {
      const Expr& target = resolve(scope, *output.expr);
      if (target.category != Category::lvalue) fail(*target.at, "an asm output must be an lvalue");
      assembly.outputs.push_back({output.constraint, &target});
    }
    for (const ast::AsmOperand& input : written.inputs) {
      assembly.inputs.push_back({input.constraint, &to_value(scope, resolve(scope, *input.expr))});
    }
    assembly.clobbers = written.clobbers;
    Stmt& result = new_stmt(scope, StmtKind::assembly, *stmt.at);
    result.assembly = &assembly;
    return result;
  }

  Routine& routine_;
  Returns returns_;
  Stmt* switch_ = nullptr;
  bool in_loop_ = false;
  /// Labels and gotos.
  Stmts jumps_;
};

}  // namespace

Stmt& new_stmt(Scope& scope, StmtKind kind, const Token& at, const Expr* expr) {
  return scope.world.arena.make(Stmt{kind, &at, expr});
}

const Stmt& resolve_body(Routine& routine) {
  Scope& scope = *routine.scope;
  const bool is_implicit = routine.special != Routine::Special::none;
  if (routine.self != nullptr) require_complete(routine.record->type, *routine.at);
  if (is_implicit && !routine.is_constructor) return synthesize_assignment(routine);
  Stmt& body = new_stmt(scope, StmtKind::block, *routine.at);
  if (is_implicit) {
    initialize_members(routine, {}, body.statements);
    return body;
  }
  if (routine.at->location.origin->is_library && find_attribute(*routine.decl, "sort_key"))
    return synthesize_key_visit(routine);
  check_supported(*routine.decl);
  if (routine.decl->signature.is_defaulted) return synthesize_comparison(routine);
  for (const Variable* parameter : routine.parameters)
    require_complete(parameter->type, *parameter->at);
  const ast::Body& written = body_of(*routine.decl, scope.world.arena);
  if (routine.is_constructor) initialize_members(routine, written.members, body.statements);
  BodyResolver resolver(routine);
  Scope& block = scope.nested();
  block.keeps_const |= find_attribute(*routine.decl, "keeps_const") != nullptr;
  for (const ast::Stmt* stmt : written.block->statements)
    resolver.append(block, *stmt, body.statements);
  resolver.finish();
  if (!routine.result) routine.result = void_type();
  return body;
}

}  // namespace bolt::cl::detail::frontend
